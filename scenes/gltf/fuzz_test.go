package gltf

import (
	"bytes"
	"testing"
)

// FuzzRead checks that any bytes give an error or a scene that keeps its promises.
func FuzzRead(f *testing.F) {
	f.Add(triangle.glb(pack(corners)))
	f.Add(triangle.withImage(dataURI(smallPNG)).text())
	f.Add(triangle.withImage("").with(properties{"images": `[{"bufferView":1}]`}).
		withBuffer(corners, smallPNG).glb(append(pack(corners), smallPNG...)))
	for _, bad := range badFiles() {
		if len(bad.data) < 4096 {
			f.Add(bad.data)
		}
	}
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, data []byte) {
		if bytes.Contains(data, []byte("..")) {
			t.Skip("the fuzzer stays in its own folder")
		}
		if scene, err := read(data, folder, func(string) {}); err == nil {
			checkPromises(t, scene)
		}
	})
}
