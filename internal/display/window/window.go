// Package window is a flat display on the desktop, steered with mouse and keyboard.
//
// Window systems want the main thread, so a program that may open one runs inside [Main].
package window

import (
	"cmp"
	"errors"
	"image"
	"time"

	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/scenes/raycast"
	"vrrender/visibility"
)

// hiddenPause keeps a loop with nothing to draw from spinning.
const hiddenPause = 20 * time.Millisecond

var defaultSize = image.Pt(1280, 720)

// Display shows one view in a resizable window.
type Display struct {
	live    display.Live
	say     func(string)
	camera  camera
	native  *native
	device  *gpu.Device
	surface *surface
	// The relay is nil while the window is empty, and the canvas unless the picture is scaled.
	relay  *relay
	canvas *canvas

	frame     display.Frame
	views     [1]visibility.View
	picture   gpu.Target
	panel     display.Panel
	lastFrame time.Time
	// onCanvas says that this frame's picture has yet to be stretched over the window.
	onCanvas bool

	mouse mouseState
	// dragTaken says that the drag is the panel's or a tool's.
	dragTaken bool
}

var _ display.Display = (*Display)(nil)

// Open opens a window, and a device that can draw to it.
func Open(options display.Options) (*Display, error) {
	d := &Display{live: options.Live, say: options.Say}
	d.Place(scenes.Viewpoint{LookAt: visibility.Forward}, 0, 0)
	var err error
	if d.native, err = openNative(cmp.Or(options.EyeSize, defaultSize), d.camera.press); err != nil {
		return nil, err
	}
	if err := d.open(options.GPU); err != nil {
		d.Close()
		return nil, err
	}
	options.Say(controls)
	return d, nil
}

func (d *Display) open(options gpu.Options) (err error) {
	if err := d.native.setVisible(true); err != nil {
		return err
	}
	if d.device, err = gpu.Open(d.native.extend(options)); err != nil {
		return err
	}
	if d.surface, err = newSurface(d.native, d.device); err != nil {
		return err
	}
	return d.follow()
}

// follow keeps the swapchain, and all that depends on it, suited to the window.
func (d *Display) follow() (err error) {
	size := d.native.size()
	if d.surface.suits(size) {
		return nil
	}
	d.relay = nil
	d.dropCanvas()
	if err := d.surface.rebuild(size); err != nil || d.surface.chain == nil {
		return err
	}
	if d.relay, err = newRelay(d.surface.chain); err != nil {
		return err
	}
	return d.makeCanvas()
}

func (d *Display) makeCanvas() (err error) {
	if d.relay != nil && (d.live.RenderScale != 1 || d.live.AutoScale) {
		d.canvas, err = newCanvas(d.surface, d.live.RenderScale)
	}
	return err
}

func (d *Display) dropCanvas() {
	if d.canvas != nil {
		d.canvas.scope.Release()
		d.canvas = nil
	}
}

// Device implements [display.Display].
func (d *Display) Device() *gpu.Device { return d.device }

// Place starts the camera afresh, in a scene that is span metres across. It orbits a point radius ahead, or with zero turns on the spot.
func (d *Display) Place(start scenes.Viewpoint, span, radius float32) {
	d.camera.place(time.Now(), start, span, radius)
}

// GoTo moves the camera, which then turns about a point so far ahead of it. The start stays what it was.
func (d *Display) GoTo(at scenes.Viewpoint, radius float32) {
	d.camera.after(time.Now(), func() { d.camera.goTo(at, radius) })
}

// SetWalking has the keys walk at a pace, in metres a second, or else fly.
func (d *Display) SetWalking(walks bool, pace float32) {
	if !walks {
		pace = 0
	}
	d.camera.after(time.Time{}, func() { d.camera.walkingPace = pace })
}

// SetGround gives the floors and walls to walk among. With nil, a walker waits for them.
func (d *Display) SetGround(index *raycast.Index) { d.camera.ground = index }

// Viewpoint is where the camera is now.
func (d *Display) Viewpoint() scenes.Viewpoint { return d.camera.viewpoint(time.Now()) }

// Size is the window's during a frame, in the pointer's pixels.
func (d *Display) Size() image.Point { return d.surface.chain.size }

// Dragging says that a drag which began before this frame is going on.
func (d *Display) Dragging() bool { return d.mouse.dragging && !d.mouse.grabbed }

