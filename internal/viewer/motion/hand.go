package motion

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/viewer/input"
)

// How far a stick leans. A gesture begins at pushed and lasts until released, so a trembling thumb makes only one.
const (
	deadZone = 0.2
	released = 0.35
	pushed   = 0.7
)

// hand is a controller, and what has changed on it.
type hand struct {
	input.Hand
	// pulled and stickClicked hold for the frame in which the trigger or the stick goes down.
	pulled, stickClicked bool
	// stickSpent keeps a push that was meant for something else from moving the viewer.
	stickSpent bool
	// grabbing holds from a squeeze that begins with the panel closed, until it ends or a stick makes it one to hurry.
	grabbing bool
}

func (h *hand) read(now input.Hand, panelOpen bool) {
	// A hand that has just come back may still hold the trigger that closed the runtime's menu.
	h.pulled = now.Trigger && !h.Trigger && now.Tracked && h.Tracked
	h.grabbing = now.Squeeze && now.Tracked && !panelOpen && (h.grabbing || !h.Squeeze && h.Tracked)
	h.stickClicked = now.StickClick && !h.StickClick
	h.stickSpent = (h.stickSpent || panelOpen) && now.Stick.Len() > deadZone
	h.Hand = now
}

// steering is the stick, as far as it may move the viewer.
func (h *hand) steering() mgl32.Vec2 {
	if h.stickSpent {
		return mgl32.Vec2{}
	}
	return h.Stick
}

// pastDeadZone grows from nothing at the dead zone's edge to 1 at the rim.
func pastDeadZone(stick mgl32.Vec2) mgl32.Vec2 {
	lean := stick.Len()
	if lean <= deadZone {
		return mgl32.Vec2{}
	}
	return stick.Mul((min(lean, 1) - deadZone) / (1 - deadZone) / lean)
}

// strongerAxis drops the other, for a stick whose axes do different things.
func strongerAxis(stick mgl32.Vec2) mgl32.Vec2 {
	if mgl32.Abs(stick.X()) > mgl32.Abs(stick.Y()) {
		return mgl32.Vec2{stick.X(), 0}
	}
	return mgl32.Vec2{0, stick.Y()}
}

// sides returns the hand that turns and points, and the one that walks.
func (o Options) sides() (main, off int) {
	if o.LeftHanded {
		return input.Left, input.Right
	}
	return input.Right, input.Left
}
