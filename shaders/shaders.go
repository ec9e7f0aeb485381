// Package shaders embeds the compiled form of the GLSL beside it.
//
// Shaders give no binding numbers. A pass binds each resource, and sets each
// specialisation constant, by the name that it has in the GLSL.
//
// layout_gen.go mirrors their structs, and the numbers of include/shared.glsl, so the two languages cannot drift.
package shaders

import "embed"

//go:generate sh compile.sh
//go:generate go run ./mirror

//go:embed spirv
var compiled embed.FS

// Cut names the form of a vertex shader that includes place.glsl, in which it clips at a scene's section.
func Cut(name string) string { return "cut_" + name }

// SPIRV returns the code of a shader, named by its source file. Rated says that its pass has a rate
// image, for which a shader that includes fragment.glsl has a form of its own.
func SPIRV(name string, rated bool) ([]byte, error) {
	if code, err := compiled.ReadFile("spirv/" + name + ".rated.spv"); rated && err == nil {
		return code, nil
	}
	return compiled.ReadFile("spirv/" + name + ".spv")
}
