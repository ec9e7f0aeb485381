package motion

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/viewer/input"
	"vrrender/scenes"
	"vrrender/visibility"
)

// PanelMetres is the panel's width and height in the room.
const PanelMetres = 0.8

const (
	// The panel opens so far ahead of the eyes, and so far below them.
	panelAhead = 1
	panelBelow = 0.15
	// scrollSpeed is in notches a second.
	scrollSpeed = 10
	// missedRay is the length of a ray that meets no panel.
	missedRay = 0.5
)

// panel is the settings panel's place in the room, and the hand that points at it.
type panel struct {
	open, placed bool
	pose         visibility.Pose

	side    int
	pressed bool
	// ray is how far the pointing ray reaches.
	ray float32
}

func (p *panel) setOpen(open bool) {
	if open != p.open {
		*p = panel{open: open}
	}
}

func (v *Viewer) usePanel(o Options, seconds float32) {
	p := &v.panel
	if !p.open {
		return
	}
	if !p.placed {
		p.place(&v.room)
		p.side, _ = o.sides()
	}
	p.chooseHand(&v.hands)
	hand := &v.hands[p.side]
	pointer := p.point(hand)
	if pointer.Present {
		for side := range v.hands {
			pointer.Scroll += pastDeadZone(v.hands[side].Stick).Y() * scrollSpeed * seconds
		}
	}
	if hand.pulled && pointer.Pressed {
		v.effects.Haptic[p.side] = true
	}
	v.effects.PanelOpen, v.effects.PanelPose, v.effects.Pointer = true, p.pose, pointer
}

func (p *panel) place(r *room) {
	centre := visibility.Facing(r.head.Position, r.headYaw(), 0).Apply(mgl32.Vec3{0, -panelBelow, -panelAhead})
	p.pose, p.placed = visibility.LookAt(r.head.Position, centre), true
	p.pose.Position = centre
}

// chooseHand passes the pointer to the other hand if it clicks or is the only one, but never in mid-drag.
func (p *panel) chooseHand(hands *[2]hand) {
	other := 1 - p.side
	if !p.pressed && (hands[other].pulled || hands[other].Tracked && !hands[p.side].Tracked) {
		p.side = other
	}
}

// point follows a hand's ray. A drag carries on past the panel's edge, as a mouse's does.
func (p *panel) point(h *hand) input.Pointer {
	aim := p.pose.Inverse().Mul(h.Aim)
	direction := aim.Orientation.Rotate(visibility.Forward)
	p.ray = missedRay
	if !h.Tracked || aim.Position.Z() < 0 || direction.Z() >= 0 {
		p.pressed = false
		return input.Pointer{}
	}
	distance := -aim.Position.Z() / direction.Z()
	at := aim.Position.Add(direction.Mul(distance)).Mul(1 / PanelMetres)
	within := max(mgl32.Abs(at.X()), mgl32.Abs(at.Y())) <= 0.5
	if within {
		p.ray = distance
	}
	p.pressed = h.Trigger && (p.pressed || h.pulled && within)
	return input.Pointer{
		At:      mgl32.Vec2{0.5 + at.X(), 0.5 - at.Y()}.Mul(input.PanelSide),
		Present: within || p.pressed,
		Pressed: p.pressed,
	}
}

// liftOverPanel marks the props that are on the wearer's side of the open panel.
func (v *Viewer) liftOverPanel(props []scenes.Prop) {
	if !v.panel.open {
		return
	}
	panel := v.room.pose(v.panel.pose)
	back := panel.Orientation.Rotate(visibility.Forward)
	beyond := func(point mgl32.Vec3) bool { return point.Sub(panel.Position).Dot(back) > 0 }
	for n := range props {
		props[n].InFront = beyond(props[n].From) == beyond(v.room.eyes())
		v.effects.HandsInFront = v.effects.HandsInFront || props[n].InFront
	}
}
