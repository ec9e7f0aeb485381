package motion

import (
	"cmp"

	"vrrender/internal/viewer/input"
	"vrrender/visibility"
)

// toolHand is the hand that points for a tool: the main one, then whichever pulled its trigger last.
type toolHand struct {
	tool   input.Tool
	button input.Button
	claim  input.Claim
	// swapped says that it is the off hand.
	swapped bool
}

// SetTool gives the tool that the triggers serve before they teleport. With nil there is none.
func (v *Viewer) SetTool(tool input.Tool) { v.pointing.tool = tool }

func (t *toolHand) side(o Options) int {
	main, off := o.sides()
	if t.swapped {
		return off
	}
	return main
}

// useTool comes after all that moves the room, so that the ray leaves the hand as it is drawn.
func (v *Viewer) useTool(o Options) {
	t := &v.pointing
	if hand, other := &v.hands[t.side(o)], &v.hands[1-t.side(o)]; !t.button.Held && (other.pulled && t.claim.Button || other.Tracked && !hand.Tracked) {
		t.swapped = !t.swapped
	}
	hand := &v.hands[t.side(o)]
	aim := v.room.pose(hand.Aim)
	ray := input.Ray{
		Origin: aim.Position, Direction: aim.Orientation.Rotate(visibility.Forward), Eye: v.room.eyes(),
		Present: hand.Tracked && !v.panel.open && v.teleport.by != byStick,
	}
	if t.claim = t.button.Offer(t.tool, ray, hand.pulled, hand.Trigger && ray.Present, &v.overlay); t.button.Held && hand.pulled {
		v.cancelAim()
		v.effects.Haptic[t.side(o)] = true
	}
	if ray.Present && (t.claim.Button || t.button.Held) {
		v.add(ray.Origin, ray.Origin.Add(ray.Direction.Mul(cmp.Or(t.claim.Reach, missedRay*v.room.metre))), beamRadius, beamRadius, blue)
	}
}
