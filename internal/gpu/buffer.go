package gpu

import (
	"fmt"
	"unsafe"

	"vrrender/internal/native/vk"
)

// Buffer is a Vulkan buffer.
type Buffer struct {
	// Bytes is the content of a buffer that is on the host.
	Bytes []byte

	handle  vk.Buffer
	size    int
	uniform bool
	history *history
	// reference is bound in its place, if it is beyond the range that a descriptor can have.
	reference *Buffer
}

// Buffer creates a buffer. Every buffer can be copied to and from.
func (s *Scope) Buffer(name string, size int, usage BufferUsage, place Place) *Buffer {
	b := &Buffer{history: &history{}, size: max(size, 16), uniform: usage&UniformBuffer != 0} // Vulkan has no empty buffer
	if b.uniform {                                                                            // a block ends on a whole vector
		b.size = (b.size + 15) &^ 15
	}
	if limit := s.Device.largestBuffer(usage); size > limit {
		s.fail(name, fmt.Errorf("needs %d MB, and the device's largest buffer is %d MB", size>>20, limit>>20))
	}
	byAddress := usage&StorageBuffer != 0 && size > int(s.Device.Limits.MaxStorageBufferRange)
	if byAddress {
		usage |= BufferUsage(vk.BufferUsageShaderDeviceAddressBit)
	}
	b.handle = create(s, name, vk.ObjectTypeBuffer, &vk.BufferCreateInfo{
		Size:  vk.DeviceSize(b.size),
		Usage: vk.BufferUsageFlags(usage) | vk.BufferUsageTransferSrcBit | vk.BufferUsageTransferDstBit,
	}, vk.CreateBuffer, vk.DestroyBuffer)
	if s.err != nil {
		return b
	}
	var needs vk.MemoryRequirements
	vk.GetBufferMemoryRequirements(s.Device.Handle, b.handle, &needs)
	if block, offset := s.allocate(name, needs, place); block != nil {
		s.fail(name, vk.BindBufferMemory(s.Device.Handle, b.handle, block.memory, vk.DeviceSize(offset)))
		if place == OnHost {
			b.Bytes = block.mapped[offset:][:size:size]
		}
	}
	if byAddress {
		b.reference = s.referenceTo(b)
	}
	return b
}

// Views returns two ways to read a buffer that has both usages: all of it as storage, and up to so many of its first bytes as uniforms.
func (b *Buffer) Views(uniformBytes int) (storage, uniforms *Buffer) {
	storage, uniforms = new(*b), new(*b)
	storage.uniform, uniforms.size = false, min(b.size, uniformBytes)
	return storage, uniforms
}

// SizeOf is the size in bytes of count values.
func SizeOf[T any](count int) int {
	var value T
	return count * int(unsafe.Sizeof(value))
}

// As views bytes as values of a type that holds no pointers.
func As[T any](bytes []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(bytes))), len(bytes)/SizeOf[T](1))
}

// BytesOf views values as bytes.
func BytesOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), SizeOf[T](len(values)))
}
