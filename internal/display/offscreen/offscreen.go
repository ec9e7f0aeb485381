// Package offscreen is a display with a headset's geometry and no headset.
package offscreen

import (
	"image"
	"time"

	"vrrender/assets"
	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/visibility"
)

// Display holds a head still, and advances by one display period each frame.
type Display struct {
	headset *assets.Headset
	device  *gpu.Device
	scope   *gpu.Scope
	options display.Options
	frame   display.Frame
	target  gpu.Target
}

// Open opens a device and makes an image for the headset's eyes.
func Open(options display.Options, headset *assets.Headset) (*Display, error) {
	device, err := gpu.Open(options.GPU)
	if err != nil {
		return nil, err
	}
	d := &Display{headset: headset, device: device, scope: device.NewScope(), options: options}
	d.frame.Views = make([]visibility.View, len(headset.Eyes))
	d.frame.Period = time.Duration(float64(time.Second) / headset.RefreshRate)
	d.frame.Elapsed = d.frame.Period
	if err := d.Configure(options.Live); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// Device implements [display.Display].
func (d *Display) Device() *gpu.Device { return d.device }

// Place puts the head at a viewpoint.
func (d *Display) Place(start scenes.Viewpoint) {
	for n, eye := range d.headset.Eyes {
		d.frame.Views[n] = eye.View(visibility.LookAt(start.Position, start.LookAt))
	}
}

// Configure implements [display.Display].
func (d *Display) Configure(live display.Live) error {
	d.options.Live = live
	d.scope.Release()
	d.target = gpu.Target{Image: d.scope.Image(gpu.ImageSpec{
		Name:   "offscreen eyes",
		Size:   d.options.Size(image.Pt(d.headset.Width, d.headset.Height)),
		Layers: len(d.headset.Eyes),
		Format: gpu.RGBA8SRGB,
		Usage:  gpu.ColourAttachment,
	})}
	return d.scope.Err()
}

// Upcoming implements [display.Display].
func (d *Display) Upcoming() (gpu.Target, bool) { return d.target, true }

// Begin implements [display.Display].
func (d *Display) Begin() (*display.Frame, error) { return &d.frame, nil }

// Picture implements [display.Display].
func (d *Display) Picture() (*gpu.Target, error) { return &d.target, nil }

// Panel implements [display.Display].
func (d *Display) Panel() (*display.Panel, error) { return nil, nil }

// End implements [display.Display].
func (d *Display) End() error { return nil }

// Close implements [display.Display].
func (d *Display) Close() {
	d.scope.Release()
	d.device.Close()
}
