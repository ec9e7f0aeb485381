package gltf

import (
	"bytes"
	"strings"
	"testing"
)

// richFiles between them use every feature that is not a codec.
func richFiles() []properties {
	spline := floats("VEC4", 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0)
	return []properties{
		rig, movingRig, instanced, withVariants, sliding, blinking, extended(coated), extended(glossy),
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
	for _, files := range alteredZips() {
		f.Add(files.zip())
	}
	for _, bad := range badFiles() {
		if len(bad.data) < 4096 && !strings.Contains(bad.want, "the scene needs") { // those take long to reach the limit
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

// FuzzZip varies what is inside a sound zip, which FuzzRead's changes to the bytes seldom leave one.
func FuzzZip(f *testing.F) {
	f.Add("a/scene.gltf", "a/scene.bin", "maps/a.png", `C:\art\a.png`, "", smallPNG, false)
	f.Add(`..\b.GLTF`, "scene.bin", "caf\x82.png", "caf%C3%A9.png", "b.gltf#0", smallPNG, true)
	f.Add("a.gltf", "scene.bin", "__MACOSX/b.glb", "../a", "1", triangle.glb(pack(corners)), true)
	f.Add("a.gltf", "scene.bin", "maps.zip", "old oak.jpg", "", members{"\x83\x5c/old_oak.jpeg": smallPNG}.zip(), false)
	f.Add("a.gltf", "scene.bin", "\x83\x5c/\xa4\xe3\xa1.png", "ソ/дуб.png", "", smallPNG, false)
	f.Fuzz(func(t *testing.T, model, buffer, other, uri, choice string, data []byte, nest bool) {
		files := members{model: download(uri), buffer: pack(corners), other: data}
		for name := range files {
			if strings.HasSuffix(name, "/") || len(name) > 1000 {
				t.Skip("a zip cannot hold that")
			}
		}
		if nest {
			files = members{"source/inner.zip": files.zip(), other: data}
		}
		if scene, err := convert(openBytes(files.zip()), "", Choice{Scene: choice}, func(string) {}); err == nil {
			checkPromises(t, scene)
			for picture := range images(scene) {
				must(decode(picture))
			}
		}
	})
}
