// Package offscreen is a display with a headset's geometry and no headset.
package offscreen

import (
	"image"
	"time"

	"vrrender/assets"
	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/vk"
	"vrrender/visibility"
)

// Display holds a head still, and advances by one display period each frame.
type Display struct {
	device *gpu.Device
	scope  *gpu.Scope
	frame  display.Frame
}

// Open opens a device and makes an image for the headset's eyes.
func Open(options display.Options, headset *assets.Headset) (*Display, error) {
	device, err := gpu.Open(options.GPU)
	if err != nil {
		return nil, err
	}
	d := &Display{device: device, scope: device.NewScope()}
	head := visibility.LookAt(options.Start.Position, options.Start.LookAt)
	for _, eye := range headset.Eyes {
		d.frame.Views = append(d.frame.Views, eye.View(head))
	}
	d.frame.Period = time.Duration(float64(time.Second) / headset.RefreshRate)
	d.frame.Elapsed = d.frame.Period
	d.frame.Target.Image = d.scope.Image(gpu.ImageSpec{
		Name:   "offscreen eyes",
		Size:   options.Size(image.Pt(headset.Width, headset.Height)),
		Layers: len(headset.Eyes),
		Format: vk.FormatR8G8B8A8Srgb,
		Usage:  vk.ImageUsageColorAttachmentBit,
	})
	if err := d.scope.Err(); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// Device implements [display.Display].
func (d *Display) Device() *gpu.Device { return d.device }

// Upcoming implements [display.Display].
func (d *Display) Upcoming() (gpu.ImageSpec, bool) { return d.frame.Target.Image.ImageSpec, true }

// Begin implements [display.Display].
func (d *Display) Begin() (*display.Frame, error) { return &d.frame, nil }

// End implements [display.Display].
func (d *Display) End() error { return nil }

// Close implements [display.Display].
func (d *Display) Close() {
	d.scope.Release()
	d.device.Close()
}
