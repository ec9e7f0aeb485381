package ui

import "vrrender/internal/settings"

// page is one of the panel's tabs.
type page struct {
	name, help string
	// With several sections, it has a second row of tabs.
	sections []section
	// actions draws the page's own buttons, at the left of the bottom row.
	actions func(*view, *Model, *Requests)
}

type section struct {
	// hint shows while the pointer is on nothing that has help of its own.
	name, hint string
	draw       func(*view, *Model, *Requests)
}

const filesSection = 4

var pages = [...]page{
	{"Scene", "choose what to see, from where, and in what light", []section{
		{"Views", "go to a camera, or remember where you are", (*view).views},
		{"Variants", "the sets of colours and materials that the model comes in", (*view).variants},
		{"Animation", "choose what plays, and pause it at any moment", (*view).animation},
		{"Light", "move the sun, and change the sky", (*view).light},
		filesSection: {"Files", "open a model, or an .hdr picture as the sky", (*view).files},
	}, (*view).sceneActions},
	{"Tools", "look inside the model, and measure it", []section{
		{"Tools", "", (*view).tools},
	}, (*view).toolsActions},
	{"Settings", "change how the picture is drawn, and how you move", []section{
		settingsSection(settings.Picture), settingsSection(settings.Quality), settingsSection(settings.Moving), settingsSection(settings.Headset),
	}, (*view).settingsActions},
	{"Debug", "find faults, and see what a frame costs", []section{
		{"Debug views", "these last for this run, and are never saved", func(v *view, m *Model, _ *Requests) { v.controls(settings.Debug, m) }},
		{"Timing", "the GPU's time for each pass", func(v *view, _ *Model, _ *Requests) { v.graphs() }},
	}, (*view).debugActions},
}

func settingsSection(group settings.Group) section {
	return section{string(group), "point at a setting to learn what it does", func(v *view, m *Model, _ *Requests) {
		if v.controls(group, m); group == settings.Headset && !m.InHeadset {
			v.note("These take effect in a headset.", faintInk)
		}
	}}
}

func (v *view) settingsActions(_ *Model, r *Requests) {
	r.Save = v.action("Save settings", plain, "keep the settings changed here for later runs")
}

func (v *view) debugActions(m *Model, r *Requests) {
	help := "capture the next frame with RenderDoc"
	if !m.CanCapture {
		help = "to capture, start vrrender with --capture or --renderdoc"
	}
	onlyIf(m.CanCapture, func() { r.Capture = v.action("Capture", plain, help) })
	r.Screenshot = v.action("Screenshot", plain, "save the frame as it is drawn: each eye, with its mask and foveation")
}
