package main

import (
	"path/filepath"
	"strconv"
	"testing"

	"vrrender/scenes/gltf"
)

func TestEachKindLoadsWithWhatItPromises(t *testing.T) {
	type totals struct{ instances, triangles, moving, textured int }
	for kind, c := range map[string]struct {
		count int
		want  totals
	}{
		"scan": {200, totals{1, 200, 0, 0}}, "cad": {5, totals{5, 5 * 192, 0, 0}}, "textures": {2, totals{2, 24, 0, 2}},
		"animated": {5, totals{5, 60, 5, 0}}, "blockout": {5, totals{6, 72, 0, 0}}, "dome": {5, totals{6, 6 * 2048, 0, 0}}, "sheets": {5, totals{5, 10, 0, 0}},
		"mirrors": {5, totals{11, 72 + 5*2048, 0, 0}}, "glass": {5, totals{11, 72 + 5*2048, 0, 0}}, "trees": {5, totals{11, 12 + 5*812, 0, 0}},
	} {
		path := filepath.Join(t.TempDir(), kind+".glb")
		if err := run([]string{kind, strconv.Itoa(c.count), path}); err != nil {
			t.Fatal(err)
		}
		scene, err := gltf.Load(path, func(message string) { t.Error(message) })
		if err != nil {
			t.Fatal(err)
		}
		got := totals{instances: len(scene.Instances)}
		for _, instance := range scene.Instances {
			if got.triangles += len(instance.Mesh.Indices) / 3; instance.Motion != nil {
				got.moving++
			}
			if picture := instance.Material.BaseColourTexture.Image; picture != nil && picture.Width == 4096 {
				got.textured++
			}
		}
		if got != c.want {
			t.Errorf("%s %d has %+v, want %+v", kind, c.count, got, c.want)
		}
	}
}
