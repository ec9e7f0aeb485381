package gltf

import (
	"bytes"
	"testing"
)

// richFiles between them use every feature that is not a codec.
func richFiles() []properties {
	spline := floats("VEC4", 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0)
	return []properties{
		rig, movingRig, instanced, withVariants, extended(coated), extended(glossy),
		animated("rotation", "CUBICSPLINE", []float32{0, 1}, spline).withLights(`{"type":"spot"}`).
			withPrimitives(numbered(7, `{"attributes":{"POSITION":0},"mode":%d}`)...).
			with(properties{"nodes": `[{"mesh":0,"translation":[4000000,0,0],"extensions":{"KHR_lights_punctual":{"light":0}}}]`}),
	}
}

// FuzzRead checks that any bytes give an error or a scene that keeps its promises.
func FuzzRead(f *testing.F) {
	f.Add(triangle.glb(pack(corners)))
	f.Add(triangle.withImage(dataURI(smallPNG)).text())
	f.Add(triangle.withImage("").with(properties{"images": `[{"bufferView":1}]`}).
		withBuffer(corners, smallPNG).glb(append(pack(corners), smallPNG...)))
	for _, file := range richFiles() {
		f.Add(file.text())
	}
	for _, file := range flawedFiles() {
		f.Add(file.flawed.text())
	}
	for _, data := range goodZips() {
		f.Add(data)
	}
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
