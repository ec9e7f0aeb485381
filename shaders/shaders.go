// Package shaders embeds the compiled form of the GLSL beside it.
//
// Shaders give no binding numbers. A pass binds each resource, and sets each
// specialisation constant, by the name that it has in the GLSL.
package shaders

import "embed"

//go:generate sh compile.sh

//go:embed spirv
var compiled embed.FS

// SPIRV returns the code of a shader, named by its source file.
func SPIRV(name string) ([]byte, error) {
	return compiled.ReadFile("spirv/" + name + ".spv")
}
