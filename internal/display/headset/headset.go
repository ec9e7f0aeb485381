// Package headset is the display of an OpenXR runtime.
package headset

import (
	"errors"
	"fmt"
	"time"

	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/xr"
)

// Display shows frames in a headset, from where its wearer's eyes are.
type Display struct {
	say       func(string)
	instance  *instance
	device    *gpu.Device
	session   *session
	tracker   *tracker
	swapchain *swapchain

	frame      display.Frame
	layer      xr.CompositionLayerProjection
	layerViews [eyes]xr.CompositionLayerProjectionView
	lastShown  xr.Time
	// shown counts the frames that had a picture, and focused those of them that had the wearer's attention.
	shown, focused int
}

// Open connects to the active runtime, and opens the device that it names.
func Open(options display.Options) (*Display, error) {
	instance, err := connect(options.GPU.Validation, options.Say)
	if err != nil {
		return nil, err
	}
	d := &Display{say: options.Say, instance: instance}
	if err := d.open(options); err != nil {
		d.Close()
		return nil, explain(err)
	}
	return d, nil
}

func (d *Display) open(options display.Options) (err error) {
	if d.device, err = d.instance.openDevice(options.GPU); err != nil {
		return err
	}
	if d.session, err = newSession(d.instance, d.device, options.Say); err != nil {
		return err
	}
	if d.tracker, err = newTracker(d.session, options); err != nil {
		return err
	}
	size := options.Size(d.instance.recommended)
	if fitted := fit(size, d.instance.largest); fitted != size {
		d.say(fmt.Sprintf("the headset cannot take %dx%d an eye: using %dx%d", size.X, size.Y, fitted.X, fitted.Y))
		size = fitted
	}
	if d.swapchain, err = newSwapchain(d.session, size); err != nil {
		return err
	}
	d.frame.Views = d.tracker.views[:]
	d.layer = xr.CompositionLayerProjection{Space: d.tracker.floor, ViewCount: eyes, Views: &d.layerViews[0]}
	return nil
}

// Device implements [display.Display].
func (d *Display) Device() *gpu.Device { return d.device }

// Upcoming implements [display.Display].
func (d *Display) Upcoming() (gpu.ImageSpec, bool) { return d.swapchain.images[0].ImageSpec, true }

// Begin implements [display.Display]. It asks only for frames that the runtime means to show.
func (d *Display) Begin() (*display.Frame, error) {
	if due, err := d.session.beginFrame(); err != nil || !due {
		return nil, explain(err)
	}
	ready, err := d.prepare()
	if err != nil {
		return nil, explain(err)
	}
	if !ready {
		return nil, explain(d.session.endFrame(nil))
	}
	return &d.frame, nil
}

// prepare fills in the frame, and reports whether there is one to draw.
func (d *Display) prepare() (bool, error) {
	timing := &d.session.timing
	if timing.ShouldRender == xr.False {
		return false, nil
	}
	// The image may be waited for, so the poses come after it, to be as fresh as can be.
	image, err := d.swapchain.acquire()
	if image == nil {
		return false, err
	}
	if tracked, err := d.tracker.locate(timing.PredictedDisplayTime); !tracked {
		return false, err
	}
	for eye := range d.frame.Views {
		if d.frame.Views[eye].Mask, err = d.session.mask(eye); err != nil {
			return false, err
		}
	}
	d.frame.Target.Image = image
	d.frame.Period = refreshPeriod(d.frame.Period, time.Duration(timing.PredictedDisplayPeriod))
	d.frame.Elapsed = d.frame.Period
	if d.shown > 0 {
		d.frame.Elapsed = time.Duration(timing.PredictedDisplayTime - d.lastShown)
	}
	return true, nil
}

// End implements [display.Display].
func (d *Display) End() error {
	if err := d.swapchain.release(); err != nil {
		return explain(err)
	}
	for eye, located := range d.tracker.onFloor {
		d.layerViews[eye].Pose, d.layerViews[eye].Fov = located.Pose, located.Fov
		d.layerViews[eye].SubImage = d.swapchain.layer(eye, d.frame.Target.Size())
	}
	if err := d.session.endFrame(d.layer.Base()); err != nil {
		return explain(err)
	}
	d.lastShown = d.session.timing.PredictedDisplayTime
	d.shown++
	if d.session.state == xr.SessionStateFocused {
		d.focused++
	}
	return nil
}

// Close implements [display.Display]. It goes on past errors, since the runtime may be gone.
func (d *Display) Close() {
	if d.swapchain != nil {
		d.swapchain.giveBack()
		d.session.leave()
		d.swapchain.destroy()
	}
	if d.session != nil {
		d.session.destroy()
	}
	if d.device != nil {
		d.device.Close()
	}
	d.instance.close()
	if d.shown > 0 {
		d.say(fmt.Sprintf("frames shown in the headset: %d (%d focused)", d.shown, d.focused))
	}
}

// explain adds the cause and the way out to an error that means the runtime has gone.
func explain(err error) error {
	if errors.Is(err, xr.ErrorInstanceLost) || errors.Is(err, xr.ErrorSessionLost) {
		return fmt.Errorf("the OpenXR runtime stopped or lost the headset: check both, and run again (%w)", err)
	}
	return err
}
