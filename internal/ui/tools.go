package ui

func (v *view) tools(*Model, *Requests) {}
