//go:build unix

package gltf

import (
	"fmt"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAPipeIsNeverOpened(t *testing.T) {
	folder := t.TempDir()
	pipe := filepath.Join(folder, "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		pipe: "not a regular file",
		writeFile(t, folder, "a.gltf", triangle.withBufferFile("pipe").text()):       "not a regular file",
		writeFile(t, folder, "b.gltf", triangle.withBufferFile("pipe/a.bin").text()): "does not exist",
	} {
		_, err := Load(path, func(string) {})
		wantMention(t, fmt.Sprint(err), want)
	}
}
