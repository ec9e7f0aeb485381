package window

import (
	"context"
	"errors"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/testenv"
	"vrrender/internal/viewer/input"
	"vrrender/scenes"
	"vrrender/visibility"
)

// brush paints a colour from a target's left edge, as the renderer or the panel would.
type brush struct {
	sequence *gpu.Sequence
	output   gpu.Image
	size     image.Point
	over     bool
}

func newBrush(scope *gpu.Scope, format gpu.Format, colour color.RGBA, share float32) *brush {
	type vertex struct {
		position, _ mgl32.Vec2
		colour      color.RGBA
	}
	corners, uploadCorners := gpu.UploadBuffer(scope, "corners", 3, gpu.VertexBuffer, func(v []vertex) {
		for n, position := range []mgl32.Vec2{{2*share - 1, -3}, {2*share - 1, 3}, {-9, 0}} {
			v[n] = vertex{position: position, colour: colour}
		}
	})
	ink, uploadInk := gpu.UploadImage(scope, gpu.ImageSpec{Name: "ink", Size: image.Pt(1, 1), Format: gpu.R8}, 1, func(texel []byte) error {
		texel[0] = 255
		return nil
	})
	scope.Upload(context.Background(), uploadCorners, uploadInk)
	b := &brush{output: gpu.Image{ImageSpec: gpu.ImageSpec{Format: format, Layers: 1}}}
	layout := gpu.VertexLayout{Stride: gpu.SizeOf[vertex](1), Attributes: []gpu.Attribute{
		{Format: gpu.RG32F}, {Format: gpu.RG32F, Offset: 8}, {Format: gpu.RGBA8, Offset: 16},
	}}
	output := []gpu.Attachment{{Image: &b.output}}
	b.sequence = scope.Sequence([]gpu.Pass{
		{Name: "clear", Colours: []gpu.Attachment{{Image: &b.output, LoadOp: gpu.Clear}}, When: func() bool { return !b.over }},
		{
			Name: "paint", Reads: gpu.Bindings{"atlas": ink}, Uses: []gpu.Use{{Resource: corners, Access: gpu.VertexInput}},
			Colours: output, Area: func() image.Point { return b.size },
			Steps: []gpu.Step{{
				Pipeline: gpu.Pipeline{Vertex: "ui.vert", Fragment: "ui.frag", Vertices: []gpu.VertexLayout{layout}},
				Record: func(c *gpu.Commands) {
					c.BindVertices(corners)
					c.Draw(3, 1)
				},
			}},
		},
	}, false)
	return b
}

func (b *brush) paint(target gpu.Target, over bool) error {
	if err := b.sequence.Wait(); err != nil {
		return err
	}
	if b.size, b.over = target.Size(), over; over {
		target.Continue(&b.output)
	} else {
		target.Borrow(&b.output)
	}
	b.sequence.Invalidate()
	return b.sequence.Submit(target)
}

// loop runs a window with a rust picture, and a teal panel over its left quarter.
type loop struct {
	desk
	*Display
	picture, panel bool
	area           image.Point
	// last is the last frame that was begun.
	last display.Frame
}

var (
	loopSize  = image.Pt(200, 120)
	loopStart = scenes.Viewpoint{Position: mgl32.Vec3{0, 0.5, 0}, LookAt: mgl32.Vec3{0, 0.5, -1}}
)

func openLoop(t *testing.T, options gpu.Options) *loop {
	l := &loop{desk: desk{T: t}, picture: true, panel: true}
	var err error
	l.Display, err = Open(display.Options{GPU: options, EyeSize: loopSize, Live: display.Live{RenderScale: 1}, Say: func(string) {}})
	l.must(err)
	t.Cleanup(l.Close)
	l.Place(loopStart, 10, 0)
	scope := l.Device().NewScope()
	t.Cleanup(scope.Release)
	pictures, panels := newBrush(scope, l.PanelFormat(), rust, 1), newBrush(scope, l.PanelFormat(), teal, 0.25)
	l.must(scope.Err())
	l.desk.frame = func() {
		if err := l.draw(pictures, panels); err != nil {
			t.Fatal(err)
		}
	}
	return l
}

func (l *loop) draw(pictures, panels *brush) error {
	frame, err := l.Begin()
	for frame == nil && err == nil { // a busy desktop may be late with an image
		frame, err = l.Begin()
	}
	if frame == nil {
		return err
	}
	if l.picture {
		target, err := l.Picture()
		if err != nil {
			return err
		}
		target.Area = l.area
		if err := pictures.paint(*target, false); err != nil {
			return err
		}
	}
	if l.panel {
		panel, err := l.Panel()
		if err != nil {
			return err
		}
		if err := panels.paint(panel.Target, panel.Over); err != nil {
			return err
		}
		frame.PanelHasPointer = frame.Pointer.Present && frame.Pointer.At.X() < float32(panel.Target.Size().X/4)
	}
	l.last = *frame
	return l.End()
}

