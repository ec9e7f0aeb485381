package input

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// Joint is a ball of a bare hand, in the room.
type Joint struct {
	Position mgl32.Vec3
	Radius   float32
}

// Joints are in the order of XR_EXT_hand_tracking: the palm, the wrist, and then each finger from its base to its tip.
type Joints [26]Joint

// Some of the joints.
const (
	Palm         = 0
	Wrist        = 1
	ThumbTip     = 5
	IndexKnuckle = 7
	IndexTip     = 10
	MiddleTip    = 15
	RingTip      = 20
	LittleTip    = 25
)

// Tips run from the thumb's to the little finger's.
var Tips = [...]int{ThumbTip, IndexTip, MiddleTip, RingTip, LittleTip}

// In metres. A gesture begins at the first and lasts until the second, so that a trembling hand makes only one.
const (
	// These are between the skins of two fingertips.
	pinched, unpinched = 0.008, 0.025
	// These are from a fingertip to the middle of the palm.
	curled, uncurled = 0.05, 0.065
)

// Gesture is what a bare hand does in place of a controller, given what it did a frame ago.
// A pinch is the trigger, a fist the grip, and the thumb on the little finger the menu.
func (j *Joints) Gesture(before Hand, side int, head visibility.Pose) Hand {
	apart := func(a, b int) float32 { return j[a].Position.Sub(j[b].Position).Len() }
	touches := func(tip int, did bool) bool {
		gap := apart(ThumbTip, tip) - j[ThumbTip].Radius - j[tip].Radius
		return gap < pinched || did && gap < unpinched
	}
	h := Hand{Tracked: true, Joints: j}
	straightest := max(apart(IndexTip, Palm), apart(MiddleTip, Palm), apart(RingTip, Palm), apart(LittleTip, Palm))
	if h.Squeeze = straightest < curled || before.Squeeze && straightest < uncurled; !h.Squeeze {
		// As a fist opens, its fingers brush the thumb.
		h.Trigger = touches(IndexTip, before.Trigger) && (before.Trigger || apart(IndexTip, Palm) > uncurled)
		h.Menu = touches(LittleTip, before.Menu) && !h.Trigger && (before.Menu || apart(MiddleTip, Palm) > uncurled)
	}
	// A ray from the shoulder through the knuckle is steady, and a pinch does not jog it.
	shoulder := visibility.Facing(head.Position, head.Yaw(), 0).Apply(mgl32.Vec3{0.15 * float32(2*side-1), -0.2, 0.05})
	h.Aim = visibility.LookAt(shoulder, j[IndexKnuckle].Position)
	h.Grip = visibility.Pose{Orientation: h.Aim.Orientation, Position: j[Palm].Position}
	h.Aim.Position = j[IndexKnuckle].Position
	return h
}
