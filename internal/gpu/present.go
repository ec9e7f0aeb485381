package gpu

import (
	"image"

	"vrrender/internal/vk"
)

// WaitQueue is [Device.WaitIdle] that also covers what others have queued: presents, and a runtime's work.
func (d *Device) WaitQueue() error {
	// The long wait comes first, as the one that covers the rest needs the lock.
	if err := d.WaitIdle(); err != nil {
		return err
	}
	d.QueueLock.Lock()
	defer d.QueueLock.Unlock()
	return vk.QueueWaitIdle(d.Queue)
}

// Stretch returns the passes that fill one image with the top left part of another,
// and leave the source a colour attachment, as a [Target] must be. The part is read
// when they are recorded, and is either the whole or at least a third of the result's size.
func Stretch(name string, from *Image, part *image.Point, to *Image) []Pass {
	blit := func(filter vk.Filter, of func(size image.Point) image.Rectangle) Pass {
		region := make([]vk.ImageBlit, 1)
		return Pass{Name: name, Uses: []Use{{from, CopyFrom}, {to, CopyTo}}, Steps: []Step{{Record: func(c *Commands) {
			region[0] = vk.ImageBlit{
				SrcSubresource: from.layers(vk.ImageAspectColorBit, 0), SrcOffsets: offsets(of(*part)),
				DstSubresource: to.layers(vk.ImageAspectColorBit, 0), DstOffsets: offsets(of(to.Size)),
			}
			vk.CmdBlitImage(c.handle, from.handle, CopyFrom.layout, to.handle, CopyTo.layout, region, filter)
		}}}}
	}
	whole := blit(vk.FilterLinear, func(size image.Point) image.Rectangle { return image.Rectangle{Max: size} })
	// A blit's filter stops at the image's edge, not the part's, so the last column and row are done again without it.
	column := blit(vk.FilterNearest, func(size image.Point) image.Rectangle { return image.Rect(size.X-1, 0, size.X, size.Y) })
	row := blit(vk.FilterNearest, func(size image.Point) image.Rectangle { return image.Rect(0, size.Y-1, size.X, size.Y) })
	column.When = func() bool { return *part != from.Size }
	row.When = column.When
	return []Pass{whole, column, row, {Name: name, Uses: []Use{{from, colourTarget}}}}
}

func offsets(r image.Rectangle) [2]vk.Offset3D {
	return [2]vk.Offset3D{{X: int32(r.Min.X), Y: int32(r.Min.Y)}, {X: int32(r.Max.X), Y: int32(r.Max.Y), Z: 1}}
}
