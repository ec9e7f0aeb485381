package app

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/display"
	"vrrender/internal/native/xr"
	"vrrender/internal/native/xr/xrtest"
)

func TestAWearerWhoWalksGivesTheRuntimeVectorsAndTheRoomsChange(t *testing.T) {
	c := withOutputs(t, Headset, t.Output())
	c.Frames, c.Validate, c.Settings.Headset.MotionVectors, c.Settings.Motion.Fly = 12, true, display.VectorsYUp, true
	script := xrtest.Start(t)
	script.Controllers = "/interaction_profiles/valve/index_controller"
	script.Poses["/user/hand/left/input/aim/pose"], script.Poses["/user/hand/left/input/grip/pose"] = script.Head, script.Head
	script.Inputs["/user/hand/left/input/thumbstick"] = mgl32.Vec2{0, 1}
	check(t, Run(t.Context(), *c))
	var last xrtest.Motion
	for _, frame := range script.Frames {
		if frame.Views != nil && frame.Views[0].Motion.Extension == xr.EXTFrameSynthesisExtensionName {
			last = frame.Views[0].Motion
		}
	}
	step := mgl32.Vec3{0, 0, float32(-c.Settings.Motion.Speed / script.Headset.RefreshRate)} // LOCAL_FLOOR faces as the head first did
	if last.RoomChange.Position.Sub(step).Len() > 1e-4 {
		t.Errorf("the last motion is %+v, want the room moved by %v", last, step)
	}
}
