package motion

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

var (
	shell    = mgl32.Vec3{0.62, 0.63, 0.66}
	charcoal = mgl32.Vec3{0.05, 0.055, 0.065}
	blue     = mgl32.Vec3{0.1, 0.5, 1}
	green    = mgl32.Vec3{0.1, 0.9, 0.25}
	red      = mgl32.Vec3{1, 0.08, 0.05}
)

const (
	ringPieces = 24
	ringRadius = 0.25
	// lineRadius is that of the ring, and of the arc away from the hand.
	lineRadius = 0.012
	// beamRadius is that of the ray and the arc as they leave the hand.
	beamRadius = 0.002
)

// add takes ends in the world, and radii in the wearer's metres.
func (v *Viewer) add(from, to mgl32.Vec3, fromRadius, toRadius float32, colour mgl32.Vec3) {
	v.overlay.Props = append(v.overlay.Props, scenes.Prop{
		From: from, To: to, FromRadius: fromRadius * v.room.metre, ToRadius: toRadius * v.room.metre, Colour: colour,
	})
}

func (v *Viewer) addInRoom(from, to mgl32.Vec3, fromRadius, toRadius float32, colour mgl32.Vec3) {
	v.add(v.room.point(from), v.room.point(to), fromRadius, toRadius, colour)
}

func (v *Viewer) draw() {
	for side := range v.hands {
		if v.hands[side].Tracked {
			v.drawController(&v.hands[side])
		}
	}
	if hand := &v.hands[v.panel.side]; v.panel.open && hand.Tracked {
		v.addInRoom(hand.Aim.Position, hand.Aim.Apply(visibility.Forward.Mul(v.panel.ray)), beamRadius, beamRadius, blue)
	}
	v.drawTeleport()
}

// drawController puts a handle through the fist, along which the grip's -Z runs
// toward the thumb, and on top of it a head that points as the aim does.
func (v *Viewer) drawController(h *hand) {
	head := visibility.Pose{Orientation: h.Aim.Orientation, Position: h.Grip.Apply(mgl32.Vec3{0, 0, -0.035})}
	on := func(x, y, z float32) mgl32.Vec3 { return head.Apply(mgl32.Vec3{x, y, z}) }
	v.addInRoom(h.Grip.Apply(mgl32.Vec3{0, 0, 0.05}), head.Position, 0.014, 0.018, lit(h.Squeeze, charcoal))
	v.addInRoom(head.Position, on(0, 0, -0.03), 0.023, 0.017, shell)
	v.addInRoom(on(0, 0, -0.035), on(0, 0, -0.042), 0.011, 0.008, blue)
	v.addInRoom(on(0, -0.015, -0.028), on(0, -0.032, -0.024), 0.007, 0.005, lit(h.Trigger, charcoal))
	if h.HasStick {
		const lean = 0.008
		v.addInRoom(on(0, 0.018, -0.005), on(lean*h.Stick.X(), 0.031, -0.005-lean*h.Stick.Y()), 0.004, 0.007, lit(h.StickClick, charcoal))
	}
}

func lit(pressed bool, otherwise mgl32.Vec3) mgl32.Vec3 {
	if pressed {
		return blue
	}
	return otherwise
}

func (v *Viewer) drawTeleport() {
	t := &v.teleport
	colour := red
	if t.valid {
		colour = green
	}
	radius := func(joint int) float32 { return min(beamRadius*float32(1+joint), lineRadius) }
	for n := range t.pieces {
		v.add(t.arc[n], t.arc[n+1], radius(n), radius(n+1), colour)
	}
	if !t.landed {
		return
	}
	surface := visibility.LookAt(mgl32.Vec3{}, t.hit.Normal)
	surface.Position = t.hit.Position
	rim := func(joint int) mgl32.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(joint) / ringPieces)
		return surface.Apply(mgl32.Vec3{ringRadius * float32(cos), ringRadius * float32(sin), -lineRadius}.Mul(v.room.metre))
	}
	for n := range ringPieces {
		v.add(rim(n), rim(n+1), lineRadius, lineRadius, colour)
	}
}
