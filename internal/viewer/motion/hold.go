package motion

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/viewer/input"
	"vrrender/scenes"
	"vrrender/visibility"
)

const (
	// The model can be made to look from so many metres across to so many, and life size in any case.
	leastLook, mostLook = 0.15, 3
	// leastMetre keeps the near plane, which is fixed in the world, within 10 cm of the eyes.
	leastMetre = visibility.Near / 0.1
	// detent is the share by which the scale may miss life size and still be taken for it.
	detent = 0.08
	// leastApart is the distance between the hands below which it tells nothing of scale or heading.
	leastApart = 0.04
)

// hold is the grip that the hands have on the model. It moves and scales the room, so that the scene and its light stay as they are.
type hold struct {
	hands [2]bool
	// These are from when the grip began: the point of the world between the hands, the room's
	// heading and zoom, and the way from the left hand to the right in the room.
	anchor    mgl32.Vec3
	yaw, zoom float32
	apart     mgl32.Vec3
	// home is where the wearer last stood at life size, with their hands free.
	home struct {
		feet    mgl32.Vec3
		heading float32
	}
	homeAsked bool
}

func (h *hold) holding() bool { return h.hands != [2]bool{} }

func (h *hold) withBoth() bool { return h.hands == [2]bool{true, true} }

// between is the middle of the hands that hold, in the room.
func (h *hold) between(hands *[2]hand) mgl32.Vec3 {
	left, right := hands[input.Left].Grip.Position, hands[input.Right].Grip.Position
	switch {
	case h.withBoth():
		return left.Add(right).Mul(0.5)
	case h.hands[input.Left]:
		return left
	}
	return right
}

// useHold reports whether the model is held. Anything else that has moved the room must come with anew set.
func (v *Viewer) useHold(anew bool) bool {
	h, r := &v.hold, &v.room
	var hands [2]bool
	for side := range v.hands {
		hands[side] = v.hands[side].grabbing
	}
	if !h.holding() && r.zoom == 1 {
		h.home.feet, h.home.heading = r.feet(), r.yaw+r.headYaw()
	}
	apart := v.hands[input.Right].Grip.Position.Sub(v.hands[input.Left].Grip.Position)
	if hands != h.hands || anew {
		for side := range hands {
			v.effects.Haptic[side] = v.effects.Haptic[side] || hands[side] && !h.hands[side]
		}
		h.hands, h.yaw, h.zoom, h.apart = hands, r.yaw, r.zoom, apart
		h.anchor = r.point(h.between(&v.hands))
		return h.holding()
	}
	if !h.holding() {
		return false
	}
	if h.withBoth() {
		v.turnAndScale(apart)
	}
	r.origin = r.origin.Add(h.anchor.Sub(r.point(h.between(&v.hands))))
	v.ground.drift()
	return true
}

func (v *Viewer) turnAndScale(apart mgl32.Vec3) {
	h, r := &v.hold, &v.room
	level := func(way mgl32.Vec3) float32 { return mgl32.Vec2{way.X(), way.Z()}.Len() }
	now, _ := visibility.Heading(apart)
	if before, _ := visibility.Heading(h.apart); min(level(apart), level(h.apart)) > leastApart {
		r.yaw = float32(math.Remainder(float64(h.yaw+before-now), 2*math.Pi))
	}
	life, span := r.life, v.start.Span
	zoom := h.zoom * max(apart.Len(), leastApart) / max(h.apart.Len(), leastApart)
	zoom = mgl32.Clamp(zoom, min(leastLook*life/span, 1), max(life/max(span/mostLook, leastMetre), 1))
	if mgl32.Abs(zoom-1) < detent {
		if zoom = 1; r.zoom != 1 {
			v.effects.Haptic = [2]bool{true, true}
		}
	}
	r.setZoom(zoom)
}

// Rescaled says that the hands have taken the model from life size.
func (v *Viewer) Rescaled() bool { return v.room.zoom != 1 }

// AskLifeSize has the next Update do what a click of the main hand's stick does.
func (v *Viewer) AskLifeSize() { v.hold.homeAsked = true }

// regainSize goes back to life size, with the feet at a place.
func (v *Viewer) regainSize(feet mgl32.Vec3) {
	if v.room.zoom != 1 {
		v.room.setZoom(1)
		v.effects.Message = either(v.Scale() == 1, "Life size", scaleName(v.Scale())) // as of a speck, which is never shown at its own
	}
	v.room.standAt(feet)
	v.letGo()
}

// goHome undoes the scaling, and all the holding that went with it.
func (v *Viewer) goHome() {
	v.room.yaw = v.hold.home.heading - v.room.headYaw()
	v.regainSize(v.hold.home.feet)
	v.ground.drift()
	v.cancelAim()
}

func (v *Viewer) letGo() {
	v.hold.hands, v.hands[input.Left].grabbing, v.hands[input.Right].grabbing = [2]bool{}, false, false
}

// inMiniature says that the wearer looks down on a place, where a teleport lands at life size.
func (v *Viewer) inMiniature() bool { return v.start.Place && v.room.zoom < 1 }

func (v *Viewer) drawHold() {
	if !v.hold.withBoth() {
		return
	}
	left, right := v.room.point(v.hands[input.Left].Grip.Position), v.room.point(v.hands[input.Right].Grip.Position)
	v.overlay.Lines = append(v.overlay.Lines, scenes.Line{From: left, To: right, Colour: blue})
	v.overlay.Labels = append(v.overlay.Labels, scenes.Label{Text: scaleName(v.Scale()), At: left.Add(right).Mul(0.5), Pivot: mgl32.Vec2{0, -1.5}})
}
