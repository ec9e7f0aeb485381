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
	first := len(v.overlay.Props)
	for side := range v.hands {
		v.drawHand(&v.hands[side])
	}
	if hand := &v.hands[v.panel.side]; v.panel.open && hand.Tracked {
		v.addInRoom(hand.Aim.Position, hand.Aim.Apply(visibility.Forward.Mul(v.panel.ray)), beamRadius, beamRadius, blue)
	}
	v.liftOverPanel(v.overlay.Props[first:])
	v.drawTeleport()
	v.drawHold()
}

// drawHand shows it through a product's floor, which lies as high as a table, and so over hands at rest.
func (v *Viewer) drawHand(h *hand) {
	if !h.Tracked {
		return
	}
	first := len(v.overlay.Props)
	if h.Joints != nil {
		v.drawBareHand(h)
	} else {
		v.drawController(h)
	}
	eyes := v.room.eyes()
	way := v.room.point(h.Grip.Position).Sub(eyes)
	const handLength = 0.1
	if hit, found := v.ground.cast(eyes, way, way.Len()+handLength*v.room.metre); found && v.ground.index.IsBackdrop(hit) {
		for n := first; n < len(v.overlay.Props); n++ {
			v.overlay.Props[n].OverScene = true
		}
	}
}

// parts are the places on a controller, in the room.
type parts struct {
	head                       visibility.Pose
	stick, menu, trigger, grip mgl32.Vec3
}

func partsOf(h *hand) parts {
	const lean = 0.008
	head := visibility.Pose{Orientation: h.Aim.Orientation, Position: h.Grip.Apply(mgl32.Vec3{0, 0, -0.035})}
	return parts{
		head: head, stick: head.Apply(mgl32.Vec3{lean * h.Stick.X(), 0.031, -0.016 - lean*h.Stick.Y()}), menu: head.Apply(mgl32.Vec3{0, 0.02, 0.006}),
		trigger: head.Apply(mgl32.Vec3{0, -0.032, -0.024}), grip: h.Grip.Apply(mgl32.Vec3{0, 0, 0.02}),
	}
}

// drawController puts a handle through the fist, along which the grip's -Z runs
// toward the thumb, and on top of it a head that points as the aim does.
func (v *Viewer) drawController(h *hand) {
	parts := partsOf(h)
	head := parts.head
	on := func(y, z float32) mgl32.Vec3 { return head.Apply(mgl32.Vec3{0, y, z}) }
	v.addInRoom(h.Grip.Apply(mgl32.Vec3{0, 0, 0.05}), head.Position, 0.014, 0.018, lit(h.Squeeze, charcoal))
	v.addInRoom(head.Position, on(0, -0.03), 0.023, 0.017, shell)
	v.addInRoom(on(0, -0.035), on(0, -0.042), 0.011, 0.008, blue)
	v.addInRoom(on(-0.015, -0.028), parts.trigger, 0.007, 0.005, lit(h.Trigger, charcoal))
	v.addInRoom(parts.menu, parts.menu, 0.0055, 0.0055, lit(h.Menu, charcoal))
	if h.HasStick {
		v.addInRoom(on(0.016, -0.016), parts.stick, 0.004, 0.007, lit(h.StickClick, charcoal))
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
	// On a miniature the ring shrinks with it, but not out of sight.
	size := max(v.landing().metre/v.room.metre, 0.08)
	radius := func(joint int) float32 { return min(beamRadius*float32(1+joint), max(lineRadius*size, beamRadius)) }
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
		return surface.Apply(mgl32.Vec3{ringRadius * float32(cos), ringRadius * float32(sin), -lineRadius}.Mul(size * v.room.metre))
	}
	for n := range ringPieces {
		v.add(rim(n), rim(n+1), radius(arcPieces), radius(arcPieces), colour)
	}
}
