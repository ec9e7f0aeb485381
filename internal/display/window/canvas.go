package window

import (
	"image"

	"vrrender/internal/gpu"
	"vrrender/internal/vk"
)

// canvas takes the picture when the render scale gives it a size other than the window's.
type canvas struct {
	image *gpu.Image
	// drawn is the part of it that holds the picture.
	drawn image.Point
	// window stands for each of the swapchain's images in turn.
	window  gpu.Image
	stretch *gpu.Sequence
}

// newCanvas makes a canvas that lasts as long as the swapchain.
func newCanvas(chain *swapchain, size image.Point) (*canvas, error) {
	c := &canvas{image: chain.scope.Image(gpu.ImageSpec{
		Name: "scaled picture", Size: size, Layers: 1, Format: chain.format,
		Usage: vk.ImageUsageColorAttachmentBit | vk.ImageUsageTransferSrcBit,
	})}
	c.stretch = chain.scope.Sequence(gpu.Stretch("fit to window", c.image, &c.drawn, &c.window), false)
	return c, chain.scope.Err()
}

func (c *canvas) stretchOver(target gpu.Target, drawn image.Point) error {
	if err := c.stretch.Wait(); err != nil {
		return err
	}
	if drawn != c.drawn {
		c.drawn = drawn
		c.stretch.Invalidate()
	}
	target.Borrow(&c.window)
	return c.stretch.Submit(target)
}
