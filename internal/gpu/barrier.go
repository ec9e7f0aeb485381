package gpu

import "vrrender/internal/native/vk"

// Access is one way of using a resource.
type Access struct {
	stages vk.PipelineStageFlags2
	access vk.AccessFlags2
	layout vk.ImageLayout
}

// The accesses that a pass declares by hand, in [Pass.Uses].
var (
	CopyFrom      = Access{vk.PipelineStage2AllTransferBit, vk.Access2TransferReadBit, vk.ImageLayoutTransferSrcOptimal}
	CopyTo        = Access{vk.PipelineStage2AllTransferBit, vk.Access2TransferWriteBit, vk.ImageLayoutTransferDstOptimal}
	DrawArguments = Access{stages: vk.PipelineStage2DrawIndirectBit, access: vk.Access2IndirectCommandReadBit}
	VertexInput   = Access{stages: vk.PipelineStage2VertexInputBit, access: vk.Access2VertexAttributeReadBit | vk.Access2IndexReadBit}
)

const (
	depthStages = vk.PipelineStage2EarlyFragmentTestsBit | vk.PipelineStage2LateFragmentTestsBit
	writeAccess = vk.Access2ShaderWriteBit | vk.Access2ColorAttachmentWriteBit | vk.Access2DepthStencilAttachmentWriteBit | vk.Access2TransferWriteBit
)

var (
	colourTarget = Access{
		vk.PipelineStage2ColorAttachmentOutputBit, vk.Access2ColorAttachmentReadBit | vk.Access2ColorAttachmentWriteBit,
		vk.ImageLayoutColorAttachmentOptimal,
	}
	depthTarget = Access{
		depthStages, vk.Access2DepthStencilAttachmentReadBit | vk.Access2DepthStencilAttachmentWriteBit,
		vk.ImageLayoutDepthStencilAttachmentOptimal,
	}
	depthTest  = Access{depthStages, vk.Access2DepthStencilAttachmentReadBit, vk.ImageLayoutDepthStencilReadOnlyOptimal}
	rateSource = Access{
		vk.PipelineStage2FragmentShadingRateAttachmentBitKHR, vk.Access2FragmentShadingRateAttachmentReadBitKHR,
		vk.ImageLayoutGeneral, // shaders may read it too
	}
	hostRead     = Access{stages: vk.PipelineStage2HostBit, access: vk.Access2HostReadBit}
	presentation = Access{stages: vk.PipelineStage2AllCommandsBit, layout: vk.ImageLayoutPresentSrcKHR}
)

// history is what the next use of a resource must wait for.
type history struct {
	layout vk.ImageLayout
	// write is the last write or change of layout, and reads is all that has waited for it since.
	write, reads Access
}

// advance records a use, and returns the two sides of the barrier that must come first.
func (h *history) advance(next Access) (before, after Access, needed bool) {
	before = h.write
	before.layout = h.layout
	if next.access&writeAccess != 0 || next.layout != h.layout {
		before.stages |= h.reads.stages
		*h = history{layout: next.layout, write: Access{stages: next.stages, access: next.access & writeAccess}}
		if next.access&writeAccess == 0 {
			h.reads = next
		}
		return before, next, true
	}
	needed = next.stages&^h.reads.stages != 0 || next.access&^h.reads.access != 0
	h.reads = Access{h.reads.stages | next.stages, h.reads.access | next.access, next.layout}
	return before, h.reads, needed && before.stages != 0
}

// Resource is an [Image] or a [Buffer].
type Resource interface {
	prepare(*barriers, Access)
	descriptor(write bool) descriptor
	past() *history
}

// barriers gathers what one pass must wait for into a single command.
type barriers struct {
	info   vk.DependencyInfo
	memory vk.MemoryBarrier2
	images []vk.ImageMemoryBarrier2
}

func (b *Buffer) past() *history { return b.history }
func (i *Image) past() *history  { return i.history }

func (b *Buffer) prepare(pending *barriers, next Access) {
	next.layout = vk.ImageLayoutUndefined
	if before, after, needed := b.history.advance(next); needed {
		pending.allMemory(before, after)
	}
}

func (b *barriers) allMemory(before, after Access) {
	m := &b.memory
	m.SrcStageMask, m.SrcAccessMask = m.SrcStageMask|before.stages, m.SrcAccessMask|before.access
	m.DstStageMask, m.DstAccessMask = m.DstStageMask|after.stages, m.DstAccessMask|after.access
}

func (i *Image) prepare(pending *barriers, next Access) {
	if before, after, needed := i.history.advance(next); needed {
		pending.image(i, before, after, 0, vk.RemainingMipLevels)
		if before == overwritten.write { // an image's barrier covers no writes to another in the same memory
			pending.allMemory(before, after)
		}
	}
}

func (b *barriers) image(i *Image, before, after Access, firstLevel, levels uint32) {
	b.images = append(b.images, vk.ImageMemoryBarrier2{
		SrcStageMask: before.stages, SrcAccessMask: before.access, OldLayout: before.layout,
		DstStageMask: after.stages, DstAccessMask: after.access, NewLayout: after.layout,
		SrcQueueFamilyIndex: vk.QueueFamilyIgnored, DstQueueFamilyIndex: vk.QueueFamilyIgnored,
		Image: i.handle,
		SubresourceRange: vk.ImageSubresourceRange{
			AspectMask: i.part.AspectMask, BaseMipLevel: firstLevel, LevelCount: levels, LayerCount: vk.RemainingArrayLayers,
		},
	})
}

func (b *barriers) flush(commands vk.CommandBuffer) {
	b.info = vk.DependencyInfo{ImageMemoryBarrierCount: vk.Len(b.images), ImageMemoryBarriers: vk.First(b.images)}
	if b.memory.SrcStageMask != 0 {
		b.info.MemoryBarrierCount, b.info.MemoryBarriers = 1, &b.memory
	}
	if b.info.MemoryBarrierCount+b.info.ImageMemoryBarrierCount > 0 {
		vk.CmdPipelineBarrier2(commands, &b.info)
	}
	b.memory, b.images = vk.MemoryBarrier2{}, b.images[:0]
}
