package ui

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"vrrender/internal/viewer/tools"
)

var toolChoices = [...]struct{ name, job string }{
	tools.MoveAbout: {"Move about", "Put the tools away"},
	tools.Hide:      {"Hide parts", "Point at a part to see its name; click to hide it"},
	tools.Cut:       {"Cut open", "Drag a level plane down through the model"},
	tools.Measure:   {"Measure", "Click two points on the model"},
}

// tools has a row for each, and then one for what each has done. Taking one up puts the panel away.
func (v *view) tools(m *Model, r *Requests) {
	if m.Tools == nil {
		return
	}
	for mode, choice := range toolChoices {
		if button(choice.name, v.pixels(labelWidth-gap), chosenIf(tools.Mode(mode) == m.Tools.Mode(), plain)) {
			m.Tools.Choose(tools.Mode(mode))
			r.Close = true
		}
		v.beside(choice.job, faintInk)
	}
	imgui.Separator()
	v.hiddenParts(m.Tools)
	v.sectionHeight(m.Tools)
	v.measurements(m.Tools)
}

// toolsActions serves bare hands, which have no stick to click.
func (v *view) toolsActions(m *Model, r *Requests) {
	if m.InHeadset {
		onlyIf(m.Rescaled, func() { r.LifeSize = v.action("Life size", plain, "go back to where you last stood at life size") })
		r.Close = r.Close || r.LifeSize
	}
}

// beside ends a row with small text.
func (v *view) beside(text string, c colour) {
	imgui.SameLine()
	v.note(text, c)
}

const toolButtonWidth = 170

func (v *view) hiddenParts(t *tools.Tools) {
	v.label("Hidden", labelWidth)
	onlyIf(t.Hidden() > 0, func() {
		if button("Show all", v.pixels(toolButtonWidth), plain) {
			t.ShowAll()
		}
	})
	v.explain("bring back every part that is hidden")
	imgui.SameLine()
	onlyIf(t.LastHidden() != "", func() {
		if button("Undo", v.pixels(toolButtonWidth), plain) {
			t.Unhide()
		}
	})
	v.explain("bring back the last part that you hid: " + t.LastHidden())
	switch count := t.Hidden(); count {
	case 0:
		v.beside("Nothing", faintInk)
	case 1:
		v.beside("1 part", ink)
	default:
		v.beside(fmt.Sprint(count, " parts"), ink)
	}
}

func (v *view) sectionHeight(t *tools.Tools) {
	height, cuts := t.Section()
	low, high := t.Heights()
	v.label("Cut at", labelWidth)
	onlyIf(cuts, func() {
		if button("No cut", v.pixels(toolButtonWidth), plain) {
			t.Uncut()
		}
	})
	v.explain("make the model whole again")
	imgui.SameLine()
	var share float32
	if high > low {
		share = float32((height - low) / (high - low))
	}
	imgui.SetNextItemWidth(-v.pixels(toolButtonWidth))
	if imgui.SliderFloatV("##height", &share, 0, 1, "", imgui.SliderFlagsNoInput|imgui.SliderFlagsNoRoundToFormat) {
		t.CutAt(high - float64(1-share)*(high-low))
	}
	if v.explain("leave out everything above this height"); cuts {
		v.beside(tools.Length(height), ink)
	}
}

func (v *view) measurements(t *tools.Tools) {
	var lengths []string
	for _, m := range t.Measurements() {
		lengths = append(lengths, m.Text)
	}
	v.label("Measured", labelWidth)
	onlyIf(len(lengths) > 0, func() {
		if button("Clear", v.pixels(toolButtonWidth), plain) {
			t.ClearMeasurements()
		}
	})
	if v.explain("take the measurements off the model"); len(lengths) == 0 {
		v.beside("Nothing", faintInk)
	} else {
		v.beside(strings.Join(lengths, ", "), ink)
	}
}
