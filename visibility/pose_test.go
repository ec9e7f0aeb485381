package visibility_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"vrrender/visibility"
)

func TestFacingTurnsLeftAndUp(t *testing.T) {
	wantPoint(t, "a quarter yaw", visibility.Facing(mgl32.Vec3{}, math.Pi/2, 0).Apply(visibility.Forward), mgl32.Vec3{-1, 0, 0})
	wantPoint(t, "a quarter pitch", visibility.Facing(mgl32.Vec3{}, 0, math.Pi/2).Apply(visibility.Forward), visibility.Up)
}

func TestLookAtFacesTheTargetWithoutRoll(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from, to := points(-10, 10).Draw(t, "from"), points(-10, 10).Draw(t, "to")
		pose := visibility.LookAt(from, to)
		wantPoint(t, "the point ahead", pose.Apply(visibility.Forward.Mul(to.Sub(from).Len())), to)
		if rise := pose.Orientation.Rotate(visibility.Right).Y(); mgl32.Abs(rise) > 1e-6 {
			t.Errorf("the right axis rises by %v", rise)
		}
	})
}

func TestLookAtWithoutAHeading(t *testing.T) {
	for _, target := range []mgl32.Vec3{visibility.Up, visibility.Up.Mul(-1), {}} {
		wantPoint(t, "the right axis", visibility.LookAt(mgl32.Vec3{}, target).Apply(visibility.Right), visibility.Right)
	}
}

func TestPoseAlgebra(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parent, child := poses(10).Draw(t, "parent"), poses(10).Draw(t, "child")
		point := points(-10, 10).Draw(t, "point")
		wantPoint(t, "Mul", parent.Mul(child).Apply(point), parent.Apply(child.Apply(point)))
		wantPoint(t, "Inverse", parent.Inverse().Apply(parent.Apply(point)), point)
		wantPoint(t, "Matrix", mgl32.TransformCoordinate(point, parent.Matrix()), parent.Apply(point))
	})
}
