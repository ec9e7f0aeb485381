// Package shaders embeds the compiled form of the GLSL beside it.
//
// Shaders give no binding numbers. A pass binds each resource, and sets each
// specialisation constant, by the name that it has in the GLSL.
//
// layout_gen.go mirrors their structs, and the numbers of include/shared.glsl, so the two languages cannot drift.
package shaders

import (
	"embed"
	"fmt"
	"hash/crc64"

	"vrrender/shaders/glsl"
)

//go:generate go run ./compile
//go:generate go run ./mirror

//go:embed spirv
var compiled embed.FS

// Cut names the form of a vertex shader that includes place.glsl, in which it clips at a scene's section.
func Cut(name string) string { return glsl.Cut(name) }

// Set is SPIR-V that stands in for the built-in shaders of the same names. A nil one has only those. It is never changed.
type Set map[string][]byte

// SPIRV returns the code of a shader, named by its source file. Rated says that its pass has a rate
// image, for which a shader that includes fragment.glsl has a form of its own.
func (s Set) SPIRV(name string, rated bool) ([]byte, error) {
	if s[glsl.Plain(name)] == nil {
		s = nil
	}
	if code := s.form(glsl.Rated(name)); rated && code != nil {
		return code, nil
	}
	if code := s.form(glsl.Plain(name)); code != nil {
		return code, nil
	}
	return nil, fmt.Errorf("there is no shader %s", name)
}

func (s Set) form(file string) []byte {
	if s != nil {
		return s[file]
	}
	code, _ := compiled.ReadFile("spirv/" + file) // most shaders lack some form
	return code
}

// Version differs between edits of some shaders, and is zero for the built-in ones.
func (s Set) Version(names ...string) (sum uint64) {
	for _, name := range names {
		for _, form := range []string{glsl.Plain(name), glsl.Rated(name)} {
			sum = crc64.Update(sum, crc64.MakeTable(crc64.ECMA), s[form])
		}
	}
	return sum
}
