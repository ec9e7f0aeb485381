package visibility_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"vrrender/assets"
	"vrrender/assets/headsettest"
	"vrrender/visibility"
)

func TestCornersOfTheViewLandOnCornersOfClipSpace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view := visibility.View{Pose: poses(1).Draw(t, "pose"), FOV: fovs().Draw(t, "fov")}
		distance := numbers(1, 100).Draw(t, "distance")
		project := func(x, y float32) mgl32.Vec3 {
			return mgl32.TransformCoordinate(view.Pose.Apply(mgl32.Vec3{x, y, -1}.Mul(distance)), view.WorldToClip())
		}
		left, right, up, down := view.FOV.Tangents()
		wantPoint(t, "top left", project(left, up), mgl32.Vec3{-1, -1, visibility.Near / distance})
		wantPoint(t, "bottom right", project(right, down), mgl32.Vec3{1, 1, visibility.Near / distance})
	})
}

func TestEyesFollowTheHeadAndGazeWhereItFaces(t *testing.T) {
	headsettest.Each(t, func(t *testing.T, headset *assets.Headset) {
		head := visibility.Facing(mgl32.Vec3{1, 2, 3}, 0.7, -0.3)
		for _, eye := range headset.Eyes {
			view := eye.View(head)
			wantPoint(t, "position", view.Pose.Position, head.Apply(eye.Pose.Position))
			wantPoint(t, "gaze", view.Pose.Orientation.Rotate(view.Gaze), head.Orientation.Rotate(visibility.Forward))
			if view.FOV != eye.FOV || view.Mask != eye.Mask {
				t.Error("the view lost its eye's field of view or mask")
			}
		}
	})
}
