package gpu

import (
	"image"

	"vrrender/internal/native/vk"
)

// WholeBuffer is, as a size, VK_WHOLE_SIZE.
const WholeBuffer = -1

// Zeroing returns a pass that clears the first bytes of a buffer.
func Zeroing(name string, b *Buffer, size int) Pass {
	return Pass{Name: name, Uses: []Use{{b, CopyTo}}, Steps: []Step{{Record: func(c *Commands) { c.zero(b, size) }}}}
}

// Copying returns a pass that copies an image, or a layer of one, to another of its size and format.
func Copying(name string, from, to *Image) Pass {
	return Pass{Name: name, Uses: []Use{{from, CopyFrom}, {to, CopyTo}}, Steps: []Step{{Record: func(c *Commands) { c.copyImage(from, to) }}}}
}

// Filling returns a pass that fills every layer of an image from tightly packed texels.
func Filling(name string, to *Image, from *Buffer) Pass {
	return Pass{Name: name, Uses: []Use{{from, CopyFrom}, {to, CopyTo}}, Steps: []Step{{Record: func(c *Commands) { c.CopyToImage(from, to, to.Size) }}}}
}

// Mipmapping returns a pass that fills an image's other levels from its first.
func Mipmapping(name string, i *Image) Pass {
	return Pass{Name: name, Uses: []Use{{i, CopyTo}}, Steps: []Step{{Record: func(c *Commands) { c.makeMipmaps(i) }}}}
}

// makeMipmaps halves an image's first level, just copied to, into all the others.
func (c *Commands) makeMipmaps(i *Image) {
	corners := func(size image.Point) [2]vk.Offset3D { return offsets(image.Rectangle{Max: size}) }
	for level := range max(i.Levels, 1) {
		if level > 0 {
			c.imageBlit[0] = vk.ImageBlit{
				SrcSubresource: i.layers(vk.ImageAspectColorBit, level-1), SrcOffsets: corners(i.levelSize(level - 1)),
				DstSubresource: i.layers(vk.ImageAspectColorBit, level), DstOffsets: corners(i.levelSize(level)),
			}
			vk.CmdBlitImage(c.handle, i.handle, CopyFrom.layout, i.handle, CopyTo.layout, c.imageBlit[:], vk.FilterLinear)
		}
		c.barriers.image(i, CopyTo, CopyFrom, uint32(level), 1)
		c.barriers.flush(c.handle)
	}
	i.history.layout = CopyFrom.layout
}
