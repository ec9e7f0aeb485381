package gpu

import (
	"fmt"
	"slices"

	"vrrender/internal/native/vk"
	"vrrender/shaders"
	"vrrender/shaders/spv"
)

// Constants maps the name of a specialisation constant in GLSL to its value.
// A pipeline with one that none of its shaders declares is refused.
type Constants map[string]int

// With returns both sets of constants.
func (c Constants) With(more Constants) Constants { return union(c, more) }

// Flag is a boolean as a constant's value.
func Flag(on bool) int { return int(bool32(on)) }

// linkedShader is SPIR-V fitted to a pass.
type linkedShader struct {
	code      []uint32
	constants []vk.SpecializationMapEntry
	values    []uint32
	// taken names the constants that the shader declares.
	taken []string
}

// link gives each of a shader's resources its place among the bindings, and each
// constant its value, by name. It fails if the shader uses something undeclared,
// which is what keeps a pass's declaration, and so its barriers, true.
func link(from shaders.Set, name string, rated bool, bindings []binding, constants Constants) (linkedShader, error) {
	compiled, err := from.SPIRV(name, rated)
	if err != nil {
		return linkedShader{}, err
	}
	shader := linkedShader{code: spv.Words(compiled)}
	names, sets := map[uint32]string{}, map[uint32]uint32{}
	var byAddress []uint32
	for op, operands := range spv.Instructions(shader.code) {
		switch {
		case op == spv.Name:
			names[operands[0]] = spv.String(operands[1:])
		case op != spv.Decorate:
		case operands[1] == spv.DescriptorSet: // glslc writes it before the binding
			sets[operands[0]] = operands[2]
		case operands[1] == spv.Binding && sets[operands[0]] == 0:
			n := slices.IndexFunc(bindings, func(b binding) bool { return b.name == names[operands[0]] })
			if n < 0 {
				return shader, fmt.Errorf("%s uses %q, which the pass does not declare", name, names[operands[0]])
			}
			if operands[2] = uint32(n); bindings[n].byAddress() {
				byAddress = append(byAddress, operands[0])
			}
		case operands[1] == spv.SpecID:
			if value, ok := constants[names[operands[0]]]; ok {
				shader.constants = append(shader.constants, vk.SpecializationMapEntry{ConstantID: operands[2], Offset: 4 * vk.Len(shader.values), Size: 4})
				shader.values = append(shader.values, uint32(value))
				shader.taken = append(shader.taken, names[operands[0]])
			}
		}
	}
	if len(byAddress) > 0 {
		shader.code = spv.ByAddress(shader.code, byAddress)
	}
	return shader, nil
}
