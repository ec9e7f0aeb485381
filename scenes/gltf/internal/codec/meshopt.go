package codec

import (
	"bytes"
	_ "embed" // for the library
	"fmt"
	"slices"

	"vrrender/scenes/internal/sandbox"
)

//go:embed wasm/meshopt.wasm
var meshoptBinary []byte

var meshopt = sandbox.NewLibrary(meshoptBinary, sandbox.Exports{Initialise: "__wasm_call_ctors", Allocate: "sbrk"}, nil)

// meshoptStep is a mode or a filter.
type meshoptStep struct {
	function string
	// strides are those that it takes. Nil stands for any multiple of 4 up to 256.
	strides []int
}

var meshoptModes = map[string]meshoptStep{
	"ATTRIBUTES": {"meshopt_decodeVertexBuffer", nil},
	"TRIANGLES":  {"meshopt_decodeIndexBuffer", []int{2, 4}},
	"INDICES":    {"meshopt_decodeIndexSequence", []int{2, 4}},
}

var meshoptFilters = map[string]meshoptStep{
	"OCTAHEDRAL":  {"meshopt_decodeFilterOct", []int{4, 8}},
	"QUATERNION":  {"meshopt_decodeFilterQuat", []int{8}},
	"EXPONENTIAL": {"meshopt_decodeFilterExp", nil},
	"COLOR":       {"meshopt_decodeFilterColor", []int{4, 8}},
}

func findStep(kind string, steps map[string]meshoptStep, name string, stride int) (function string, err error) {
	step, known := steps[name]
	if !known {
		return "", fmt.Errorf("%s %q is unknown", kind, name)
	}
	anyWords := step.strides == nil && stride > 0 && stride <= 256 && stride%4 == 0
	if !anyWords && !slices.Contains(step.strides, stride) {
		return "", fmt.Errorf("%s %s does not take a byteStride of %d", kind, name, stride)
	}
	return step.function, nil
}

// Meshopt decodes count elements of stride bytes. The mode and the filter have their names in glTF.
func Meshopt(stream []byte, count, stride int, mode, filter string) (data []byte, err error) {
	decode, err := findStep("mode", meshoptModes, mode, stride)
	if err != nil {
		return nil, err
	}
	if mode == "TRIANGLES" && count%3 != 0 {
		return nil, fmt.Errorf("%d indices are not whole triangles", count)
	}
	var unfilter string
	if filter != "NONE" {
		if mode != "ATTRIBUTES" {
			return nil, fmt.Errorf("mode %s takes no filter", mode)
		}
		if unfilter, err = findStep("filter", meshoptFilters, filter, stride); err != nil {
			return nil, err
		}
	}
	padded := (count + 3) &^ 3 // the filters take four elements at a time
	err = meshopt.Run(len(stream)+padded*stride, func(s *sandbox.Sandbox) {
		output := s.Allocate(padded * stride)
		s.Require(s.Call(decode, output, count, stride, s.Put(stream), len(stream)) == 0, sandbox.ErrDamaged)
		if unfilter != "" {
			s.Call(unfilter, output, padded, stride)
		}
		data = bytes.Clone(s.Bytes(output, count*stride))
	})
	return data, err
}
