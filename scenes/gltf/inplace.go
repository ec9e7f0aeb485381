package gltf

import "unsafe"

func sizeOf[T uint32 | vector]() int { return int(unsafe.Sizeof(*new(T))) }

// packedAs returns the very memory of some elements, if they lie as a slice's would. Every target is little-endian, as glTF is.
func packedAs[T uint32 | vector](e elements, size int) (values []T, ok bool) {
	start := unsafe.Pointer(unsafe.SliceData(e.data))
	if size != sizeOf[T]() || e.stride != size || uintptr(start)%unsafe.Alignof(*new(T)) != 0 {
		return nil, false
	}
	return unsafe.Slice((*T)(start), len(e.data)/size), true
}

// numbersOf is the same memory, number by number.
func numbersOf[V vector](vectors []V) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(vectors))), len(vectors)*len(*new(V)))
}

// alone is a number as a slice of one.
func alone(number *float32) []float32 { return unsafe.Slice(number, 1) }
