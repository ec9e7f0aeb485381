package ui

import (
	"cmp"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"vrrender/internal/settings"
)

const fixedWindow = imgui.WindowFlagsNoDecoration | imgui.WindowFlagsNoMove | imgui.WindowFlagsNoSavedSettings | imgui.WindowFlagsNoScrollWithMouse

// view lays the panel out: tabs, a page, some lines of text, and buttons.
type view struct {
	theme
	timings timings
	page    int
	// sections has the one that each page was left at.
	sections map[int]int

	// fields are bound to the model's settings.
	fields []settings.Field
	// dragged is a slider's value before it is committed.
	dragged struct{ key, text string }
	// doomed is one more than the viewpoint whose Delete has been clicked once.
	doomed int
	// The Files section shows the recent ones or a folder, and listed names the list that it last drew.
	showsRecent bool
	listed      string
	// help describes what the pointer is on.
	help        string
	actionWidth float32
}

func (v *view) show(m *Model, square image.Rectangle, over bool) (r Requests) {
	v.scale, v.help = float32(square.Dx())/Side, ""
	v.push()
	defer v.pop()
	if m.Progress != "" || m.Alert != "" {
		v.banner(m, square, over)
		return r
	}
	if v.fields == nil {
		v.fields = m.Settings.FieldsIn(settings.PanelLayer)
	}
	imgui.SetNextWindowPos(vec(square.Min))
	imgui.SetNextWindowSize(vec(square.Size()))
	imgui.BeginV("panel", nil, fixedWindow)
	v.tabs(&r)
	section := v.sectionTabs()
	const textHeight = 3*smallTextSize + gap
	imgui.BeginChildStrV(section.name, imgui.NewVec2(0, -v.pixels(textHeight+rowHeight+3*gap)), 0, 0)
	section.draw(v, m, &r)
	imgui.EndChild()
	imgui.Separator()

	// The buttons come before the text above them, which tells of the one that the pointer is on.
	textAt := imgui.CursorPos()
	imgui.SetCursorPosY(imgui.WindowHeight() - v.pixels(padding) - imgui.FrameHeight())
	v.actions(m, &r)
	imgui.SetCursorPos(textAt)
	imgui.BeginChildStrV("text", imgui.NewVec2(0, v.pixels(textHeight)), 0, imgui.WindowFlagsNoScrollbar)
	v.caption(capitalised(cmp.Or(v.help, section.hint)), faintInk)
	imgui.SetCursorPosY(v.pixels(smallTextSize + gap))
	v.note(m.Notice, noticeInk)
	imgui.EndChild()
	imgui.End()
	return r
}

// banner keeps to the corner of a picture, so as not to hide the model.
func (v *view) banner(m *Model, square image.Rectangle, over bool) {
	if over {
		imgui.SetNextWindowPos(vec(square.Min))
	} else {
		imgui.SetNextWindowPosV(vec(square.Min.Add(square.Size().Div(2))), 0, imgui.NewVec2(0.5, 0.5))
	}
	imgui.SetNextWindowSize(imgui.NewVec2(v.pixels(Side*7/8), v.pixels(3*padding+gap+3*smallTextSize)))
	imgui.BeginV("progress", nil, fixedWindow)
	if m.Progress != "" {
		imgui.ProgressBarV(-1-float32(imgui.Time())/2, imgui.NewVec2(-1, v.pixels(padding)), "") // below zero, it sweeps
		v.note(m.Progress, ink)
	} else {
		v.note(m.Alert, noticeInk)
	}
	imgui.End()
}

func (v *view) tabs(r *Requests) {
	width := v.share(len(pages) + 1)
	for n, page := range pages {
		if button(page.name, width, chosenIf(n == v.page, flat)) {
			v.page = n
		}
		v.explain(page.help)
		imgui.SameLine()
	}
	r.Close = button("Close", width, plain)
	v.explain("put the panel away")
	imgui.Separator()
}

// sectionTabs returns the section to show, which it underlines.
func (v *view) sectionTabs() section {
	sections := pages[v.page].sections
	if len(sections) == 1 {
		return sections[0]
	}
	width := v.share(max(len(sections), 4))
	for n, section := range sections {
		if n > 0 {
			imgui.SameLine()
		}
		if button(section.name+"##section", width, flat) {
			v.sections[v.page] = n
		}
		if corner, end := imgui.ItemRectMin(), imgui.ItemRectMax(); n == v.sections[v.page] {
			imgui.WindowDrawList().AddRectFilled(imgui.NewVec2(corner.X, end.Y-v.pixels(6)), end, accentHover.packed())
		}
	}
	return sections[v.sections[v.page]]
}

// actionsInARow are two of the page's own, and two that every page has.
const actionsInARow = 4

func (v *view) actions(m *Model, r *Requests) {
	left := imgui.CursorPosX()
	v.actionWidth = v.share(actionsInARow)
	pages[v.page].actions(v, m, r)
	imgui.SetCursorPosX(left + 2*(v.actionWidth+v.pixels(gap)))
	r.Recentre = v.action("Back to start", plain, "return to the view that the scene opened with")
	r.Quit = v.action("Quit", grave, "leave vrrender")
}

// action is a button of the bottom row.
func (v *view) action(text string, l look, help string) bool {
	pressed := button(text, v.actionWidth, l)
	v.explain(help)
	imgui.SameLine()
	return pressed
}

// explain offers help on the item just drawn.
func (v *view) explain(help string) {
	if imgui.IsItemHoveredV(imgui.HoveredFlagsAllowWhenDisabled | imgui.HoveredFlagsAllowWhenBlockedByActiveItem) {
		v.help = help
	}
}
