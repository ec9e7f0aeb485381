package headset

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"vrrender/internal/gpu"
	"vrrender/internal/vk"
	"vrrender/internal/xr"
)

// imageWait is how long a frame waits for an image before it goes out empty.
const imageWait = 100 * time.Millisecond

// formats take linear light and keep enough of it in the shadows. The best is first.
var formats = []vk.Format{vk.FormatR8G8B8A8Srgb, vk.FormatB8G8R8A8Srgb, vk.FormatR16G16B16A16Sfloat}

// swapchain is the runtime's images, each with a layer for either eye.
type swapchain struct {
	session *session
	handle  xr.Swapchain
	scope   *gpu.Scope
	images  []*gpu.Image

	// An image that a frame could not use stays held, and the next frame takes it.
	hold  hold
	index uint32

	acquireInfo xr.SwapchainImageAcquireInfo
	waitInfo    xr.SwapchainImageWaitInfo
	releaseInfo xr.SwapchainImageReleaseInfo
}

// hold is how far an image has come from the runtime.
type hold uint8

const (
	released hold = iota
	acquired
	writable
)

func newSwapchain(s *session, size image.Point) (*swapchain, error) {
	offered, err := xr.EnumerateSwapchainFormats(s.handle)
	if err != nil {
		return nil, err
	}
	format, err := chooseFormat(offered)
	if err != nil {
		return nil, err
	}
	c := &swapchain{session: s, scope: s.device.NewScope()}
	c.waitInfo.Timeout = xr.Duration(imageWait)
	var images []xr.SwapchainImageVulkanKHR
	err = s.instance.inRuntime(func() (err error) {
		c.handle, err = xr.CreateSwapchain(s.handle, &xr.SwapchainCreateInfo{
			UsageFlags: xr.SwapchainUsageColorAttachmentBit | xr.SwapchainUsageSampledBit,
			Format:     int64(format),
			Width:      uint32(size.X), Height: uint32(size.Y),
			ArraySize: eyes, SampleCount: 1, FaceCount: 1, MipCount: 1,
		})
		if err == nil {
			images, err = xr.EnumerateSwapchainImages(c.handle)
		}
		return err
	})
	if err != nil { // destroying the session destroys what there is
		return nil, fmt.Errorf("the OpenXR runtime cannot make images of %dx%d: try a smaller --render-scale: %w", size.X, size.Y, err)
	}
	for n, i := range images {
		c.images = append(c.images, c.scope.Adopt(i.Image, gpu.ImageSpec{
			Name: fmt.Sprintf("headset image %d", n), Size: size, Layers: eyes, Format: format, Usage: vk.ImageUsageColorAttachmentBit,
		}))
	}
	if err := c.scope.Err(); err != nil {
		c.destroy()
		return nil, err
	}
	return c, nil
}

func chooseFormat(offered []int64) (vk.Format, error) {
	for _, format := range formats {
		if slices.Contains(offered, int64(format)) {
			return format, nil
		}
	}
	return 0, errors.New("the OpenXR runtime offers neither sRGB nor 16-bit float images: update it")
}

// fit shrinks a size, in proportion, until it is within a limit.
func fit(size, limit image.Point) image.Point {
	if size.X > limit.X {
		size = image.Pt(limit.X, max(1, size.Y*limit.X/size.X))
	}
	if size.Y > limit.Y {
		size = image.Pt(max(1, size.X*limit.Y/size.Y), limit.Y)
	}
	return size
}

// layer is where the compositor finds an eye's picture.
func (c *swapchain) layer(eye int, drawn image.Point) xr.SwapchainSubImage {
	return xr.SwapchainSubImage{
		Swapchain:       c.handle,
		ImageRect:       xr.Rect2Di{Extent: xr.Extent2Di{Width: int32(drawn.X), Height: int32(drawn.Y)}},
		ImageArrayIndex: uint32(eye),
	}
}

// acquire returns the image to draw into, or nil if the compositor is still reading it.
func (c *swapchain) acquire() (*gpu.Image, error) {
	if c.hold == released {
		err := c.session.onQueue(func() (err error) {
			c.index, err = xr.AcquireSwapchainImage(c.handle, &c.acquireInfo)
			return err
		})
		if err != nil {
			return nil, err
		}
		c.hold = acquired
	}
	if err := c.wait(); c.hold != writable {
		return nil, err
	}
	return c.images[c.index], nil
}

// wait tries to make an acquired image writable.
func (c *swapchain) wait() error {
	if c.hold != acquired {
		return nil
	}
	return c.session.instance.inRuntime(func() error {
		result, err := xr.WaitSwapchainImage(c.handle, &c.waitInfo)
		if err == nil && result != xr.TimeoutExpired {
			c.hold = writable
		}
		return err
	})
}

func (c *swapchain) release() error {
	c.hold = released
	return c.session.onQueue(func() error { return xr.ReleaseSwapchainImage(c.handle, &c.releaseInfo) })
}

// giveBack releases an image that is still held, as far as the runtime lets it.
func (c *swapchain) giveBack() {
	if c.wait() == nil && c.hold == writable {
		_ = c.release() // the swapchain is about to go either way
	}
}

func (c *swapchain) destroy() {
	_ = c.session.device.WaitQueue() // the runtime has submitted work of its own; a lost device has none left
	c.scope.Release()
	_ = c.session.instance.inRuntime(func() error { return xr.DestroySwapchain(c.handle) }) // it fails only on a bad handle
}
