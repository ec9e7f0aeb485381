package gpu

import (
	"hash/maphash"
	"image"

	"vrrender/internal/native/vk"
	"vrrender/shaders"
)

// Commands records into a command buffer. Recording allocates nothing: the
// structs that Vulkan is handed live here.
type Commands struct {
	device     *Device
	pool       vk.CommandPool
	handle     vk.CommandBuffer
	finishesAt uint64
	digest     maphash.Hash

	barriers      barriers
	waitInfo      vk.SemaphoreWaitInfo
	beginInfo     vk.CommandBufferBeginInfo
	vertexBuffers [4]vk.Buffer
	zeroOffsets   [4]vk.DeviceSize
	bufferCopy    [1]vk.BufferCopy
	imageToImage  [1]vk.ImageCopy
	imageCopy     [1]vk.BufferImageCopy
	imageBlit     [1]vk.ImageBlit
	scissor       [1]vk.Rect2D
	viewport      [1]vk.Viewport
}

func (s *Scope) commands(name string) *Commands {
	const imagesOfAPass = 32 // room for their barriers, so that a frame which is the first to record here allocates nothing
	c := &Commands{device: s.Device, barriers: barriers{images: make([]vk.ImageMemoryBarrier2, 0, imagesOfAPass)}}
	c.pool = create(s, name, vk.ObjectTypeCommandPool,
		&vk.CommandPoolCreateInfo{QueueFamilyIndex: s.Device.QueueFamily}, vk.CreateCommandPool, vk.DestroyCommandPool)
	if s.err != nil {
		return c
	}
	handles, err := vk.AllocateCommandBuffers(s.Device.Handle, &vk.CommandBufferAllocateInfo{CommandPool: c.pool, CommandBufferCount: 1})
	if !s.fail(name, err) {
		c.handle = handles[0]
		s.label(name, vk.ObjectTypeCommandBuffer, uint64(c.handle))
	}
	return c
}

// wait returns when the GPU has finished with what was last recorded here.
func (c *Commands) wait() error {
	_, err := c.device.wait(&c.waitInfo, &c.finishesAt, Forever)
	return err
}

func (c *Commands) begin() error {
	if err := vk.ResetCommandPool(c.device.Handle, c.pool, 0); err != nil {
		return err
	}
	return vk.BeginCommandBuffer(c.handle, &c.beginInfo)
}

func (c *Commands) end() error {
	c.barriers.flush(c.handle)
	return vk.EndCommandBuffer(c.handle)
}

func (c *Commands) runAndWait(record func()) error {
	if err := c.run(record); err != nil {
		return err
	}
	return c.wait()
}

func (c *Commands) run(record func()) error {
	if err := c.begin(); err != nil {
		return err
	}
	record()
	if err := c.end(); err != nil {
		return err
	}
	return c.device.submit(c, Handoff{})
}

// use makes a resource ready for the next command.
func (c *Commands) use(r Resource, access Access) {
	r.prepare(&c.barriers, access)
	c.barriers.flush(c.handle)
}

// BindVertices binds one buffer for each of the pipeline's vertex layouts.
func (c *Commands) BindVertices(buffers ...*Buffer) {
	for n, b := range buffers {
		c.vertexBuffers[n] = b.handle
		note(c, b.handle)
	}
	vk.CmdBindVertexBuffers(c.handle, 0, c.vertexBuffers[:len(buffers)], c.zeroOffsets[:len(buffers)])
}

// BindIndices binds a buffer of 32-bit indices.
func (c *Commands) BindIndices(b *Buffer) {
	note(c, b.handle)
	vk.CmdBindIndexBuffer(c.handle, b.handle, 0, vk.IndexTypeUint32)
}

// Draw draws unindexed triangles.
func (c *Commands) Draw(vertices, instances int) {
	note(c, [...]int{vertices, instances})
	vk.CmdDraw(c.handle, uint32(vertices), uint32(instances), 0, 0)
}

// DrawInto draws unindexed triangles into a viewport that holds for the rest of the pass.
func (c *Commands) DrawInto(part image.Rectangle, vertices int) {
	c.setViewport(part)
	c.Draw(vertices, 1)
}

// setViewport sets the scissor to match.
func (c *Commands) setViewport(part image.Rectangle) {
	c.viewport[0] = vk.Viewport{X: float32(part.Min.X), Y: float32(part.Min.Y), Width: float32(part.Dx()), Height: float32(part.Dy()), MaxDepth: 1}
	vk.CmdSetViewport(c.handle, 0, c.viewport[:])
	c.Clip(part)
}

