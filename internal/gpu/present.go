package gpu

import "vrrender/internal/vk"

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

// Stretch returns the passes that fill one image with another of any size,
// and leave the source a colour attachment, as a [Target] must be.
func Stretch(name string, from, to *Image) []Pass {
	region := make([]vk.ImageBlit, 1)
	whole := func(i *Image) (vk.ImageSubresourceLayers, [2]vk.Offset3D) {
		return i.layers(vk.ImageAspectColorBit, 0), [2]vk.Offset3D{1: {X: int32(i.Size.X), Y: int32(i.Size.Y), Z: 1}}
	}
	blit := func(c *Commands) {
		region[0].SrcSubresource, region[0].SrcOffsets = whole(from)
		region[0].DstSubresource, region[0].DstOffsets = whole(to)
		vk.CmdBlitImage(c.handle, from.handle, CopyFrom.layout, to.handle, CopyTo.layout, region, vk.FilterLinear)
	}
	return []Pass{
		{Name: name, Uses: []Use{{from, CopyFrom}, {to, CopyTo}}, Steps: []Step{{Record: blit}}},
		{Name: name, Uses: []Use{{from, colourTarget}}},
	}
}
