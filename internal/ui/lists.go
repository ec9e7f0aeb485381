package ui

import "github.com/AllenDang/cimgui-go/imgui"

// rows draws those of a list that are in sight, each under an ID of its own.
func (v *view) rows(id string, count int, draw func(n int)) {
	imgui.PushIDStr(id)
	defer imgui.PopID()
	clipper := imgui.NewListClipper()
	defer clipper.Destroy()
	for clipper.BeginV(int32(count), imgui.FrameHeightWithSpacing()); clipper.Step(); {
		for n := clipper.DisplayStart(); n < clipper.DisplayEnd(); n++ {
			imgui.PushIDInt(n)
			draw(int(n))
			imgui.PopID()
		}
	}
}

// grid shows options two to a row, and reports which was pressed.
func (v *view) grid(options Options, help string) (index int, pressed bool) {
	const columns = 2
	width := v.share(columns)
	v.rows("grid", (len(options.Names)+columns-1)/columns, func(row int) {
		for n := row * columns; n < min((row+1)*columns, len(options.Names)); n++ {
			if n%columns > 0 {
				imgui.SameLine()
			}
			imgui.PushIDInt(int32(n))
			if v.entry(options.Names[n], width, chosenIf(n == options.Chosen, plain)) {
				index, pressed = n, true
			}
			v.explain(help)
			imgui.PopID()
		}
	})
	return index, pressed
}

// scrolling fills the rest of the page, and leaves what is above it in place.
func (v *view) scrolling(draw func()) {
	imgui.BeginChildStrV("list", imgui.Vec2{}, 0, 0)
	draw()
	imgui.EndChild()
}
