package visibility_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"vrrender/visibility"
)

func corners(box visibility.Box) []mgl32.Vec3 {
	ends := [2]mgl32.Vec3{box.Min, box.Max}
	var corners []mgl32.Vec3
	for i := range 8 {
		corners = append(corners, mgl32.Vec3{ends[i&1].X(), ends[i>>1&1].Y(), ends[i>>2].Z()})
	}
	return corners
}

func TestBoxAround(t *testing.T) {
	box := visibility.BoxAround(mgl32.Vec3{1, -2, 3}, mgl32.Vec3{-1, 4, 5}, mgl32.Vec3{0, 0, 4})
	wantPoint(t, "Min", box.Min, mgl32.Vec3{-1, -2, 3})
	wantPoint(t, "Max", box.Max, mgl32.Vec3{1, 4, 5})
	wantPoint(t, "Centre", box.Centre(), mgl32.Vec3{0, 1, 4})
	wantPoint(t, "HalfSize", box.HalfSize(), mgl32.Vec3{1, 3, 1})

	if !visibility.BoxAround().Empty() || visibility.BoxAround(visibility.Up).Empty() {
		t.Error("a box must be empty with no points, and only then")
	}
	if got := box.Union(visibility.BoxAround()); got != box {
		t.Errorf("union with an empty box = %v, want %v", got, box)
	}
}

func TestTransformedBoxFitsItsCorners(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		box := visibility.BoxAround(points(-5, 5).Draw(t, "a"), points(-5, 5).Draw(t, "b"))
		transform := poses(5).Draw(t, "pose").Matrix().Mul4(mgl32.Scale3D(points(-2, 2).Draw(t, "scale").Elem()))
		want := visibility.BoxAround()
		for _, corner := range corners(box) {
			want = want.Union(visibility.BoxAround(mgl32.TransformCoordinate(corner, transform)))
		}
		got := box.Transformed(transform)
		wantPoint(t, "Min", got.Min, want.Min)
		wantPoint(t, "Max", got.Max, want.Max)
	})
}

func TestAnEmptyBoxStaysEmpty(t *testing.T) {
	if box := visibility.BoxAround().Transformed(mgl32.HomogRotate3DY(1)); !box.Empty() {
		t.Errorf("it became %v", box)
	}
}
