package headset

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/native/xr"
	"vrrender/internal/native/xr/xrtest"
	"vrrender/internal/viewer/input"
	"vrrender/visibility"
)

var palm = mgl32.Vec3{0.7, 1.3, -1.4}

// handWith has its fingertips so far from the palm, and the skin of its thumb so far from one of theirs.
func handWith(reach float32, tip int, gap float32) *xrtest.Joints {
	const radius = 0.007
	var joints xrtest.Joints
	for n := range joints {
		joints[n].Position, joints[n].Radius = palm, radius
	}
	for finger, tip := range input.Tips {
		joints[tip].Position = palm.Add(mgl32.QuatRotate(0.5*float32(finger), visibility.Up).Rotate(visibility.Forward.Mul(reach)))
	}
	joints[input.ThumbTip].Position = joints[tip].Position.Sub(visibility.Up.Mul(gap + 2*radius))
	return &joints
}

func TestABareHandPinchesGripsAndOpensThePanel(t *testing.T) {
	script := xrtest.Start(t)
	script.Without(xr.EXTLocalFloorExtensionName) // so that the room is STAGE
	w := wear(t, script)
	type buttons struct{ trigger, squeeze, menu bool }
	for n, c := range []struct {
		joints *xrtest.Joints
		want   buttons
	}{
		{handWith(0.09, input.IndexTip, 0.015), buttons{}},
		{handWith(0.09, input.IndexTip, 0.004), buttons{trigger: true}},
		{handWith(0.09, input.IndexTip, 0.015), buttons{trigger: true}},
		{handWith(0.09, input.IndexTip, 0.04), buttons{}},
		{handWith(0.04, input.IndexTip, 0), buttons{squeeze: true}},
		{handWith(0.06, input.IndexTip, 0), buttons{squeeze: true}},
		{handWith(0.09, input.LittleTip, 0), buttons{menu: true}},
	} {
		script.Joints[input.Right] = c.joints
		hands := w.frame().Tracking.Hands
		right := hands[input.Right]
		if got := (buttons{right.Trigger, right.Squeeze, right.Menu}); got != c.want || hands[input.Left].Tracked {
			t.Errorf("pose %d gives %+v, want %+v of the right hand alone", n, got, c.want)
		}
		if right.Joints == nil || !near(right.Grip.Position, palm) || right.Aim.Apply(visibility.Forward).Sub(script.Head.Position).Len() < 1.3 {
			t.Errorf("pose %d gives %+v, want it at %v and pointing away", n, right, palm)
		}
	}

	script.Poses[rightHand+"/input/aim/pose"], script.Poses[rightHand+"/input/grip/pose"] = panelPose, panelPose
	for profile, bare := range map[string]bool{touch: false, simple: true} {
		script.Controllers = profile
		if right := w.frame().Tracking.Hands[input.Right]; (right.Joints != nil) != bare || !samePose(right.Aim, panelPose) {
			t.Errorf("with %s the hand is %+v", profile, right)
		}
	}
	if script.Unfocused = true; w.frame().Tracking.Hands != [2]input.Hand{} {
		t.Error("without focus there are hands")
	}
}

func TestAHeadsetThatTracksNoHandsIsNotAskedTo(t *testing.T) {
	script := xrtest.Start(t)
	script.NoHandTracker = true
	w := wear(t, script)
	if w.frame(); w.Describe().HandTracking.On() || script.Calls("LocateHandJointsEXT") > 0 {
		t.Errorf("hand tracking is %+v", w.Describe().HandTracking)
	}
}

func TestHandsInFrontOfThePanelGetALayerOverIt(t *testing.T) {
	w := wear(t, xrtest.Start(t))
	lift := func() { w.Display.frame.HandsInFront = true }
	if frame := w.submit(w.picture, w.panel, lift); frame.Over == nil || frame.Over[1].Part != frame.Views[1].Part {
		t.Errorf("got %+v, want the picture again over the panel", frame)
	}
	if w.submit(w.picture, w.panel).Over != nil || w.submit(w.picture, lift).Over != nil || w.submit(w.panel, lift).Over != nil {
		t.Error("there is such a layer with no hand, no panel or no new picture")
	}
}
