package atrium

import (
	"bytes"
	"image"
	"reflect"
	"slices"
	"testing"

	"vrrender/scenes"
	. "vrrender/scenes/internal/shape"
	"vrrender/scenes/scenetest"
)

func texturesOf(scene *scenes.Scene) map[string]scenes.Texture {
	textures := map[string]scenes.Texture{}
	for _, instance := range scene.Instances {
		m := instance.Material
		for _, texture := range []scenes.Texture{m.BaseColourTexture, m.NormalTexture, m.MetallicRoughnessTexture} {
			if texture.Image != nil {
				textures[texture.Image.Name] = texture
			}
		}
	}
	return textures
}

func decode(t testing.TB, from *scenes.Image) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, from.Width, from.Height))
	if err := from.Decode(picture); err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestSceneKeepsToItsBudget(t *testing.T) {
	scene, triangles := New(), 0
	for _, instance := range scene.Instances {
		triangles += len(instance.Mesh.Indices) / 3
	}
	t.Logf("%d triangles in %d instances", triangles, len(scene.Instances))
	if triangles > 200_000 || len(scene.Instances) > 500 || len(scene.Lights) != 17 {
		t.Errorf("too much, with %d lights", len(scene.Lights))
	}
}

func TestMeshesAreSound(t *testing.T) { scenetest.CheckMeshes(t, New()) }

func TestVisitorsSeeOnlySolidSurfaces(t *testing.T) {
	scene := New()
	for _, eye := range []Vec3{scene.Start.Position, {-8.1, 1.2, -10.9}, {7.9, upperFloor + 1.7, 3.1}, {0.9, 14, 2.3}} {
		scenetest.CheckSolid(t, scene, eye, eye.Y() < eaves)
	}
}

func TestSunReachesTheFountain(t *testing.T) {
	scene := New()
	if hits := scenetest.Cast(scene, Vec3{0, 0.6, 1.6}, scene.Lights[0].Direction.Mul(-1)); len(hits) > 0 {
		t.Errorf("something stands %.1f m towards the sun", hits[0].Distance)
	}
}

func TestSceneIsDeterministic(t *testing.T) {
	first, second := New(), New()
	for i, instance := range first.Instances {
		if other := second.Instances[i]; instance.Transform != other.Transform || !reflect.DeepEqual(instance.Mesh, other.Mesh) {
			t.Fatalf("instance %d differs", i)
		}
	}
	again := texturesOf(second)
	for name, texture := range texturesOf(first) {
		if !bytes.Equal(decode(t, texture.Image).Pix, decode(t, again[name].Image).Pix) {
			t.Errorf("%s differs", name)
		}
	}
}

// A texture tiles if its opposite edges differ no more than neighbouring lines inside it.
func TestRepeatingTexturesTile(t *testing.T) {
	for name, texture := range texturesOf(New()) {
		if texture.Sampler.WrapU != scenes.Repeat {
			continue
		}
		picture, size := decode(t, texture.Image), texture.Image.Width
		for _, stride := range []struct{ across, along int }{{4, picture.Stride}, {picture.Stride, 4}} {
			steps := make([]float32, size)
			for line := range size {
				for i := range 3 * size {
					at := i/3*stride.along + i%3
					steps[line] += abs(float32(picture.Pix[at+line*stride.across]) - float32(picture.Pix[at+(line+1)%size*stride.across]))
				}
			}
			if seam, inside := steps[size-1], slices.Max(steps[:size-1]); seam > 1.25*inside {
				t.Errorf("%s steps by %v at its seam, and at most %v inside", name, seam, inside)
			}
		}
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		New()
	}
}

func BenchmarkTextures(b *testing.B) {
	textures := texturesOf(New())
	for b.Loop() {
		for _, texture := range textures {
			decode(b, texture.Image)
		}
	}
}
