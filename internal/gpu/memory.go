package gpu

import (
	"errors"
	"fmt"
	"unsafe"

	"vrrender/internal/native/vk"
)

// Place says where a resource's memory is.
type Place uint8

// The places.
const (
	OnDevice Place = iota
	// OnHost memory is mapped, and quick for the CPU to read as well as write.
	OnHost
)

// Drivers allow few allocations, so small resources share blocks, each an eighth
// of what the scope has so far, up to this size. Nothing is freed before the scope is.
const largestSharedBlock = 64 << 20

type block struct {
	memory     vk.DeviceMemory
	memoryType uint32
	size, used uint64
	mapped     []byte
}

func (d *Device) memoryType(allowed uint32, place Place) (uint32, error) {
	const mappable = vk.MemoryPropertyHostVisibleBit | vk.MemoryPropertyHostCoherentBit
	choices := []vk.MemoryPropertyFlags{vk.MemoryPropertyDeviceLocalBit, 0}
	if place == OnHost {
		choices = []vk.MemoryPropertyFlags{mappable | vk.MemoryPropertyHostCachedBit, mappable}
	}
	for _, wanted := range choices {
		for n := range d.memory.MemoryTypeCount {
			if allowed&(1<<n) != 0 && d.memory.MemoryTypes[n].PropertyFlags&wanted == wanted {
				return n, nil
			}
		}
	}
	return 0, errors.New("the device has no suitable memory")
}

// allocate returns room for a resource, or nil after a failure.
func (s *Scope) allocate(name string, needs vk.MemoryRequirements, place Place) (b *block, offset uint64) {
	memoryType, err := s.Device.memoryType(needs.MemoryTypeBits, place)
	if s.fail(name, err) {
		return nil, 0
	}
	// Buffers and images share blocks, so all keep the distance that they need from each other.
	alignment := max(uint64(needs.Alignment), uint64(s.Device.Limits.BufferImageGranularity))
	size, held := uint64(needs.Size), uint64(0)
	for _, b := range s.blocks {
		if b.memoryType != memoryType || (b.mapped != nil) != (place == OnHost) {
			continue
		}
		held += b.size
		if offset = (b.used + alignment - 1) / alignment * alignment; offset+size <= b.size {
			b.used = offset + size
			return b, offset
		}
	}

	b = &block{memoryType: memoryType, size: max(size, 1<<16), used: size}
	if size < largestSharedBlock/4 {
		b.size = max(b.size, min(held/8, largestSharedBlock)/size*size) // for more of its like, with nothing left over
	}
	s.fail(name, s.Device.checkRoom(b))
	b.memory = create(s, fmt.Sprintf("%d MB of memory for %s", b.size>>20, name), vk.ObjectTypeDeviceMemory,
		s.Device.allocation(b.size, memoryType), vk.AllocateMemory, vk.FreeMemory)
	if s.err != nil {
		return nil, 0
	}
	if place == OnHost {
		address, err := vk.MapMemory(s.Device.Handle, b.memory, 0, vk.WholeSize, 0)
		if s.fail(name, err) {
			return nil, 0
		}
		b.mapped = unsafe.Slice((*byte)(address), b.size)
	}
	s.blocks = append(s.blocks, b)
	s.account(b)
	return b, 0
}
