// Package glsl compiles a folder of shaders into all their forms, for the build and for a running program. It needs glslc and spirv-opt.
package glsl

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// Plain names the SPIR-V of a shader, which goes by its source file.
func Plain(name string) string { return name + ".spv" }

// Rated names the SPIR-V of a shader that includes fragment.glsl, for a pass with a rate image.
func Rated(name string) string { return Plain(name + ".rated") }

// Cut names the shader that one which includes place.glsl becomes when it clips at a section.
func Cut(name string) string { return "cut_" + name }

// stages has the macro for each kind of shader.
var stages = map[string]string{".vert": "VERTEX_STAGE", ".frag": "FRAGMENT_STAGE", ".comp": "COMPUTE_STAGE"}

// Folder has shaders in its subfolders, and what they share in include/.
type Folder struct {
	Path string
	// Debug keeps the source in the SPIR-V, for RenderDoc.
	Debug bool
}

// Build is a folder as it was once compiled. It is never changed.
type Build struct {
	// Code has the SPIR-V of every form, and Sources the text of every file, by its path in the folder.
	Code, Sources map[string][]byte
	// Compiled counts the shaders that were not taken from an earlier build.
	Compiled int

	shaders map[string]*shader
}

type shader struct {
	// inputs is the compiler's list of the files that it read.
	inputs string
	forms  map[string][]byte
}

func (s *shader) reads(file string) bool { return strings.Contains(s.inputs, "/"+path.Base(file)) }

// Files lists the shaders and what they may include, by their paths in the folder.
func (f Folder) Files() []string {
	files, _ := fs.Glob(os.DirFS(f.Path), "*/*") // the pattern is well formed
	return slices.DeleteFunc(files, func(file string) bool {
		return !isShader(file) && path.Ext(file) != ".glsl" || strings.HasPrefix(path.Base(file), ".") // an editor's lock
	})
}

func isShader(file string) bool { return stages[path.Ext(file)] != "" }

// Compile takes from an earlier build, which may be empty, each shader whose files are as they were.
func (f Folder) Compile(ctx context.Context, earlier Build) (b Build, err error) {
	b = Build{Code: map[string][]byte{}, Sources: map[string][]byte{}, shaders: map[string]*shader{}}
	files := f.Files()
	if !slices.ContainsFunc(files, isShader) {
		return b, fmt.Errorf("%s has no shaders in its subfolders: name a copy of vrrender's shaders folder", f.Path)
	}
	for _, file := range files {
		if b.Sources[file], err = fs.ReadFile(os.DirFS(f.Path), file); err != nil {
			return b, err
		}
	}
	changed := slices.DeleteFunc(slices.AppendSeq(slices.Clone(files), maps.Keys(earlier.Sources)), func(file string) bool {
		return bytes.Equal(b.Sources[file], earlier.Sources[file])
	})
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range slices.DeleteFunc(files, func(file string) bool { return !isShader(file) }) {
		s := earlier.shaders[file]
		if s == nil || slices.ContainsFunc(changed, s.reads) {
			s = &shader{}
			b.Compiled++
			group.Go(func() error { return f.compileForms(ctx, file, s) })
		}
		b.shaders[file] = s
	}
	if err := group.Wait(); err != nil {
		return b, err
	}
	for file, s := range b.shaders {
		if b.Code[Plain(path.Base(file))] != nil {
			return b, errors.New(file + ": another folder has a shader of that name")
		}
		maps.Copy(b.Code, s.forms)
	}
	return b, nil
}

func (f Folder) compileForms(ctx context.Context, file string, s *shader) error {
	name, stage := path.Base(file), "-D"+stages[path.Ext(file)]
	inputs, err := f.run(ctx, "glslc", "-M", "-Iinclude", stage, file)
	if err != nil {
		return err
	}
	s.inputs, s.forms = strings.ReplaceAll(string(inputs), `\`, "/"), map[string][]byte{}
	macros := map[string][]string{Plain(name): {stage}}
	if s.reads("fragment.glsl") {
		macros[Rated(name)] = []string{stage, "-DSHADING_RATE"}
	}
	if s.reads("place.glsl") {
		macros[Plain(Cut(name))] = []string{stage, "-DCUT"}
	}
	for form, defined := range macros {
		if s.forms[form], err = f.compile(ctx, file, defined); err != nil {
			return err
		}
	}
	return nil
}
