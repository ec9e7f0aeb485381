package headset

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/native/xr"
	"vrrender/internal/viewer/input"
	"vrrender/visibility"
)

// bareHands reads XR_EXT_hand_tracking. Its trackers go with the session.
type bareHands struct {
	// trackers are zero if there are none.
	trackers [2]xr.HandTrackerEXT
	joints   [2]input.Joints
	before   [2]input.Hand

	// What the runtime is handed lives here, so that a frame allocates nothing.
	info      xr.HandJointsLocateInfoEXT
	locations xr.HandJointLocationsEXT
	located   [len(input.Joints{})]xr.HandJointLocationEXT
}

// findHandTracker has a call to itself, since the core validation layer refuses this structure in one chain with the eye tracker's.
func (i *instance) findHandTracker() error {
	if !i.has(xr.EXTHandTrackingExtensionName) {
		return nil
	}
	var system xr.SystemProperties
	var tracker xr.SystemHandTrackingPropertiesEXT
	system.Extend(&tracker)
	err := xr.GetSystemProperties(i.handle, i.system, &system)
	i.tracksHands = tracker.SupportsHandTracking != xr.False
	return err
}

func (b *bareHands) open(s *session) error {
	if !s.instance.tracksHands {
		return nil
	}
	for side, hand := range [...]xr.HandEXT{input.Left: xr.HandLeftEXT, input.Right: xr.HandRightEXT} {
		var err error
		if b.trackers[side], err = xr.CreateHandTrackerEXT(s.handle, &xr.HandTrackerCreateInfoEXT{Hand: hand, HandJointSet: xr.HandJointSetDefaultEXT}); err != nil {
			b.trackers = [2]xr.HandTrackerEXT{}
			return s.tolerate("hand tracking", err)
		}
	}
	return nil
}

// read puts each bare hand in its controller's place. Some runtimes guess the joints of a hand that holds one,
// and some make a bare hand out to be a simple controller, so only a controller with a stick is believed.
func (b *bareHands) read(hands *[2]input.Hand, head visibility.Pose, floor xr.Space, at xr.Time) error {
	for side, tracker := range b.trackers {
		before, hand := b.before[side], &hands[side]
		if b.before[side] = (input.Hand{}); tracker == 0 || hand.Tracked && hand.HasStick {
			continue
		}
		found, err := b.locate(side, floor, at)
		if err != nil {
			return err
		} else if !found {
			continue
		}
		b.before[side] = b.joints[side].Gesture(before, side, head)
		simple := *hand
		if *hand = b.before[side]; simple.Tracked { // the runtime's own ray and pinch are the ones that its wearer knows
			hand.Aim, hand.Trigger, hand.Menu = simple.Aim, (simple.Trigger || hand.Trigger) && !hand.Squeeze, simple.Menu || hand.Menu
		}
	}
	return nil
}

func (b *bareHands) locate(side int, floor xr.Space, at xr.Time) (found bool, err error) {
	b.info = xr.HandJointsLocateInfoEXT{BaseSpace: floor, Time: at}
	b.locations = xr.HandJointLocationsEXT{JointCount: uint32(len(b.located)), JointLocations: &b.located[0]}
	if err := xr.LocateHandJointsEXT(b.trackers[side], &b.info, &b.locations); err != nil || b.locations.IsActive == xr.False {
		return false, err
	}
	for n, joint := range b.located {
		if joint.LocationFlags&xr.SpaceLocationPositionValidBit == 0 {
			return false, nil
		}
		place := joint.Pose.Position
		b.joints[side][n] = input.Joint{Position: mgl32.Vec3{place.X, place.Y, place.Z}, Radius: joint.Radius}
	}
	return true, nil
}
