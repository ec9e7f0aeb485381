package foveation

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/visibility"
)

func TestBothCantedEyesGazeTheSameWay(t *testing.T) {
	eyes, head := headsettest.Load(t, "canted").Eyes, visibility.Facing(mgl32.Vec3{}, 0, 0)
	views := []visibility.View{eyes[0].View(head), eyes[1].View(head)}
	(&SimulatedGaze{Right: 30, Up: 45}).Aim(views, 0)
	want := mgl32.Vec3{0.5, 1, -float32(math.Sqrt(0.75))}.Normalize()
	for eye, view := range views {
		if got := view.Pose.Orientation.Rotate(view.Gaze); got.Sub(want).Len() > 1e-5 {
			t.Errorf("eye %d gazes along %v, want %v", eye, got, want)
		}
	}
}

func TestAWanderingGazeRestsAndJumpsWithinItsReach(t *testing.T) {
	views, seen := []visibility.View{{Ahead: visibility.Forward}}, map[mgl32.Vec3]bool{}
	for after := time.Duration(0); after < 20*fixation; after += fixation / 3 {
		(&SimulatedGaze{Wanders: true}).Aim(views, after)
		if seen[views[0].Gaze] = true; float64(views[0].Gaze.Dot(visibility.Forward)) < math.Cos(wanderDegrees*math.Pi/180) {
			t.Errorf("after %v it is along %v", after, views[0].Gaze)
		}
	}
	if len(seen) != 20 {
		t.Errorf("it had %d directions in 20 fixations", len(seen))
	}
}
