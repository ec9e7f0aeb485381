package atrium

import (
	"bytes"
	"image"
	"math"
	"reflect"
	"slices"
	"testing"

	"vrrender/scenes"
	. "vrrender/scenes/internal/shape"
	"vrrender/visibility"
)

func meshesOf(scene *scenes.Scene) map[*scenes.Mesh]*scenes.Material {
	meshes := map[*scenes.Mesh]*scenes.Material{}
	for _, instance := range scene.Instances {
		meshes[instance.Mesh] = instance.Material
	}
	return meshes
}

func texturesOf(scene *scenes.Scene) map[string]scenes.Texture {
	textures := map[string]scenes.Texture{}
	for _, m := range meshesOf(scene) {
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

// near is false for NaN.
func near(got, want float32) bool { return abs(got-want) < 1e-3 }

func TestMeshesAreSound(t *testing.T) {
	for mesh, material := range meshesOf(New()) {
		count := len(mesh.Positions)
		if len(mesh.Indices) == 0 || len(mesh.Indices)%3 != 0 || int(slices.Max(mesh.Indices)) >= count {
			t.Fatalf("mesh in %v: %d indices do not make triangles of %d vertices", mesh.Bounds, len(mesh.Indices), count)
		}
		if want := visibility.BoxAround(mesh.Positions...); mesh.Bounds != want {
			t.Errorf("bounds are %v, want %v", mesh.Bounds, want)
		}
		for i, position := range mesh.Positions {
			normal, uv := mesh.Normals[i], mesh.UVs[0][i]
			if !(position.Len()+uv.Len() < 1000) || !near(normal.Len(), 1) {
				t.Fatalf("vertex at %v has normal %v and UV %v", position, normal, uv)
			}
			if material.NormalTexture.Image == nil {
				continue
			}
			if tangent := mesh.Tangents[i]; !near(tangent.Vec3().Len(), 1) || !near(tangent.Vec3().Dot(normal), 0) {
				t.Fatalf("vertex at %v has tangent %v and normal %v", position, tangent, normal)
			}
		}
		for corners := range slices.Chunk(mesh.Indices, 3) {
			a, b, c := mesh.Positions[corners[0]], mesh.Positions[corners[1]], mesh.Positions[corners[2]]
			facing := b.Sub(a).Cross(c.Sub(a)).Normalize()
			for _, corner := range corners {
				if !(facing.Dot(mesh.Normals[corner]) > 0.5) {
					t.Fatalf("triangle %v %v %v faces %v but has normal %v", a, b, c, facing, mesh.Normals[corner])
				}
			}
		}
	}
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

// hit is where a ray meets a triangle.
type hit struct {
	distance float32
	normal   Vec3
}

func crosses(box visibility.Box, from, direction Vec3) bool {
	enter, leave := float32(0), float32(math.MaxFloat32)
	for axis := range 3 {
		a, b := (box.Min[axis]-from[axis])/direction[axis], (box.Max[axis]-from[axis])/direction[axis]
		enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
	}
	return enter <= leave+1e-3
}

// cast returns the one-sided surfaces along a ray, nearest first.
func cast(scene *scenes.Scene, from, direction Vec3) (hits []hit) {
	for _, instance := range scene.Instances {
		if instance.Material.DoubleSided || !crosses(instance.Bounds(), from, direction) {
			continue
		}
		inverse, at := instance.Transform.Inv(), instance.Mesh.Positions
		origin, ray := inverse.Mul4x1(from.Vec4(1)).Vec3(), inverse.Mat3().Mul3x1(direction)
		for corners := range slices.Chunk(instance.Mesh.Indices, 3) {
			ab, ac, offset := at[corners[1]].Sub(at[corners[0]]), at[corners[2]].Sub(at[corners[0]]), origin.Sub(at[corners[0]])
			normal, lever := ab.Cross(ac), offset.Cross(ray)
			k := -1 / ray.Dot(normal)
			if u, v, distance := k*ac.Dot(lever), -k*ab.Dot(lever), k*offset.Dot(normal); u > 0 && v > 0 && u+v < 1 && distance > 0 {
				hits = append(hits, hit{distance, instance.Transform.Mat3().Mul3x1(normal).Normalize()})
			}
		}
	}
	slices.SortFunc(hits, func(a, b hit) int { return int(math.Copysign(1, float64(a.distance-b.distance))) })
	return hits
}

// A visible back face is a hole once it is culled, and two faces in one plane flicker.
func TestVisitorsSeeOnlySolidSurfaces(t *testing.T) {
	const rays = 600
	scene := New()
	for _, eye := range []Vec3{scene.Start.Position, {-8.1, 1.2, -10.9}, {7.9, upperFloor + 1.7, 3.1}, {0.9, 14, 2.3}} {
		for i := range rays {
			direction := OnSphere(i, rays).Add(Vec3{0, 0, 1e-3})
			hits := cast(scene, eye, direction)
			if len(hits) == 0 {
				if direction.Y() < 0 && eye.Y() < eaves {
					t.Errorf("from %v there is a gap towards %v", eye, direction)
				}
				continue
			}
			first := hits[0]
			point := eye.Add(direction.Mul(first.distance))
			if first.normal.Dot(direction) > 0 {
				t.Errorf("from %v a back face shows at %v", eye, point)
			}
			if len(hits) > 1 && near(hits[1].distance, first.distance) && hits[1].normal.Dot(first.normal) > 0.9999 {
				t.Errorf("from %v two faces coincide at %v", eye, point)
			}
		}
	}
}

func TestSunReachesTheFountain(t *testing.T) {
	scene := New()
	if hits := cast(scene, Vec3{0, 0.6, 1.6}, scene.Lights[0].Direction.Mul(-1)); len(hits) > 0 {
		t.Errorf("something stands %.1f m towards the sun", hits[0].distance)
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
