// Compile turns the shaders of the working folder into spirv/, which changes only if all of them compile.
package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"vrrender/shaders/glsl"
)

func main() {
	if err := run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	build, err := glsl.Folder{Path: "."}.Compile(ctx, glsl.Build{})
	if err != nil {
		return err
	}
	if err := os.RemoveAll("spirv"); err != nil {
		return err
	}
	if err := os.Mkdir("spirv", 0o755); err != nil {
		return err
	}
	for name, code := range build.Code {
		if err := os.WriteFile(filepath.Join("spirv", name), code, 0o644); err != nil {
			return err
		}
	}
	return nil
}