// Quit has the next Begin return [display.ErrClosed].
func (d *Display) Quit() { d.native.closed.Store(true) }

// Dropped returns, once, the files last dropped on the window.
func (d *Display) Dropped() []string { return d.native.takeDropped() }

// PanelFormat is the format of every target that Panel returns.
func (d *Display) PanelFormat() gpu.Format { return d.surface.format }

// Configure implements [display.Display].
func (d *Display) Configure(live display.Live) error {
	before := d.live
	if d.live = live; live.RenderScale == before.RenderScale && live.AutoScale == before.AutoScale {
		return nil
	}
	d.dropCanvas()
	return d.makeCanvas()
}

// Upcoming implements [display.Display].
func (d *Display) Upcoming() (gpu.Target, bool) {
	switch {
	case d.relay == nil:
		return gpu.Target{}, false
	case d.canvas != nil:
		return gpu.Target{Image: d.canvas.image}, true
	default:
		return gpu.Target{Image: d.surface.chain.images[0]}, true
	}
}

// Begin implements [display.Display]. The targets' sizes follow the window's.
func (d *Display) Begin() (*display.Frame, error) {
	if d.native.closed.Load() {
		return nil, display.ErrClosed
	}
	if desktopGone.Load() {
		return nil, d.explain(errDesktopGone)
	}
	if err := d.follow(); err != nil {
		return nil, d.explain(err)
	}
	if d.relay == nil {
		time.Sleep(hiddenPause)
		return nil, nil
	}
	if held, err := d.relay.begin(); !held {
		return nil, d.explain(err)
	}
	now := time.Now()
	if d.mouse = d.native.mouse.take(); !d.dragTaken {
		d.camera.turn(now, d.mouse.drag)
		d.camera.pan(now, d.mouse.pan, d.Size().Y)
	}
	d.views[0] = d.camera.view(now, d.surface.chain.size)
	d.frame = display.Frame{
		Views: d.views[:], Pointer: d.mouse.Pointer, Clicked: d.mouse.grabbed && d.mouse.Pressed, DoubleClicked: d.mouse.doubled,
		Command: d.native.takeCommand(), Touched: d.native.touched.Load(),
		Elapsed: now.Sub(cmp.Or(d.lastFrame, now)), Period: d.native.period(), WorldScale: 1,
	}
	d.lastFrame = now
	return &d.frame, nil
}

// Picture implements [display.Display].
func (d *Display) Picture() (*gpu.Target, error) {
	if d.onCanvas = d.canvas != nil; d.onCanvas {
		d.picture = gpu.Target{Image: d.canvas.image}
	} else {
		d.picture = d.relay.next()
	}
	return &d.picture, nil
}

// Panel implements [display.Display]. The target is the window's own image, whatever the render scale.
func (d *Display) Panel() (*display.Panel, error) {
	if err := d.stretch(); err != nil {
		return nil, err
	}
	over := d.relay.drawn
	d.panel = display.Panel{Target: d.relay.next(), Over: over}
	return &d.panel, nil
}

func (d *Display) stretch() error {
	if !d.onCanvas {
		return nil
	}
	d.onCanvas = false
	return d.canvas.stretchOver(d.relay.next(), d.picture.Size())
}

// End implements [display.Display]. If nothing was drawn, the window keeps what it shows.
func (d *Display) End() error {
	// Only now is it known whether the panel lies under the pointer. A drag stays with whoever it began on.
	if d.mouse.grabbed {
		d.dragTaken = d.frame.PanelHasPointer || d.frame.ToolHasButton
	}
	if !d.frame.PanelHasPointer {
		d.camera.scroll(time.Now(), float64(d.mouse.Scroll))
	}
	if err := d.stretch(); err != nil {
		return err
	}
	if !d.relay.drawn {
		time.Sleep(d.frame.Period) // with no present, nothing else paces the loop
		return nil
	}
	return d.explain(d.relay.present())
}

// explain takes the loss of the desktop for the closing of the window, so that the run ends in order.
func (d *Display) explain(err error) error {
	if err = blameDesktop(err); !errors.Is(err, errDesktopGone) {
		return err
	}
	d.say("closing the window: " + err.Error())
	d.native.closed.Store(true)
	return display.ErrClosed
}

// Close implements [display.Display].
func (d *Display) Close() {
	d.dropCanvas()
	if d.surface != nil {
		d.surface.destroy()
	}
	if d.device != nil {
		d.device.Close()
	}
	d.native.close()
}
