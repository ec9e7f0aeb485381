package headset

import (
	"fmt"
	"time"

	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/internal/native/xr"
)

// imageWait is how long a frame waits for an image before it goes without.
const imageWait = 50 * time.Millisecond

// swapchain is a set of the runtime's images. A layer shows the one that was last released.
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

// usages translates what images are used for.
var usages = map[gpu.ImageUsage]xr.SwapchainUsageFlags{
	gpu.ColourAttachment: xr.SwapchainUsageColorAttachmentBit | xr.SwapchainUsageSampledBit,
	gpu.DepthAttachment:  xr.SwapchainUsageDepthStencilAttachmentBit,
	gpu.Sampled:          xr.SwapchainUsageSampledBit,
	gpu.CopySource:       xr.SwapchainUsageTransferSrcBit,
}

func newSwapchain(s *session, spec gpu.ImageSpec) (*swapchain, error) {
	info := &xr.SwapchainCreateInfo{
		Format: int64(spec.Format), Width: uint32(spec.Size.X), Height: uint32(spec.Size.Y),
		ArraySize: uint32(spec.Layers), SampleCount: 1, FaceCount: 1, MipCount: 1,
	}
	for usage, flags := range usages {
		if spec.Usage&usage != 0 {
			info.UsageFlags |= flags
		}
	}
	c := &swapchain{session: s, scope: s.device.NewScope(), waitInfo: xr.SwapchainImageWaitInfo{Timeout: xr.Duration(imageWait)}}
	err := s.onQueue(func() (err error) {
		c.handle, err = xr.CreateSwapchain(s.handle, info)
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := c.adoptImages(spec); err != nil {
		c.destroy()
		return nil, err
	}
	return c, nil
}

func (c *swapchain) adoptImages(spec gpu.ImageSpec) error {
	var images []xr.SwapchainImageVulkanKHR
	err := c.session.onQueue(func() (err error) {
		images, err = xr.EnumerateSwapchainImages(c.handle)
		return err
	})
	if err != nil {
		return err
	}
	for n, i := range images {
		numbered := spec
		numbered.Name = fmt.Sprintf("%s %d", spec.Name, n)
		c.images = append(c.images, c.scope.Adopt(i.Image, numbered))
	}
	return c.scope.Err()
}

// part is where the compositor finds what was drawn for a view.
func (c *swapchain) part(view int, drawn foveation.Layout) xr.SwapchainSubImage {
	rect := drawn.Regions()[view/eyes]
	return xr.SwapchainSubImage{
		Swapchain: c.handle,
		ImageRect: xr.Rect2Di{
			Offset: xr.Offset2Di{X: int32(rect.Min.X), Y: int32(rect.Min.Y)},
			Extent: xr.Extent2Di{Width: int32(rect.Dx()), Height: int32(rect.Dy())},
		},
		ImageArrayIndex: uint32(view % eyes),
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

// destroy first releases an image that is still held, as far as the runtime lets it. Nil is no swapchain.
func (c *swapchain) destroy() {
	if c == nil {
		return
	}
	if c.wait() == nil && c.hold == writable {
		_ = c.release() // the swapchain is about to go either way
	}
	_ = c.session.device.WaitQueue() // the runtime has submitted work of its own; a lost device has none left
	c.scope.Release()
	_ = c.session.onQueue(func() error { return xr.DestroySwapchain(c.handle) }) // it fails only on a bad handle
}
