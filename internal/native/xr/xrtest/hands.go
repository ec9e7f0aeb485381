package xrtest

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/native/cabi"
	"vrrender/internal/native/xr"

	"vrrender/visibility"
)

func (c commands) CreateHandTrackerEXT(_ xr.Session, info *xr.HandTrackerCreateInfoEXT, handle *xr.HandTrackerEXT) xr.Result {
	if c.script.NoHandTracker {
		return c.violation(xr.ErrorFeatureUnsupported, "the system tracks no hands")
	}
	if info.Hand != xr.HandLeftEXT && info.Hand != xr.HandRightEXT || info.HandJointSet != xr.HandJointSetDefaultEXT {
		return c.violation(xr.ErrorValidationFailure, "there is no such hand, or set of joints")
	}
	*handle = newHandle[xr.HandTrackerEXT](c.script)
	c.script.session.hands[*handle] = info.Hand
	return xr.Success
}

func (c commands) LocateHandJointsEXT(tracker xr.HandTrackerEXT, info *xr.HandJointsLocateInfoEXT, locations *xr.HandJointLocationsEXT) xr.Result {
	const valid = xr.SpaceLocationOrientationValidBit | xr.SpaceLocationPositionValidBit
	r := c.script
	if _, live := r.session.spaces[info.BaseSpace]; !live || int(locations.JointCount) != len(Joints{}) {
		return c.violation(xr.ErrorValidationFailure, "the space is not live, or there is room for %d joints", locations.JointCount)
	}
	joints, located := r.Joints[r.session.hands[tracker]-xr.HandLeftEXT], cabi.Slice(locations.JointLocations, locations.JointCount)
	base, _ := r.locate(info.BaseSpace, info.Time)
	clear(located)
	if locations.IsActive = flag(joints != nil); joints != nil {
		for n, joint := range joints {
			located[n] = xr.HandJointLocationEXT{LocationFlags: valid, Pose: posef(base.Inverse().Mul(visibility.Facing(joint.Position, 0, 0))), Radius: joint.Radius}
		}
	}
	return xr.Success
}

// Joints are a bare hand's, in the extension's order.
type Joints [26]struct {
	Position mgl32.Vec3
	Radius   float32
}
