// Package native shows Dear ImGui's memory as Go slices.
package native

// #include <stdint.h>
// static void *at(uintptr_t address) { return (void *)address; }
import "C"

import (
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Vertex is an ImDrawVert.
type Vertex struct {
	Position, UV imgui.Vec2
	Colour       uint32
}

// Geometry is a list's vertices and indices. They hold until the next frame begins.
func Geometry(list imgui.DrawList) ([]Vertex, []uint16) {
	return view[Vertex](list.GetVertexBuffer()), view[uint16](list.GetIndexBuffer())
}

// Texels are a texture's bytes. They hold until the next frame begins.
func Texels(texture *imgui.TextureData) []byte {
	return view[byte](C.at(C.uintptr_t(texture.Pixels())), int(texture.SizeInBytes()))
}

// AddFont gives an atlas its own copy of a TrueType font.
func AddFont(atlas *imgui.FontAtlas, ttf []byte) *imgui.Font {
	address := imgui.MemAlloc(uint64(len(ttf)))
	copy(view[byte](C.at(C.uintptr_t(address)), len(ttf)), ttf)
	return atlas.AddFontFromMemoryTTF(address, int32(len(ttf)))
}

func view[T any](start unsafe.Pointer, bytes int) []T {
	var value T
	return unsafe.Slice((*T)(start), bytes/int(unsafe.Sizeof(value)))
}
