package scenes

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"vrrender/visibility"
)

func TestViewpointPrefersTheStart(t *testing.T) {
	start := Viewpoint{Position: mgl32.Vec3{1, 2, 3}, LookAt: mgl32.Vec3{4, 5, 6}}
	if got := (&Scene{Start: &start}).Viewpoint(); got != start {
		t.Errorf("got %v, want %v", got, start)
	}
}

func TestViewpointOfAnEmptySceneStandsAtTheOrigin(t *testing.T) {
	want := Viewpoint{Position: mgl32.Vec3{0, EyeHeight, 0}, LookAt: mgl32.Vec3{0, EyeHeight, -1}}
	if got := new(Scene).Viewpoint(); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestViewpointFramesAnyModel(t *testing.T) {
	vector := func(t *rapid.T, name string, least float32) mgl32.Vec3 {
		scale := float32(math.Pow10(rapid.IntRange(-4, 7).Draw(t, name+" exponent")))
		return mgl32.Vec3(rapid.SliceOfN(rapid.Float32Range(least, 1), 3, 3).Draw(t, name)).Mul(scale)
	}
	rapid.Check(t, func(t *rapid.T) {
		scene := Scene{Instances: []Instance{{
			Mesh:      &Mesh{Bounds: visibility.Box{Max: vector(t, "size", 0)}},
			Material:  new(Material),
			Transform: mgl32.Translate3D(vector(t, "origin", -1).Elem()),
		}}}
		view, bounds := scene.Viewpoint(), scene.Bounds()
		back := view.Position.Sub(view.LookAt)
		if back.X() < 0.3*back.Z() || back.Y() < 0.3*back.Z() || back.Z() < 1.5*max(back.X(), back.Y()) {
			t.Fatalf("%v is not a three-quarter view from a little above", view)
		}
		radius := bounds.HalfSize().Len()
		if radius > closestLook && radius > bounds.Centre().Len()/1e4 && back.Len() > 2.1*radius {
			t.Fatalf("%v is too far from %v", view, bounds)
		}
		toEye := visibility.LookAt(view.Position, view.LookAt).Orientation.Conjugate()
		for bits := range 8 {
			ends := [2]mgl32.Vec3{bounds.Min, bounds.Max}
			corner := mgl32.Vec3{ends[bits&1].X(), ends[bits>>1&1].Y(), ends[bits>>2].Z()}
			seen := toEye.Rotate(corner.Sub(view.Position))
			for _, eye := range []mgl32.Vec2{{-0.036, 0}, {0.036, 0}} {
				const tan40 = 0.84 // toward the nose, headsets see little more
				if depth := -seen.Z(); !(depth > visibility.Near && seen.Vec2().Sub(eye).Len() < tan40*depth) {
					t.Fatalf("from %v the corner %v is at %v, out of view of the eye at %v", view, corner, seen, eye)
				}
			}
		}
	})
}

func TestViewpointFacesAFlatModelHoweverItIsTurned(t *testing.T) {
	triangle := &Mesh{
		Positions: []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
		Indices:   []uint32{0, 1, 2},
		Bounds:    visibility.Box{Max: mgl32.Vec3{1, 1, 0}},
	}
	rapid.Check(t, func(t *rapid.T) {
		angle := rapid.Float32Range(-math.Pi, math.Pi)
		pose := visibility.Facing(mgl32.Vec3{}, angle.Draw(t, "yaw"), angle.Draw(t, "pitch"))
		mirror := mgl32.Scale3D(rapid.SampledFrom([]float32{1, -1}).Draw(t, "scale"), 1, 1)
		material := &Material{DoubleSided: rapid.Bool().Draw(t, "double-sided")}
		view := (&Scene{Instances: []Instance{{Mesh: triangle, Material: material, Transform: pose.Matrix().Mul4(mirror)}}}).Viewpoint()
		cosine := view.Position.Sub(view.LookAt).Normalize().Dot(pose.Orientation.Rotate(mgl32.Vec3{0, 0, 1}))
		if material.DoubleSided {
			cosine = mgl32.Abs(cosine)
		}
		if cosine < 0.1 {
			t.Fatalf("from %v the cosine to its normal is %v", view, cosine)
		}
	})
}
