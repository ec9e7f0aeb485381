package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestATypoLeavesTheCompiledShadersAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", fstest.MapFS{
		"post/a.vert":      {Data: []byte("#version 460\nvoid main() {}\n")},
		"post/b.frag":      {Data: []byte("#version 460\nviod main() {}\n")},
		"spirv/a.vert.spv": {Data: []byte("committed")},
	}); err != nil {
		t.Fatal(err)
	}
	if err := run(t.Context()); err == nil || !strings.Contains(err.Error(), "post/b.frag:2") {
		t.Errorf("got %v, want a failure that names the line", err)
	}
	if code, err := os.ReadFile("spirv/a.vert.spv"); string(code) != "committed" {
		t.Errorf("the compiled shader has changed: %v", err)
	}
}
