package shaders

import (
	"bytes"
	_ "embed"
	"fmt"
	"regexp"
	"slices"

	"vrrender/shaders/glsl"
	"vrrender/shaders/spv"
)

const sharedPath = "include/shared.glsl"

//go:embed include/shared.glsl
var shared []byte

// Edited returns the shaders of a build, unless they disagree with the Go that mirrors them. That could hang the GPU.
func Edited(build glsl.Build) (Set, error) {
	const advice = "the program has its own copy, so it must be built again for this edit"
	if text, found := build.Sources[sharedPath]; found && !slices.EqualFunc(numbers(text), numbers(shared), bytes.Equal) {
		return nil, fmt.Errorf("%s has other numbers: %s", sharedPath, advice)
	}
	for form, code := range build.Code {
		builtIn := Set(nil).form(form)
		if builtIn == nil {
			continue
		}
		known := layouts(builtIn)
		for name, offsets := range layouts(code) {
			if want, found := known[name]; found && !slices.Equal(offsets, want) {
				return nil, fmt.Errorf("%s lays out %s in another way: %s", form, name, advice)
			}
		}
	}
	return build.Code, nil
}

func numbers(text []byte) [][]byte { return regexp.MustCompile(`(?m)^const [^;]*;`).FindAll(text, -1) }

// layouts has the offsets of the members of each struct that is in a buffer.
func layouts(code []byte) map[string][]uint32 {
	names, offsets := map[uint32]string{}, map[string][]uint32{}
	owners := map[string]uint32{} // a struct has a type for each kind of buffer that it is in
	for op, operands := range spv.Instructions(spv.Words(code)) {
		switch {
		case op == spv.Name:
			names[operands[0]] = spv.String(operands[1:])
		case op == spv.MemberDecorate && operands[2] == spv.Offset:
			if name := names[operands[0]]; owners[name] == 0 || owners[name] == operands[0] {
				owners[name], offsets[name] = operands[0], append(offsets[name], operands[3])
			}
		}
	}
	return offsets
}
