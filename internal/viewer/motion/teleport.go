package motion

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes/raycast"
	"vrrender/visibility"
)

// The arc is the flight of a thrown ball, in straight pieces of arcStep seconds.
const (
	throwSpeed = 10
	gravity    = 10
	arcStep    = 0.05
	arcPieces  = 56
)

// aimer is the control that holds an aim.
type aimer int

const (
	byNothing aimer = iota
	byStick
	byTrigger
)

// teleport is an aim, and where it lands in the world.
type teleport struct {
	by   aimer
	side int

	arc    [arcPieces + 1]mgl32.Vec3
	pieces int
	landed bool
	hit    raycast.Hit
	// valid says that the wearer can stand there.
	valid bool
}

// useTeleport begins, drops or carries out an aim.
func (v *Viewer) useTeleport(o Options) {
	t := &v.teleport
	main, _ := o.sides()
	hand := &v.hands[t.side]
	switch {
	case t.by == byNothing:
		v.beginAim(o)
	case !hand.Tracked || v.panel.open || hand.grabbing || t.by == byStick && (o.Fly || t.side != main):
		v.cancelAim()
	case t.by == byStick && hand.Stick.Len() < released || t.by == byTrigger && !hand.Trigger:
		// The landing is last frame's, which the wearer saw: letting go jogs the hand.
		if t.valid {
			if v.inMiniature() {
				v.regainSize(t.hit.Position)
			}
			v.room.standAt(t.hit.Position)
			v.ground.leave()
			v.effects.Haptic[t.side] = true
		}
		v.cancelAim()
	}
}

func (v *Viewer) beginAim(o Options) {
	if v.panel.open {
		return
	}
	main, _ := o.sides()
	for side := range v.hands {
		switch hand := &v.hands[side]; {
		case hand.pulled && !hand.grabbing:
			v.teleport.by, v.teleport.side = byTrigger, side
		case side == main && hand.Tracked && !o.Fly && strongerAxis(hand.steering()).Y() >= pushed:
			v.teleport.by, v.teleport.side = byStick, side
		}
	}
}

func (v *Viewer) cancelAim() {
	if v.teleport.by == byStick {
		v.hands[v.teleport.side].stickSpent = true
	}
	v.teleport.by = byNothing
}

// landing is the room as a teleport would leave it.
func (v *Viewer) landing() room {
	r := v.room
	if v.inMiniature() {
		r.setZoom(1)
	}
	return r
}

// trace follows the arc from the aiming hand to the first surface.
func (t *teleport) trace(hands *[2]hand, r *room, landing room, g ground) {
	t.pieces, t.landed, t.valid = 0, false, false
	if t.by == byNothing {
		return
	}
	aim := r.pose(hands[t.side].Aim)
	velocity := aim.Orientation.Rotate(visibility.Forward).Mul(throwSpeed)
	t.arc[0] = aim.Position
	for t.pieces < arcPieces && !t.landed {
		from := t.arc[t.pieces]
		t.pieces++
		flight := float32(t.pieces) * arcStep
		to := aim.Position.Add(velocity.Sub(visibility.Up.Mul(gravity * flight / 2)).Mul(flight * r.metre))
		// Reaching a little further leaves no crack at a joint for a floor to lie in.
		piece := to.Sub(from)
		if t.hit, t.landed = g.cast(from, piece, piece.Len()*1.01); t.landed {
			to = t.hit.Position
		}
		t.arc[t.pieces] = to
	}
	t.valid = t.landed && isLevel(t.hit) && g.headroomLacking(t.hit.Position, sole, &landing) == 0
}
