package gpu

import (
	"math"

	"vrrender/internal/native/vk"
	"vrrender/shaders/spv"
)

// A device whose storage buffers have this range does without addresses: its allocations are little larger.
const ampleRange = 1 << 31

func (a *Adapter) hasAddresses() bool { return a.enabled.addresses.BufferDeviceAddress == vk.True }

func (a *Adapter) largestBuffer(usage BufferUsage) int {
	limit := int(min(a.more.memory.MaxMemoryAllocationSize, math.MaxInt64))
	if usage&StorageBuffer != 0 && !a.hasAddresses() {
		return min(limit, int(a.Limits.MaxStorageBufferRange))
	}
	return limit
}

// allocation describes a block of memory, in which any buffer may need an address.
func (a *Adapter) allocation(size uint64, memoryType uint32) *vk.MemoryAllocateInfo {
	info := &vk.MemoryAllocateInfo{AllocationSize: vk.DeviceSize(size), MemoryTypeIndex: memoryType}
	if a.hasAddresses() {
		info.Extend(&vk.MemoryAllocateFlagsInfo{Flags: vk.MemoryAllocateDeviceAddressBit})
	}
	return info
}

func (s *Scope) referenceTo(b *Buffer) *Buffer {
	reference := s.Buffer("address of a large buffer", SizeOf[spv.Reference](1), StorageBuffer, OnHost)
	if s.err == nil {
		address := vk.GetBufferDeviceAddress(s.Device.Handle, &vk.BufferDeviceAddressInfo{Buffer: b.handle})
		As[spv.Reference](reference.Bytes)[0] = spv.Reference{Address: uint64(address), Words: uint32(b.size / 4)}
	}
	return reference
}

func (b binding) byAddress() bool {
	buffer, isBuffer := b.resource.(*Buffer)
	return isBuffer && buffer.reference != nil && b.resource.descriptor(b.write).kind == vk.DescriptorTypeStorageBuffer
}
