package ui

import (
	"cmp"
	"math"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"vrrender/internal/settings"
)

// controls draws a group's settings, with switches two to a row.
func (v *view) controls(group settings.Group, m *Model) {
	besideSwitch := false
	for _, field := range v.fields {
		if field.Group != group {
			continue
		}
		if besideSwitch && field.IsBoolFlag() {
			imgui.SameLineV(imgui.WindowWidth()/2, 0)
		}
		besideSwitch = field.IsBoolFlag() && !besideSwitch
		imgui.PushIDStr(field.Key)
		imgui.BeginGroup()
		switch {
		case field.IsBoolFlag():
			checkbox(field)
		case field.Slider != nil:
			v.slider(field)
		case field.Key == settings.RefreshRateKey:
			v.choice(field, rateChoices(m.RefreshRates))
		default:
			v.choice(field, field.Choices)
		}
		imgui.EndGroup()
		v.explain(field.Help)
		imgui.PopID()
	}
}

// set cannot fail, since the panel offers only what the field takes.
func set(field settings.Field, text string) { _ = field.Set(text) }

func checkbox(field settings.Field) {
	on, _ := strconv.ParseBool(field.String())
	if imgui.Checkbox(field.Label, &on) {
		set(field, strconv.FormatBool(on))
	}
}

// choice shows every option as a button: a list that drops down is hard to hit with a ray.
func (v *view) choice(field settings.Field, options []string) {
	const mostInARow = 4
	rows := (len(options) + mostInARow - 1) / mostInARow
	columns := (len(options) + rows - 1) / rows
	v.label(field.Label, labelWidth)
	imgui.BeginGroup()
	width := v.share(columns)
	for n, option := range options {
		if n%columns > 0 {
			imgui.SameLine()
		}
		if button(optionLabel(option), width, chosenIf(option == field.String(), plain)) {
			set(field, option)
		}
	}
	imgui.EndGroup()
}

// plainOptions stand for those whose words on the command line are terms of art.
var plainOptions = map[string]string{"taa": "On", "gi": "Bounced"}

func optionLabel(option string) string { return cmp.Or(plainOptions[option], capitalised(option)) }

func rateChoices(rates []float64) []string {
	options := []string{settings.Auto}
	for _, rate := range rates {
		options = append(options, brief(rate))
	}
	return options
}

func (v *view) slider(field settings.Field) {
	s, text := field.Slider, field.String()
	if v.dragged.key == field.Key {
		text = v.dragged.text
	}
	v.label(field.Label, labelWidth)
	number, shown := s.Manual, ""
	if text != settings.Auto {
		number, _ = strconv.ParseFloat(text, 64)
		shown = brief(number) + s.Unit
	}
	if s.HasAuto {
		if button(optionLabel(settings.Auto), v.share(4), chosenIf(text == settings.Auto, plain)) {
			set(field, toggled(text, s))
		}
		imgui.SameLine()
	}

	switch position, dragged := v.track("slider", number, s.Min, s.Max, s.Logarithmic); {
	case dragged:
		v.dragged.key, v.dragged.text = field.Key, brief(float64(int(math.Round(position/s.Step)))*s.Step)
		if !s.Costly {
			set(field, v.dragged.text)
		}
	case v.dragged.key == field.Key:
		set(field, v.dragged.text)
		v.dragged.key = ""
	}
	v.reading(shown)
}

// track is a slider that leaves room for its reading. While it is dragged, it returns where to.
func (v *view) track(id string, value, least, most float64, logarithmic bool) (position float64, dragged bool) {
	flags := imgui.SliderFlagsNoInput | imgui.SliderFlagsNoRoundToFormat
	if logarithmic {
		flags |= imgui.SliderFlagsLogarithmic
	}
	at := float32(value)
	imgui.SetNextItemWidth(-v.pixels(140))
	imgui.SliderFloatV("##"+id, &at, float32(least), float32(most), "", flags)
	return float64(at), imgui.IsItemActive()
}

func (v *view) reading(text string) {
	imgui.SameLine()
	imgui.TextUnformatted(text)
}

// toggled switches a number between automatic and manual.
func toggled(text string, s *settings.Slider) string {
	if text == settings.Auto {
		return brief(s.Manual)
	}
	return settings.Auto
}

// brief drops the digits that binary fractions add.
func brief(number float64) string { return strconv.FormatFloat(number, 'g', 5, 64) }