// DrawInstance draws one instance of unindexed triangles.
func (c *Commands) DrawInstance(vertices, instance int) {
	note(c, [...]int{vertices, instance})
	vk.CmdDraw(c.handle, uint32(vertices), 1, 0, uint32(instance))
}

// Clip keeps the rest of the pass within a rectangle.
func (c *Commands) Clip(clip image.Rectangle) {
	c.scissor[0] = vk.Rect2D{Offset: vk.Offset2D{X: int32(clip.Min.X), Y: int32(clip.Min.Y)}, Extent: extent2D(clip.Size())}
	note(c, clip)
	vk.CmdSetScissor(c.handle, 0, c.scissor[:])
}

// DrawClipped draws a run of indices, within a rectangle that holds for the rest of the pass.
func (c *Commands) DrawClipped(first, count int, clip image.Rectangle) {
	c.Clip(clip)
	note(c, [...]int{first, count})
	vk.CmdDrawIndexed(c.handle, uint32(count), 1, uint32(first), 0, 0)
}

// DrawIndirect runs at most room draws from a buffer of [shaders.Draw].
// How many is the word at an index of counts.
func (c *Commands) DrawIndirect(draws *Buffer, first, room int, counts *Buffer, index int) {
	size := SizeOf[shaders.Draw](1)
	note(c, [...]vk.Buffer{draws.handle, counts.handle})
	note(c, [...]int{first, room, index})
	vk.CmdDrawIndexedIndirectCount(c.handle, draws.handle, vk.DeviceSize(first*size), counts.handle, vk.DeviceSize(4*index), uint32(room), uint32(size))
}

func (c *Commands) zero(b *Buffer, size int) {
	note(c, b.handle)
	note(c, size)
	vk.CmdFillBuffer(c.handle, b.handle, 0, vk.DeviceSize(size), 0)
}

// Dispatch runs workgroups of a compute shader.
func (c *Commands) Dispatch(x, y, z int) {
	note(c, [...]int{x, y, z})
	vk.CmdDispatch(c.handle, uint32(x), uint32(y), uint32(z))
}

// DispatchIndirect runs as many as the first three words of a buffer say.
func (c *Commands) DispatchIndirect(counts *Buffer) {
	note(c, counts.handle)
	vk.CmdDispatchIndirect(c.handle, counts.handle, 0)
}

// CopyBuffer copies the first bytes of one buffer to an offset in another.
func (c *Commands) CopyBuffer(from, to *Buffer, offset, size int) {
	c.bufferCopy[0] = vk.BufferCopy{DstOffset: vk.DeviceSize(offset), Size: vk.DeviceSize(size)}
	note(c, [...]vk.Buffer{from.handle, to.handle})
	note(c, c.bufferCopy)
	vk.CmdCopyBuffer(c.handle, from.handle, to.handle, c.bufferCopy[:])
}

func (c *Commands) copyImage(from, to *Image) {
	c.imageToImage[0] = vk.ImageCopy{
		SrcSubresource: from.layers(from.part.AspectMask, 0), DstSubresource: to.layers(to.part.AspectMask, 0), Extent: extent3D(from.Size),
	}
	note(c, [...]vk.Image{from.handle, to.handle})
	note(c, c.imageToImage)
	vk.CmdCopyImage(c.handle, from.handle, CopyFrom.layout, to.handle, CopyTo.layout, c.imageToImage[:])
}

// CopyToImage fills the top left of every layer of an image from tightly packed texels.
func (c *Commands) CopyToImage(from *Buffer, to *Image, size image.Point) {
	c.imageCopy[0] = vk.BufferImageCopy{ImageSubresource: to.layers(to.texelAspect(), 0), ImageExtent: extent3D(size)}
	c.noteImageCopy(from, to)
	vk.CmdCopyBufferToImage(c.handle, from.handle, to.handle, CopyTo.layout, c.imageCopy[:])
}

func (c *Commands) copyFromImage(from *Image, aspect vk.ImageAspectFlags, to *Buffer) {
	c.imageCopy[0] = vk.BufferImageCopy{ImageSubresource: from.layers(aspect, 0), ImageExtent: extent3D(from.Size)}
	c.noteImageCopy(to, from)
	vk.CmdCopyImageToBuffer(c.handle, from.handle, CopyFrom.layout, to.handle, c.imageCopy[:])
}

func (c *Commands) noteImageCopy(b *Buffer, i *Image) {
	note(c, b.handle)
	note(c, i.handle)
	note(c, c.imageCopy)
}
