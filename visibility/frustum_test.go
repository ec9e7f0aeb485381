package visibility_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"vrrender/assets"
	"vrrender/assets/headsettest"
	"vrrender/visibility"
)

func cube(centre mgl32.Vec3, half float32) visibility.Box {
	reach := mgl32.Vec3{half, half, half}
	return visibility.Box{Min: centre.Sub(reach), Max: centre.Add(reach)}
}

func bothEyes(headset *assets.Headset, head visibility.Pose) visibility.Union {
	return visibility.Union{headset.Eyes[0].View(head).Frustum(), headset.Eyes[1].View(head).Frustum()}
}

func TestFrustumTouches(t *testing.T) {
	frustum := visibility.View{Pose: origin, FOV: square}.Frustum()
	for name, test := range map[string]struct {
		box  visibility.Box
		want bool
	}{
		"ahead":                 {cube(mgl32.Vec3{0, 0, -5}, 1), true},
		"very far ahead":        {cube(mgl32.Vec3{0, 0, -1e30}, 1), true},
		"around the eye":        {cube(mgl32.Vec3{}, 100), true},
		"as large as can be":    {cube(mgl32.Vec3{}, math.MaxFloat32), true},
		"infinite":              {cube(mgl32.Vec3{}, float32(math.Inf(1))), true},
		"a bar right across":    {visibility.BoxAround(mgl32.Vec3{-9, 0, -1}, mgl32.Vec3{9, 0, -1}), true},
		"grazing a side":        {cube(mgl32.Vec3{7, 0, -5}, 1), true},
		"just past a side":      {cube(mgl32.Vec3{7.001, 0, -5}, 1), false},
		"behind":                {cube(mgl32.Vec3{0, 0, 5}, 1), false},
		"inside the near plane": {cube(mgl32.Vec3{0, 0, -visibility.Near / 2}, visibility.Near/4), false},
		"empty":                 {visibility.BoxAround(), false},
	} {
		if got := frustum.Touches(test.box); got != test.want {
			t.Errorf("%s: Touches = %v, want %v", name, got, test.want)
		}
	}
}

// checkCulling holds a view's frustum to the plain geometry of points in eye space.
func checkCulling(t *rapid.T, eye visibility.Eye) {
	reach := rapid.SampledFrom([]float32{1, 100, 1e5}).Draw(t, "reach")
	view := eye.View(poses(reach).Draw(t, "head"))
	frustum := view.Frustum()
	left, right, up, down := view.FOV.Tangents()

	// Rounding decides whether a point on the very edge is seen, so it must be kept.
	across := rapid.OneOf(rapid.SampledFrom([]float32{left, right}), numbers(left, right)).Draw(t, "across")
	height := rapid.OneOf(rapid.SampledFrom([]float32{down, up}), numbers(down, up)).Draw(t, "height")
	distance := rapid.SampledFrom([]float32{visibility.Near, 1, 30, 1e6}).Draw(t, "distance")
	seen := view.Pose.Apply(mgl32.Vec3{across, height, -1}.Mul(distance))
	other := seen.Add(points(-10, 10).Draw(t, "size"))
	if !frustum.Touches(visibility.BoxAround(seen)) || !frustum.Touches(visibility.BoxAround(seen, other)) {
		t.Errorf("culled a box with the visible point %v", seen)
	}

	box := cube(view.Pose.Apply(points(-10, 10).Draw(t, "centre")), numbers(0, 2).Draw(t, "half"))
	for _, outward := range []mgl32.Vec3{{-1, 0, -left}, {1, 0, right}, {0, 1, up}, {0, -1, -down}, {0, 0, 1}} {
		clearance := float32(math.MaxFloat32)
		for _, corner := range corners(box) {
			clearance = min(clearance, view.Pose.Inverse().Apply(corner).Dot(outward.Normalize()))
		}
		if clearance > 1e-3+3e-5*reach && frustum.Touches(box) {
			t.Errorf("kept %v, which is %v m beyond the plane facing %v", box, clearance, outward)
		}
	}
}

func TestCullingForAnyEye(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkCulling(t, visibility.Eye{Pose: poses(0.1).Draw(t, "eye"), FOV: fovs().Draw(t, "fov")})
	})
}

func TestCullingForEachHeadset(t *testing.T) {
	headsettest.Each(t, func(t *testing.T, headset *assets.Headset) {
		rapid.Check(t, func(t *rapid.T) {
			checkCulling(t, rapid.SampledFrom(headset.Eyes[:]).Draw(t, "eye"))
		})
	})
}

func TestUnionKeepsWhatOnlyOneEyeSees(t *testing.T) {
	headsettest.Each(t, func(t *testing.T, headset *assets.Headset) {
		union := bothEyes(headset, origin)
		for i, outerEdge := range []float32{headset.Eyes[0].FOV.Left, headset.Eyes[1].FOV.Right} {
			at := func(angle float32) visibility.Box {
				return cube(headset.Eyes[i].Pose.Apply(visibility.Facing(mgl32.Vec3{}, -angle, 0).Apply(visibility.Forward.Mul(3))), 0.001)
			}
			if box := at(0.99 * outerEdge); !union.Touches(box) || union[1-i].Touches(box) {
				t.Errorf("eye %d: a box inside its outer edge must be kept, and for it alone", i)
			}
			if union.Touches(at(1.01 * outerEdge)) {
				t.Errorf("eye %d: kept a box beyond its outer edge", i)
			}
		}
	})
}

func TestCullingAllocatesNothing(t *testing.T) {
	headset := headsettest.Load(t, "canted")
	union := make(visibility.Union, 2)
	allocations := testing.AllocsPerRun(10, func() {
		for i, eye := range headset.Eyes {
			union[i] = eye.View(origin).Frustum()
		}
		union.Touches(cube(visibility.Up, 0.1))
	})
	if allocations != 0 {
		t.Errorf("%v allocations, want none", allocations)
	}
}

func BenchmarkUnionTouches(b *testing.B) {
	union := bothEyes(headsettest.Load(b, "quest3"), origin)
	box := cube(visibility.Forward, 0.1)
	for b.Loop() {
		union.Touches(box)
	}
}
