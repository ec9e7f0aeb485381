// Package scenetest checks the geometry of scenes, with no device.
package scenetest

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	. "vrrender/scenes/internal/shape"
	"vrrender/visibility"
)

// near is false for NaN.
func near(got, want float32) bool { return mgl32.Abs(got-want) < 1e-3 }

func meshesOf(scene *scenes.Scene) map[*scenes.Mesh]*scenes.Material {
	meshes := map[*scenes.Mesh]*scenes.Material{}
	for _, instance := range scene.Instances {
		meshes[instance.Mesh] = instance.Material
	}
	return meshes
}

// CheckMeshes tests the indices, bounds, normals and tangents of a generated scene.
func CheckMeshes(t *testing.T, scene *scenes.Scene) {
	for mesh, material := range meshesOf(scene) {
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

// Hit is where a ray meets a triangle.
type Hit struct {
	Distance float32
	Normal   Vec3
}

func crosses(box visibility.Box, from, direction Vec3) bool {
	enter, leave := float32(0), float32(math.MaxFloat32)
	for axis := range 3 {
		a, b := (box.Min[axis]-from[axis])/direction[axis], (box.Max[axis]-from[axis])/direction[axis]
		enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
	}
	return enter <= leave+1e-3
}

// Cast returns the one-sided surfaces along a ray, nearest first.
func Cast(scene *scenes.Scene, from, direction Vec3) (hits []Hit) {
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
				hits = append(hits, Hit{distance, instance.Transform.Mat3().Mul3x1(normal).Normalize()})
			}
		}
	}
	slices.SortFunc(hits, func(a, b Hit) int { return int(math.Copysign(1, float64(a.Distance-b.Distance))) })
	return hits
}

// CheckSolid looks all round from an eye, for back faces, which are holes once culled, and for
// faces in one plane, which flicker. An eye that is enclosed must see no gap below the horizon.
func CheckSolid(t *testing.T, scene *scenes.Scene, eye Vec3, enclosed bool) {
	const rays = 600
	for i := range rays {
		direction := OnSphere(i, rays).Add(Vec3{0, 0, 1e-3})
		hits := Cast(scene, eye, direction)
		if len(hits) == 0 {
			if direction.Y() < 0 && enclosed {
				t.Errorf("from %v there is a gap towards %v", eye, direction)
			}
			continue
		}
		first := hits[0]
		point := eye.Add(direction.Mul(first.Distance))
		if first.Normal.Dot(direction) > 0 {
			t.Errorf("from %v a back face shows at %v", eye, point)
		}
		if len(hits) > 1 && near(hits[1].Distance, first.Distance) && hits[1].Normal.Dot(first.Normal) > 0.9999 {
			t.Errorf("from %v two faces coincide at %v", eye, point)
		}
	}
}