func (l *loop) untilQuarters(size image.Point, first, rest color.RGBA) {
	l.Helper()
	l.untilShown(patch{image.Rect(0, 0, size.X/4, size.Y), first}, patch{image.Rect(size.X/4, 0, size.X, size.Y), rest})
}

func TestTheWindowShowsWhateverWasDrawn(t *testing.T) {
	if !testenv.WithRuntime(t) {
		return
	}
	l, size := openLoop(t, validated(t)), loopSize
	for _, c := range []struct {
		live display.Live
		area image.Point
	}{
		{live: display.Live{RenderScale: 1}},
		{live: display.Live{RenderScale: 0.25}},
		{live: display.Live{RenderScale: 1, AutoScale: true}, area: image.Pt(130, 90)},
		{live: display.Live{RenderScale: 1}},
	} {
		l.must(l.Configure(c.live))
		if target, known := l.Upcoming(); !known || target.Size() != display.Scaled(size, c.live.RenderScale) {
			t.Errorf("with %+v in a window of %v, the upcoming target is %+v", c.live, size, target.Image)
		}
		l.area, l.picture, l.panel = c.area, true, false
		l.untilQuarters(size, rust, rust)
		l.picture, l.panel = false, true
		l.untilQuarters(size, teal, black)
		l.picture, l.panel = true, true
		l.untilQuarters(size, teal, rust)
		l.picture, l.panel = false, false
		l.untilQuarters(size, teal, rust)

		// The swapchain is replaced while it holds an image that nothing has drawn to.
		size = size.Add(image.Pt(16, 4))
		l.resize(size)
		l.untilTrue("the window grew", func() bool { return l.surface.builtFor == size })
	}
}

func TestTheMouseGoesToThePanelOrTheCamera(t *testing.T) {
	if !testenv.WithRuntime(t) {
		return
	}
	l := openLoop(t, validated(t))
	l.do("windowfocus %1")
	// arrive runs frames until the mouse is at a point, and so all that it did before has been told.
	arrive := func(x, y float32) {
		t.Helper()
		l.untilTrue("the pointer arrived", func() bool { return l.last.Pointer.Present && l.last.Pointer.At == mgl32.Vec2{x, y} })
	}
	wantYaw := func(what string, degrees float64) {
		t.Helper()
		view := l.Viewpoint()
		if yaw, _ := visibility.Heading(view.LookAt.Sub(view.Position)); math.Abs(float64(mgl32.RadToDeg(yaw))-degrees) > 0.01 {
			t.Errorf("after %s the heading is %v°, want %v°", what, mgl32.RadToDeg(yaw), degrees)
		}
	}

	l.act("mousemove 20 30 click 1 mousemove 21 31")
	l.untilTrue("a click between two frames was told", func() bool { return l.last.Pointer.Pressed && l.last.Pointer.At == mgl32.Vec2{20, 30} })
	arrive(21, 31)

	l.act("click 4 mousedown 1 mousemove 150 31 mouseup 1 mousemove 151 31")
	arrive(151, 31)
	wantYaw("a drag from the panel", 0)
	l.act("click 5 click 5 mousedown 3 mousemove 1 31 mouseup 3 mousemove 2 31")
	arrive(2, 31)
	wantYaw("a drag onto the panel", 30)
	if l.camera.notches != -2 {
		t.Errorf("the camera got %v notches, want only the two down beside the panel", l.camera.notches)
	}

	l.act("keydown w")
	l.untilTrue("W moved the camera", func() bool { return l.Viewpoint().Position.Z() < -0.01 })
	l.act("keyup w key r")
	l.untilTrue("R returned to the start", func() bool { return l.Viewpoint() == loopStart })

	l.act("key alt+Tab key Tab key F1 mousemove 400 400")
	toggles := 0
	l.untilTrue("the pointer left", func() bool {
		if l.last.Command == input.TogglePanel {
			toggles++
		}
		return !l.last.Pointer.Present && l.last.Command == input.NoCommand
	})
	if toggles != 2 {
		t.Errorf("Alt+Tab, Tab and F1 toggled the panel %d times, want 2", toggles)
	}

	l.act("key Escape")
	l.untilTrue("Esc was told", func() bool { return l.last.Command == input.Escape })
	l.Quit()
	if _, err := l.Begin(); !errors.Is(err, display.ErrClosed) {
		t.Errorf("after Quit, Begin gives %v", err)
	}
}

func TestTheWindowsFramesAllocateNothing(t *testing.T) {
	if !testenv.WithRuntime(t) {
		return
	}
	l := openLoop(t, gpu.Options{})
	for _, scale := range []float64{1, 0.5} {
		l.must(l.Configure(display.Live{RenderScale: scale}))
		l.untilQuarters(loopSize, teal, rust)
		if allocations := testing.AllocsPerRun(30, l.desk.frame); allocations > 0 {
			t.Errorf("at a scale of %v, a frame allocates %v times", scale, allocations)
		}
	}
}
