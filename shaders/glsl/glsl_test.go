package glsl

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func sample(t *testing.T) Folder {
	t.Helper()
	including := func(name string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("#version 460\n#include \"" + name + "\"\nvoid main() {}\n")}
	}
	f := Folder{Path: filepath.Join(t.TempDir(), "my shaders"), Debug: true}
	if err := os.CopyFS(f.Path, fstest.MapFS{
		"include/fragment.glsl": {Data: []byte("// a remark\n")}, "include/place.glsl": {Data: []byte("\n")}, "include/other_place.glsl": {Data: []byte("\n")},
		"one/a.frag": including("fragment.glsl"), "one/b.vert": including("place.glsl"), "two/c.vert": including("other_place.glsl"),
	}); err != nil {
		t.Fatal(err)
	}
	return f
}

func TestOnlyWhatAnEditTouchesIsCompiledAgain(t *testing.T) {
	f := sample(t)
	first, err := f.Compile(t.Context(), Build{})
	want := []string{"a.frag.rated.spv", "a.frag.spv", "b.vert.spv", "c.vert.spv", "cut_b.vert.spv"}
	if got := slices.Sorted(maps.Keys(first.Code)); err != nil || !slices.Equal(got, want) {
		t.Fatalf("got %q and %v, want %q", got, err, want)
	}
	edit := func(text string) (Build, error) {
		if err := os.WriteFile(filepath.Join(f.Path, "include", "fragment.glsl"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return f.Compile(t.Context(), first)
	}
	if _, err := edit("\n\nviod f() {}\n"); err == nil || !strings.Contains(err.Error(), "include/fragment.glsl:3") {
		t.Errorf("got %v, want the included file and its line", err)
	}
	second, err := edit("// another remark\n")
	if err != nil || second.Compiled != 1 || len(second.Code) != len(want) {
		t.Fatalf("compiled %d shaders, for %d forms: %v", second.Compiled, len(second.Code), err)
	}
	if !bytes.Contains(second.Code["a.frag.rated.spv"], []byte("another remark")) {
		t.Error("the SPIR-V lacks the source of what it includes")
	}
}

func TestAMissingCompilerIsNamed(t *testing.T) {
	t.Setenv("PATH", "")
	t.Setenv("VULKAN_SDK", "")
	if _, err := sample(t).Compile(t.Context(), Build{}); err == nil || !strings.Contains(err.Error(), "needs glslc") {
		t.Errorf("got %v", err)
	}
}
