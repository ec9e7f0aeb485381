// Package ui is the panel: one Dear ImGui window, for the desktop and for a quad layer in the headset.
package ui

import (
	"fmt"
	"image"
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/gomedium"

	"vrrender/internal/gpu"
	"vrrender/internal/settings"
	"vrrender/internal/ui/native"
	"vrrender/internal/viewer/input"
	"vrrender/internal/viewer/tools"
)

// Side is the width and height that the panel is laid out in, which a headset's quad layer shows unscaled.
const Side = input.PanelSide

// Model is what the panel shows.
type Model struct {
	// Settings are changed in place, and are the same ones at every Draw.
	Settings              *settings.Layers
	Scene                 Scene
	Tools                 *tools.Tools
	RefreshRates          []float64
	InHeadset, CanCapture bool
	// Rescaled says that the wearer's hands have taken the model from life size.
	Rescaled bool
	// Progress, unless empty, is all that is shown, with a moving bar.
	Progress string
	// Alert, unless empty, is shown in the same way, with no bar.
	Alert  string
	Notice string
}

// Requests are what the user asked for in one frame.
type Requests struct {
	Capture, Screenshot, Save, Recentre, LifeSize, Close, Quit bool
	Scene                                                      SceneRequest
}

// Panel draws on one device. Dear ImGui's state is global, so only one goroutine at a time may use panels.
type Panel struct {
	device   *gpu.Device
	context  *imgui.Context
	painters map[gpu.Format]*painter
	view     view

	atlasRevision int
	wantsPointer  bool
}

// New makes a panel, open at its first page.
func New(device *gpu.Device) *Panel {
	p := &Panel{device: device, context: imgui.CreateContext(), painters: map[gpu.Format]*painter{}}
	imgui.SetCurrentContext(p.context)
	io := imgui.CurrentIO()
	io.SetIniFilename("")
	io.SetBackendFlags(imgui.BackendFlagsRendererHasTextures)
	io.SetConfigInputTrickleEventQueue(false) // the pointer is a state, with no order of events to keep
	atlas := io.Fonts()
	atlas.SetTexDesiredFormat(imgui.TextureFormatAlpha8)
	atlas.SetTexMinWidth(atlasSide)
	atlas.SetTexMaxWidth(atlasSide)
	atlas.SetTexMinHeight(atlasSide)
	atlas.SetTexMaxHeight(atlasSide)
	p.view.font, p.view.sections = native.AddFont(atlas, gomedium.TTF), map[int]int{}
	return p
}

// Close waits for the GPU and frees everything.
func (p *Panel) Close() {
	for _, painter := range p.painters {
		painter.scope.Release()
	}
	imgui.DestroyContextV(p.context)
}

// Record adds a frame to the timing graphs. It allocates only for a pass that it has not met.
func (p *Panel) Record(m *gpu.Measurements) { p.view.timings.record(m) }

// WantsPointer says that, at the last Draw, the pointer was on the panel or dragging a part of it.
func (p *Panel) WantsPointer() bool { return p.wantsPointer }

// Prepare compiles what drawing into a format needs, so that the first Draw does not stall.
func (p *Panel) Prepare(format gpu.Format) error {
	if p.painters[format] != nil {
		return nil
	}
	painter, err := newPainter(p.device, format)
	if err != nil {
		return fmt.Errorf("cannot prepare the panel: %w", err)
	}
	p.painters[format] = painter
	return nil
}

// Draw runs one frame, elapsed after the last, and submits it. With over set, the panel lies at the left
// of the picture in the target. Otherwise it fills the target, with premultiplied alpha.
// The pointer is in the target's pixels.
func (p *Panel) Draw(m *Model, pointer input.Pointer, elapsed time.Duration, target gpu.Target, over bool) (Requests, error) {
	if err := p.Prepare(target.Image.Format); err != nil {
		return Requests{}, err
	}
	imgui.SetCurrentContext(p.context)
	io := imgui.CurrentIO()
	io.SetDisplaySize(vec(target.Size()))
	io.SetDeltaTime(float32(max(elapsed, time.Microsecond).Seconds()))
	point(io, pointer)

	imgui.NewFrame()
	requests := p.view.show(m, place(target.Size(), over), over)
	if pointer.Present && !over {
		p.view.cursor(imgui.NewVec2(pointer.At.X(), pointer.At.Y()))
	}
	imgui.Render()
	p.wantsPointer = io.WantCaptureMouse()

	texture := io.Fonts().TexData()
	if p.view.shaped.endFrame() || texture.Status() != imgui.TextureStatusOK {
		texture.SetStatus(imgui.TextureStatusOK)
		p.atlasRevision++
	}
	coverage := atlas{native.Texels(texture), p.view.shaped.coverage.Pix, p.atlasRevision}
	return requests, p.painters[target.Image.Format].paint(imgui.CurrentDrawData(), coverage, target, over)
}

func point(io *imgui.IO, pointer input.Pointer) {
	// A ray that slips off in mid-drag stays where it was, or a slider would jump to its end.
	if pointer.Present {
		io.AddMousePosEvent(pointer.At.X(), pointer.At.Y())
	} else if !pointer.Pressed {
		io.AddMousePosEvent(-math.MaxFloat32, -math.MaxFloat32)
	}
	io.AddMouseButtonEvent(0, pointer.Pressed)
	io.AddMouseWheelEvent(0, pointer.Scroll)
}

// Covered is the part of a window of some size that the open panel lies over.
func Covered(size image.Point) image.Rectangle { return place(size, true) }

// place is the square that the panel takes in a target.
func place(size image.Point, over bool) image.Rectangle {
	side := min(size.X, size.Y)
	corner := size.Sub(image.Pt(side, side)).Div(2)
	if over {
		// The size goes in steps, since each one has its own glyphs in the atlas.
		const margin, step = 12, Side / 16
		side = min(max(size.Y/2, Side/2), side-2*margin, Side)
		side, corner = max(side/step*step, Side/4), image.Pt(margin, margin)
	}
	return image.Rectangle{corner, corner.Add(image.Pt(side, side))}
}

func vec(p image.Point) imgui.Vec2 { return imgui.NewVec2(float32(p.X), float32(p.Y)) }
