package ui

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
)

// colour is sRGB, as 0xRRGGBB.
type colour uint32

const (
	backdrop     colour = 0x161a22
	well         colour = 0x0f1218
	control      colour = 0x2a3140
	controlHover colour = 0x3b455a
	accent       colour = 0x2f6fe0
	accentHover  colour = 0x4a86f0
	highlight    colour = 0x7db4ff
	danger       colour = 0x5c2a31
	dangerHover  colour = 0x96363f
	ink          colour = 0xeef1f6
	faintInk     colour = 0x9aa5b8
	noticeInk    colour = 0xffd479
)

// packed is the opaque colour as Dear ImGui stores it.
func (c colour) packed() uint32 { return uint32(0xff<<24 | c&0xff<<16 | c&0xff00 | c>>16) }

// Lengths, in a panel that is Side across.
const (
	textSize, smallTextSize = 32, 28
	rowHeight, gap, padding = 64, 12, 28
	labelWidth              = 250
	rounding                = 12
)

var palette = map[imgui.Col]colour{
	imgui.ColText: ink, imgui.ColWindowBg: backdrop, imgui.ColSeparator: control,
	imgui.ColFrameBg: control, imgui.ColFrameBgHovered: controlHover, imgui.ColFrameBgActive: controlHover,
	imgui.ColSliderGrab: accentHover, imgui.ColSliderGrabActive: highlight,
	imgui.ColCheckMark: highlight, imgui.ColPlotHistogram: accentHover,
	imgui.ColScrollbarBg: well, imgui.ColScrollbarGrab: controlHover,
	imgui.ColScrollbarGrabHovered: accent, imgui.ColScrollbarGrabActive: accentHover,
}

var lengths = map[imgui.StyleVar]float32{
	imgui.StyleVarWindowRounding: padding, imgui.StyleVarWindowBorderSize: 0,
	imgui.StyleVarFrameRounding: rounding, imgui.StyleVarGrabRounding: rounding, imgui.StyleVarGrabMinSize: 36,
	imgui.StyleVarScrollbarSize: 44, imgui.StyleVarScrollbarRounding: rounding,
}

var spacings = map[imgui.StyleVar]imgui.Vec2{
	imgui.StyleVarWindowPadding: {X: padding, Y: padding}, imgui.StyleVarFramePadding: {X: gap, Y: (rowHeight - textSize) / 2},
	imgui.StyleVarItemSpacing: {X: gap, Y: gap}, imgui.StyleVarItemInnerSpacing: {X: 18, Y: gap},
}

// theme is the panel's look at one size.
type theme struct {
	font   *imgui.Font
	scale  float32
	shaped shapedText
}

// pixels scales a length.
func (t *theme) pixels(length float32) float32 { return float32(math.Round(float64(length * t.scale))) }

func (t *theme) push() {
	imgui.PushFont(t.font, t.pixels(textSize))
	imgui.PushStyleVarFloat(imgui.StyleVarDisabledAlpha, 0.2) // blending is linear, so this looks like a half
	for role, c := range palette {
		imgui.PushStyleColorU32(role, c.packed())
	}
	for name, length := range lengths {
		imgui.PushStyleVarFloat(name, t.pixels(length))
	}
	for name, spacing := range spacings {
		imgui.PushStyleVarVec2(name, imgui.NewVec2(t.pixels(spacing.X), t.pixels(spacing.Y)))
	}
}

func (t *theme) pop() {
	imgui.PopStyleVarV(int32(1 + len(lengths) + len(spacings)))
	imgui.PopStyleColorV(int32(len(palette)))
	imgui.PopFont()
}

// label starts a row, and moves on to the column of its controls.
func (t *theme) label(text string, width float32) {
	imgui.AlignTextToFramePadding()
	imgui.TextUnformatted(text)
	imgui.SameLineV(t.pixels(width), 0)
}

// cursor marks where a controller's ray lands.
func (t *theme) cursor(at imgui.Vec2) {
	list := imgui.ForegroundDrawListViewportPtr()
	list.AddCircleFilled(at, t.pixels(11), well.packed())
	list.AddCircleFilled(at, t.pixels(8), ink.packed())
}

// look is a button's colours.
type look struct{ resting, hovered colour }

var (
	plain  = look{control, controlHover}
	flat   = look{backdrop, control}
	sunken = look{well, control}
	chosen = look{accent, accentHover}
	grave  = look{danger, dangerHover}
)

func chosenIf(is bool, otherwise look) look {
	if is {
		return chosen
	}
	return otherwise
}

func button(text string, width float32, l look) bool {
	imgui.PushStyleColorU32(imgui.ColButton, l.resting.packed())
	imgui.PushStyleColorU32(imgui.ColButtonHovered, l.hovered.packed())
	imgui.PushStyleColorU32(imgui.ColButtonActive, accentHover.packed())
	defer imgui.PopStyleColorV(3)
	return imgui.ButtonV(text, imgui.NewVec2(width, 0))
}

// share is the width of each of some items that fill the rest of a row.
func (t *theme) share(items int) float32 {
	return float32(int(imgui.ContentRegionAvail().X+t.pixels(gap))/items) - t.pixels(gap)
}

// onlyIf draws some controls, which are greyed out unless they can be used.
func onlyIf(usable bool, draw func()) {
	imgui.BeginDisabledV(!usable)
	draw()
	imgui.EndDisabled()
}
