package headset

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/xr"
	"vrrender/scenes"
	"vrrender/visibility"
)

func near(a, b mgl32.Vec3) bool { return a.Sub(b).Len() < 1e-4 }

func TestTheOriginBringsTheHeadToTheStartAndKeepsTheHorizon(t *testing.T) {
	start := scenes.Viewpoint{Position: mgl32.Vec3{5, 10, 7}, LookAt: mgl32.Vec3{6, 13, 7}}
	const height, pitch = 1.2, -0.5
	head := visibility.Facing(mgl32.Vec3{1, height, -2}, 2, pitch)
	for standing, wantHeight := range map[bool]float32{false: 10, true: 10 - scenes.EyeHeight + height} {
		origin := placeOrigin(head, start, standing)
		got, want := origin.Mul(head), visibility.Facing(mgl32.Vec3{5, wantHeight, 7}, -math.Pi/2, pitch)
		if !near(got.Position, want.Position) || !near(got.Apply(visibility.Forward), want.Apply(visibility.Forward)) {
			t.Errorf("standing %v: the head is at %v, want %v", standing, got, want)
		}
		if up := origin.Orientation.Rotate(visibility.Up); !near(up, visibility.Up) {
			t.Errorf("standing %v: up is %v", standing, up)
		}
	}
}

func TestACantedEyeGazesInwardAndSteadily(t *testing.T) {
	tracker := &tracker{start: scenes.Viewpoint{LookAt: visibility.Forward}}
	cant := func(angle float64) {
		for eye, outward := range []float64{angle, -angle} {
			sin, cos := math.Sincos(outward / 2)
			tracker.onHead[eye].Pose.Orientation = xr.Quaternionf{Y: float32(sin), W: float32(cos)}
		}
		tracker.onFloor = tracker.onHead
		tracker.updateViews()
	}
	cant(math.Pi / 6)
	left, right := tracker.views[0].Gaze, tracker.views[1].Gaze
	if !near(left, mgl32.Vec3{0.5, 0, -0.866}) || !near(right, mgl32.Vec3{-0.5, 0, -0.866}) {
		t.Errorf("the eyes gaze along %v and %v, want 30° inward", left, right)
	}
	if cant(math.Pi/6 + 1e-4); tracker.views[0].Gaze != left {
		t.Errorf("noise moved the gaze from %v to %v", left, tracker.views[0].Gaze)
	}
}

func TestTheFloorIsTheBestOnOffer(t *testing.T) {
	const local, stage, localFloor = xr.ReferenceSpaceTypeLocal, xr.ReferenceSpaceTypeStage, xr.ReferenceSpaceTypeLocalFloor
	for _, c := range []struct {
		offered []xr.ReferenceSpaceType
		enabled bool
		want    xr.ReferenceSpaceType
		height  float32
	}{
		{[]xr.ReferenceSpaceType{local, stage, localFloor}, true, localFloor, 0},
		{[]xr.ReferenceSpaceType{local, stage, localFloor}, false, stage, 0},
		{[]xr.ReferenceSpaceType{local}, true, local, -scenes.EyeHeight},
	} {
		if got, height := chooseFloor(c.offered, c.enabled); got != c.want || height != c.height {
			t.Errorf("%+v: got %v at %v", c, got, height)
		}
	}
}
