// Package window is a flat display on the desktop, flown with mouse and keyboard.
//
// Window systems want the main thread, so a program that may open one runs inside [Main].
package window

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/vk"
	"vrrender/visibility"
)

// hiddenPause keeps a loop with nothing to draw from spinning.
const hiddenPause = 20 * time.Millisecond

var defaultSize = image.Pt(1280, 720)

// Display shows one view in a resizable window.
type Display struct {
	options display.Options
	camera  *camera
	native  *native
	device  *gpu.Device
	surface vk.SurfaceKHR

	// The swapchain, and the canvas if there is one, were made for a window of this size.
	builtFor  image.Point
	swapchain *swapchain
	canvas    *canvas

	frame     display.Frame
	lastFrame time.Time
}

// Open opens a window, and a device that can draw to it.
func Open(options display.Options) (*Display, error) {
	d := &Display{options: options, camera: newCamera(options.Start, options.Span)}
	d.frame.Views = make([]visibility.View, 1)
	var err error
	if d.native, err = openNative(cmp.Or(options.EyeSize, defaultSize), d.camera); err != nil {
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
	if len(d.native.extensions) == 0 {
		return errors.New("no Vulkan driver can draw to a window: install your graphics card's current driver")
	}
	options.InstanceExtensions = slices.Concat(options.InstanceExtensions, d.native.extensions)
	options.DeviceExtensions = slices.Concat(options.DeviceExtensions, []string{vk.KHRSwapchainExtensionName})
	if d.device, err = gpu.Open(options); err != nil {
		return err
	}
	if d.surface, err = d.native.createSurface(d.device.Instance.Handle); err != nil {
		return err
	}
	presents, err := vk.GetPhysicalDeviceSurfaceSupportKHR(d.device.Physical, d.device.QueueFamily, d.surface)
	if err != nil {
		return err
	}
	if presents == vk.False {
		return fmt.Errorf("%s cannot draw to this desktop: choose another with --device", d.device.Name)
	}
	return d.follow(d.native.size())
}

// follow keeps the swapchain suited to the window. It leaves none if the window is empty.
func (d *Display) follow(size image.Point) error {
	if d.swapchain != nil && !d.swapchain.stale && size == d.builtFor {
		return nil
	}
	old := d.swapchain
	d.swapchain, d.canvas, d.builtFor = nil, nil, size
	if old != nil {
		defer old.destroy()
	}
	if size == (image.Point{}) {
		return nil
	}
	usage, scaled := vk.ImageUsageColorAttachmentBit, d.options.RenderScale != 1 || d.options.AutoScale
	if scaled {
		usage |= vk.ImageUsageTransferDstBit
	}
	info, err := describeSwapchain(d.device, d.surface, size, usage)
	if err != nil || info.ImageExtent.Width == 0 || info.ImageExtent.Height == 0 {
		return err
	}
	if old != nil {
		info.OldSwapchain = old.handle
	}
	if d.swapchain, err = newSwapchain(d.device, info); err == nil && scaled {
		d.canvas, err = newCanvas(d.swapchain, display.Scaled(d.swapchain.size, d.options.RenderScale))
	}
	return err
}

// Device implements [display.Display].
func (d *Display) Device() *gpu.Device { return d.device }

// Upcoming implements [display.Display].
func (d *Display) Upcoming() (gpu.ImageSpec, bool) {
	if d.swapchain == nil {
		return gpu.ImageSpec{}, false
	}
	return d.target().Image.ImageSpec, true
}

// Begin implements [display.Display]. The target's size follows the window's.
func (d *Display) Begin() (*display.Frame, error) {
	if d.native.closed.Load() {
		return nil, display.ErrClosed
	}
	if err := d.follow(d.native.size()); err != nil {
		return nil, err
	}
	if d.swapchain == nil {
		time.Sleep(hiddenPause)
		return nil, nil
	}
	if acquired, err := d.swapchain.acquire(); !acquired {
		return nil, err
	}
	d.frame.Target = d.target()
	now := time.Now()
	d.frame.Views[0] = d.camera.view(now, d.swapchain.size)
	d.frame.Elapsed = now.Sub(cmp.Or(d.lastFrame, now))
	d.frame.Period = d.native.period()
	d.lastFrame = now
	return &d.frame, nil
}

func (d *Display) target() gpu.Target {
	if d.canvas != nil {
		return gpu.Target{Image: d.canvas.image}
	}
	return d.swapchain.target()
}

// End implements [display.Display].
func (d *Display) End() error {
	if d.canvas != nil {
		if err := d.canvas.stretchOver(d.swapchain.target(), d.frame.Target.Size()); err != nil {
			return err
		}
	}
	return d.swapchain.present()
}

// Close implements [display.Display].
func (d *Display) Close() {
	if d.swapchain != nil {
		d.swapchain.destroy()
	}
	if d.surface != 0 {
		vk.DestroySurfaceKHR(d.device.Instance.Handle, d.surface)
	}
	if d.device != nil {
		d.device.Close()
	}
	d.native.close()
}
