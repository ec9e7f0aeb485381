package codec

import (
	"bytes"
	"context"
	_ "embed" // for the library
	"fmt"

	"github.com/tetratelabs/wazero/api"

	"vrrender/scenes/internal/sandbox"
)

//go:embed wasm/draco.wasm
var dracoBinary []byte

// Google's build shortens its names. These are from draco_decoder_gltf_nodejs.js
// of the version that scripts/build-codecs names, and change with it.
const (
	dracoResizeHeap = "b" // the one import that is not an abort

	dracoInitialise    = "e"
	dracoMalloc        = "i"
	dracoNumComponents = "x"
	dracoNewMesh       = "R"
	dracoNumFaces      = "S"
	dracoNumPoints     = "U"
	dracoStatusOK      = "Z"
	dracoNewDecoder    = "La"

	dracoDecodeArrayToMesh                 = "Na"
	dracoGetAttributeByUniqueID            = "Sa"
	dracoGetTrianglesUInt32Array           = "Ya"
	dracoGetAttributeDataArrayForAllPoints = "gb"
)

// dracoRoomPerByte allows for a triangle in less than a byte, which takes some 200 to decode.
const dracoRoomPerByte = 1024

var draco = sandbox.NewLibrary(dracoBinary, sandbox.Exports{Initialise: dracoInitialise, Allocate: dracoMalloc}, sandbox.HostFunctions{dracoResizeHeap: resizeHeap})

// resizeHeap is Emscripten's request for memory of a given size, which is answered with a boolean.
func resizeHeap(_ context.Context, module api.Module, stack []uint64) {
	missing := api.DecodeU32(stack[0]) - module.Memory().Size()
	stack[0] = 0
	if _, grown := module.Memory().Grow(missing/sandbox.PageSize + 1); grown {
		stack[0] = 1
	}
}

// DracoType is a kind of number, with its value in draco::DataType.
type DracoType int

// The types that glTF has.
const (
	Int8    DracoType = 1
	Uint8   DracoType = 2
	Int16   DracoType = 3
	Uint16  DracoType = 4
	Uint32  DracoType = 6
	Float32 DracoType = 9
)

var dracoSizes = map[DracoType]int{Int8: 1, Uint8: 1, Int16: 2, Uint16: 2, Uint32: 4, Float32: 4}

// DracoAttribute asks for one attribute of a stream.
type DracoAttribute struct {
	ID         int
	Type       DracoType
	Components int
}

// DracoMesh is a decoded stream. Its indices are not yet checked against its vertices.
type DracoMesh struct {
	VertexCount, IndexCount int
	// Indices is a list of triangles, in little-endian 32-bit numbers.
	Indices []byte
	// Attributes are in the order in which they were asked for.
	Attributes []DracoValues
}

// DracoValues is an attribute's packed elements, or why the stream has none like those asked for.
type DracoValues struct {
	Data []byte
	Err  error
}

// Draco decodes a mesh. It asks spend before it takes memory for each part of the result.
func Draco(stream []byte, attributes []DracoAttribute, spend func(bytes int) error) (result DracoMesh, err error) {
	err = draco.Run(3*sandbox.WorkingMemory+len(stream)*dracoRoomPerByte, func(s *sandbox.Sandbox) {
		decoder, mesh := s.Call(dracoNewDecoder), s.Call(dracoNewMesh)
		status := s.Call(dracoDecodeArrayToMesh, decoder, s.Put(stream), len(stream), mesh)
		s.Require(s.Call(dracoStatusOK, status) != 0, sandbox.ErrDamaged)

		// fetch calls a function whose last arguments are the size and the address of its output.
		fetch := func(size int, function string, arguments ...int) []byte {
			refusal := spend(size)
			s.Require(refusal == nil, refusal)
			output := s.Allocate(size)
			s.Require(s.Call(function, append(arguments, size, output)...) != 0, sandbox.ErrDamaged)
			return bytes.Clone(s.Bytes(output, size))
		}
		result.VertexCount, result.IndexCount = s.Call(dracoNumPoints, mesh), 3*s.Call(dracoNumFaces, mesh)
		result.Indices = fetch(result.IndexCount*dracoSizes[Uint32], dracoGetTrianglesUInt32Array, decoder, mesh)
		for _, wanted := range attributes {
			var values DracoValues
			if attribute := s.Call(dracoGetAttributeByUniqueID, decoder, mesh, wanted.ID); attribute == 0 {
				values.Err = fmt.Errorf("the stream has no attribute %d", wanted.ID)
			} else if components := s.Call(dracoNumComponents, attribute); components != wanted.Components {
				values.Err = fmt.Errorf("attribute %d has %d components instead of %d", wanted.ID, components, wanted.Components)
			} else {
				values.Data = fetch(result.VertexCount*components*dracoSizes[wanted.Type],
					dracoGetAttributeDataArrayForAllPoints, decoder, mesh, attribute, int(wanted.Type))
			}
			result.Attributes = append(result.Attributes, values)
		}
	})
	return result, err
}
