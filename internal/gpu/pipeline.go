package gpu

import (
	"reflect"

	"vrrender/internal/native/vk"
)

// Pipeline describes a step's shaders and fixed state. Formats, view mask and
// bindings come from its pass.
type Pipeline struct {
	// Shaders are named by their source files: Compute alone, or Vertex and perhaps Fragment.
	Compute, Vertex, Fragment string
	Constants                 Constants

	Vertices []VertexLayout
	// Corners is 2 for lines and 1 for points. Any other number draws triangles.
	Corners int
	// Front faces are counter-clockwise as the viewer sees them, unless Clockwise is set.
	CullBack, Clockwise bool
	Depth               DepthMode
	Stencil             StencilMode
	Blend               BlendMode
	// KeepAlpha writes only red, green and blue.
	KeepAlpha bool
	// SlopeBias pushes a sloping surface back, by its change of depth over this many pixels.
	SlopeBias float32
	// FullRate ignores the pass's rate image.
	FullRate bool
}

// VertexLayout describes one vertex buffer. Attributes take locations in order, across buffers.
type VertexLayout struct {
	Stride     int
	Attributes []Attribute
}

// Attribute is one vertex attribute.
type Attribute struct {
	Format Format
	Offset uint32
}

// AttributeOf finds an attribute's offset from the name of its field in a vertex.
func AttributeOf[Vertex any](name string, format Format) Attribute {
	field, found := reflect.TypeFor[Vertex]().FieldByName(name)
	if !found {
		panic("a vertex has no field " + name)
	}
	return Attribute{format, uint32(field.Offset)}
}

// DepthMode is a depth test, for reversed Z.
type DepthMode uint8

// The depth modes. Those that write come before those that only test.
const (
	IgnoreDepth DepthMode = iota
	WriteNearer
	WriteAsNear
	WriteAlways
	TestNearer
	TestEqual
)

var depthComparisons = [...]vk.CompareOp{
	WriteNearer: vk.CompareOpGreater, WriteAsNear: vk.CompareOpGreaterOrEqual, WriteAlways: vk.CompareOpAlways,
	TestNearer: vk.CompareOpGreaterOrEqual, TestEqual: vk.CompareOpEqual,
}

// StencilMode says how a pipeline meets the visibility mask.
type StencilMode uint8

// The stencil modes. The zero value is the one that a per-eye pass needs.
const (
	SkipHidden StencilMode = iota
	StampHidden
	IgnoreStencil
)

// BlendMode says how a colour and its alpha join the one already there.
type BlendMode uint8

// The blend modes.
const (
	Overwrite BlendMode = iota
	Add
	// Dim lets through one minus alpha of it.
	Dim
	// Over lays a colour that is premultiplied by its alpha on top.
	Over
	// Multiply tints it.
	Multiply
	// Screen multiplies the complements of the colours, and keeps the greater alpha.
	Screen
)
