package glsl

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// compile goes through a file, since on Windows a tool's standard streams may be in text mode.
func (f Folder) compile(ctx context.Context, file string, flags []string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "vrrender-shader")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	if f.Debug {
		flags = append(flags, "-g")
	}
	// Names must survive, since passes bind by them: only dead code and unused resources go, and the driver optimises.
	output := filepath.Join(scratch, "shader.spv")
	flags = append(flags, "--target-env=vulkan1.2", "-Werror", "-fauto-bind-uniforms", "-Iinclude", file, "-o", output)
	if _, err := f.run(ctx, "glslc", flags...); err != nil {
		return nil, err
	}
	if _, err := f.run(ctx, "spirv-opt", "--preserve-spec-constants", "--eliminate-dead-code-aggressive", output, "-o", output); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return os.ReadFile(output)
}

// run returns a tool's output. Its complaint, which has the file and the line, is the error.
func (f Folder) run(ctx context.Context, tool string, arguments ...string) ([]byte, error) {
	program, err := find(tool)
	if err != nil {
		return nil, err
	}
	var complaint bytes.Buffer
	command := exec.CommandContext(ctx, program, arguments...)
	command.Dir, command.Stderr = f.Path, &complaint
	output, err := command.Output()
	if err != nil {
		return nil, errors.New(cmp.Or(strings.TrimSpace(strings.ReplaceAll(complaint.String(), "\r", "")), tool+": "+err.Error()))
	}
	return output, nil
}

func find(tool string) (string, error) {
	program, err := exec.LookPath(tool)
	if sdk := os.Getenv("VULKAN_SDK"); err != nil && sdk != "" {
		program, err = exec.LookPath(filepath.Join(sdk, "bin", tool))
	}
	if err != nil {
		return "", fmt.Errorf("compiling shaders needs %s on the PATH: install the Vulkan SDK, or Debian's glslc and spirv-tools", tool)
	}
	return filepath.Abs(program)
}
