package window

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"vrrender/internal/gpu"
	"vrrender/internal/vk"
)

// imageWait is how long a frame waits for an image, which a hidden window may never give.
const imageWait = 100 * time.Millisecond

// swapchain is a window's images at one size.
type swapchain struct {
	device *gpu.Device
	scope  *gpu.Scope
	handle vk.SwapchainKHR
	size   image.Point
	format vk.Format
	// stale says that it no longer suits the window.
	stale bool

	// Each image has a semaphore of its own to signal, as nothing else tells when a present has used one.
	targets []gpu.Target
	// The next image is not known beforehand, so these go round. With one more than
	// there are frames in flight, the frame that last waited for the next has finished.
	acquired [gpu.FramesInFlight + 1]vk.Semaphore
	turn     int

	index       uint32
	presentInfo vk.PresentInfoKHR
}

// describeSwapchain says what suits the surface now. The extent is empty if the window is.
func describeSwapchain(device *gpu.Device, surface vk.SurfaceKHR, size image.Point, usage vk.ImageUsageFlags) (*vk.SwapchainCreateInfoKHR, error) {
	formats, err := vk.GetPhysicalDeviceSurfaceFormatsKHR(device.Physical, surface)
	if err != nil {
		return nil, err
	}
	sRGB := slices.IndexFunc(formats, func(f vk.SurfaceFormatKHR) bool {
		return f.ColorSpace == vk.ColorSpaceSrgbNonlinearKHR && (f.Format == vk.FormatB8G8R8A8Srgb || f.Format == vk.FormatR8G8B8A8Srgb)
	})
	if sRGB < 0 {
		return nil, errors.New("the window offers no sRGB format: set the desktop to 24-bit colour")
	}
	var can vk.SurfaceCapabilitiesKHR
	if err := vk.GetPhysicalDeviceSurfaceCapabilitiesKHR(device.Physical, surface, &can); err != nil {
		return nil, err
	}
	if can.SupportedUsageFlags&usage != usage {
		return nil, errors.New("the window cannot take a scaled picture: leave --render-scale out")
	}
	info := &vk.SwapchainCreateInfoKHR{
		Surface:          surface,
		MinImageCount:    can.MinImageCount + 1,
		ImageFormat:      formats[sRGB].Format,
		ImageColorSpace:  formats[sRGB].ColorSpace,
		ImageExtent:      can.CurrentExtent,
		ImageArrayLayers: 1,
		ImageUsage:       usage,
		PreTransform:     can.CurrentTransform,
		CompositeAlpha:   can.SupportedCompositeAlpha & -can.SupportedCompositeAlpha, // the lowest bit: opaque, if offered
		PresentMode:      vk.PresentModeFifoKHR,
		Clipped:          vk.True,
	}
	if can.MaxImageCount > 0 {
		info.MinImageCount = min(info.MinImageCount, can.MaxImageCount)
	}
	if can.CurrentExtent.Width == math.MaxUint32 { // the surface takes the swapchain's size
		info.ImageExtent.Width = min(max(uint32(size.X), can.MinImageExtent.Width), can.MaxImageExtent.Width)
		info.ImageExtent.Height = min(max(uint32(size.Y), can.MinImageExtent.Height), can.MaxImageExtent.Height)
	}
	return info, nil
}

func newSwapchain(device *gpu.Device, info *vk.SwapchainCreateInfoKHR) (*swapchain, error) {
	handle, err := vk.CreateSwapchainKHR(device.Handle, info)
	if err != nil {
		return nil, err
	}
	c := &swapchain{
		device: device, scope: device.NewScope(), handle: handle,
		size: image.Pt(int(info.ImageExtent.Width), int(info.ImageExtent.Height)), format: info.ImageFormat,
	}
	images, err := vk.GetSwapchainImagesKHR(device.Handle, handle)
	for n, handle := range images {
		name := fmt.Sprintf("window image %d", n)
		c.targets = append(c.targets, gpu.Target{
			Image:   c.scope.Adopt(handle, gpu.ImageSpec{Name: name, Size: c.size, Layers: 1, Format: c.format, Usage: info.ImageUsage}),
			Handoff: gpu.Handoff{Signal: c.scope.Semaphore(name + " drawn")},
			Present: true,
		})
	}
	for n := range c.acquired {
		c.acquired[n] = c.scope.Semaphore(fmt.Sprintf("window acquisition %d", n))
	}
	if err := errors.Join(err, c.scope.Err()); err != nil {
		c.destroy()
		return nil, err
	}
	return c, nil
}

// acquire takes the next image, and reports whether there is one.
func (c *swapchain) acquire() (bool, error) {
	semaphore := c.acquired[c.turn]
	index, result, err := vk.AcquireNextImageKHR(c.device.Handle, c.handle, uint64(imageWait), semaphore, 0)
	if result != vk.Success && result != vk.SuboptimalKHR {
		return false, c.note(result, err)
	}
	c.index, c.turn = index, (c.turn+1)%len(c.acquired)
	c.targets[index].Wait = semaphore
	return true, c.note(result, nil)
}

// target is the image that was last acquired.
func (c *swapchain) target() gpu.Target { return c.targets[c.index] }

func (c *swapchain) present() error {
	c.presentInfo = vk.PresentInfoKHR{
		WaitSemaphoreCount: 1, WaitSemaphores: &c.targets[c.index].Signal,
		SwapchainCount: 1, Swapchains: &c.handle, ImageIndices: &c.index,
	}
	c.device.QueueLock.Lock()
	defer c.device.QueueLock.Unlock()
	return c.note(vk.QueuePresentKHR(c.device.Queue, &c.presentInfo))
}

// note takes the results that ask for a new swapchain, which are no failures.
func (c *swapchain) note(result vk.Result, err error) error {
	if result == vk.SuboptimalKHR || result == vk.ErrorOutOfDateKHR {
		c.stale = true
		return nil
	}
	return err
}

func (c *swapchain) destroy() {
	_ = c.device.WaitQueue() // it fails only on a lost device, whose objects may be destroyed at once
	c.scope.Release()
	vk.DestroySwapchainKHR(c.device.Handle, c.handle)
}
