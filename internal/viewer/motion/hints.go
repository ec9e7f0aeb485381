package motion

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

// use is something that a control does, and a label tells of.
type use int

const (
	turning use = iota
	striding
	changingGait
	regainingSize
	openingPanel
	pulling
	gripping
	scaling
	useCount
)

const (
	// hintFade is the seconds in which a label comes or goes.
	hintFade = 0.4
	// A hand is being looked at once it has been for lookTime seconds within the cone whose cosine is lookCone.
	lookTime, lookCone = 0.4, 0.96
	// The labels begin so many metres beside a hand, and are so far apart at a metre from the eyes.
	hintGap, hintPitch = 0.06, 0.054
	// These are sines of a hand's angle to the side of the gaze.
	riseFrom, crossFrom, crossTo = 0.2, 0.37, 0.62
)

// hints are the labels on the hands. Each fades once its control has been used, and comes back while its hand is looked at.
type hints struct {
	used   [useCount]bool
	shown  [2][useCount]float32
	looked [2]float32
	// miniature says that the last frame was of one.
	miniature bool
	// toolHint is the last that a tool gave, and toolTexts that for a trigger and for a pinch.
	toolHint  string
	toolTexts [2]string
}

// hint is a label's text, and the point in the room that it is of.
type hint struct {
	text string
	of   mgl32.Vec3
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

// hintsFor lists, from the top down, what a hand's controls do now.
func (v *Viewer) hintsFor(side int, o Options) (list [useCount]hint) {
	inHand := v.hints.toolHint != ""
	h, pointing := &v.hands[side], side == v.pointing.side(o) && inHand
	main, _ := o.sides()
	leads := side == main || !v.hands[main].Tracked
	if h.Joints != nil {
		return v.hintsForBareHand(h, leads, pointing)
	}
	parts := partsOf(h)
	if leads {
		list[openingPanel] = hint{either(h.HasStick, "B or Menu\tTools, scene", "Menu\tTools, scene"), parts.menu}
		if inHand {
			list[openingPanel].text = either(h.HasStick, "B or Menu\tPut tool away", "Menu\tPut tool away")
		}
		list[pulling] = hint{either(v.inMiniature(), "Trigger\tStand there", "Trigger\tTeleport"), parts.trigger}
	}
	if pointing {
		list[pulling] = hint{v.hints.toolTexts[0], parts.trigger}
	}
	switch {
	case !h.HasStick:
	case side == main:
		list[turning] = hint{either(o.Fly, "Stick\tTurn, rise, sink", either(inHand, "Stick\tTurn, teleport", "Stick\tTurn")), parts.stick}
		list[regainingSize] = hint{either(v.room.zoom != 1, "Click\tLife size", ""), parts.stick}
		list[gripping] = hint{"Grip\tHold model", parts.grip}
	default:
		list[striding] = hint{either(o.Fly, "Stick\tFly", "Stick\tWalk"), parts.stick}
		list[changingGait] = hint{either(o.Fly, "Click\tWalk", "Click\tFly"), parts.stick}
		list[scaling] = hint{"Both grips\tScale", parts.grip}
	}
	return list
}

// noteUses marks what the hands are doing, and brings back the labels that have something new to say.
func (v *Viewer) noteUses(o Options) {
	main, off := o.sides()
	used := &v.hints.used
	for use, now := range [...]bool{
		turning: mgl32.Abs(v.hands[main].steering().X()) > released, striding: v.hands[off].steering().Len() > released,
		changingGait: v.effects.ToggleFly, openingPanel: v.panel.open, pulling: !v.panel.open && (v.hands[main].pulled || v.hands[off].pulled),
		gripping: v.hold.holding(), scaling: v.hold.withBoth(),
	} {
		used[use] = used[use] || now
	}
	if v.inMiniature() && !v.hints.miniature {
		used[pulling] = false
		used[openingPanel] = used[openingPanel] && v.hands[main].HasStick // or else life size is in the panel
	}
	v.hints.miniature = v.inMiniature()
	if hint := v.pointing.claim.Hint; hint != v.hints.toolHint {
		used[openingPanel] = used[openingPanel] && v.hints.toolHint != ""
		v.hints.toolHint, v.hints.toolTexts = hint, [...]string{"Trigger\t" + hint, "Pinch\t" + hint}
		used[pulling] = used[pulling] && hint == ""
	}
}

// isLookedAt leaves out a hand that is only in the way, as it points at what the eyes are on.
func (h *hand) isLookedAt(head visibility.Pose) bool {
	toHand := h.Grip.Position.Sub(head.Position).Normalize()
	points := h.Joints == nil && h.Aim.Orientation.Rotate(visibility.Forward).Dot(toHand) > 0.9
	return toHand.Dot(head.Orientation.Rotate(visibility.Forward)) > lookCone && !points && !h.Trigger && !h.Squeeze
}

func (v *Viewer) drawHints(o Options, seconds float32) {
	v.noteUses(o)
	for side := range v.hands {
		h, looked := &v.hands[side], &v.hints.looked[side]
		if !h.Tracked || !o.Hints {
			v.hints.shown[side], *looked = [useCount]float32{}, 0
			continue
		}
		*looked = either(h.isLookedAt(v.room.head), *looked+seconds, 0)
		list, rows := v.hintsFor(side, o), 0
		for _, hint := range list {
			rows += either(hint.text != "", 1, 0)
		}
		row := 0
		for use, hint := range list {
			shown := &v.hints.shown[side][use]
			wanted := (!v.hints.used[use] || *looked > lookTime) && !v.panel.open && !v.hold.withBoth()
			if *shown = mgl32.Clamp(*shown+either(wanted, seconds, -seconds)/hintFade, 0, 1); hint.text == "" {
				*shown = 0
				continue
			}
			if *shown > 0 {
				v.drawHint(side, hint, row, rows, 1-*shown)
			}
			row++
		}
	}
}

// drawHint puts a label in a row of a hand's stack. That is on its outer side, where the other hand's is not.
// Toward the edge of the view the stack rises clear of the hand, and then crosses over it.
func (v *Viewer) drawHint(side int, hint hint, row, rows int, faded float32) {
	head, middle := v.room.head, v.hands[side].Grip.Position
	away, outward := middle.Sub(head.Position), float32(2*side-1)
	up := away.Cross(head.Orientation.Rotate(visibility.Right)).Mul(-1)
	up = cmp.Or(up, visibility.Up).Normalize()
	right := cmp.Or(away.Cross(up), visibility.Right).Normalize()
	aside := outward * cmp.Or(away, visibility.Forward).Normalize().Dot(head.Orientation.Rotate(visibility.Right))
	risen, crossed := mgl32.Clamp((aside-riseFrom)/(crossFrom-riseFrom), 0, 1), mgl32.Clamp((aside-crossFrom)/(crossTo-crossFrom), 0, 1)
	pitch := hintPitch * away.Len()
	height := (float32(rows-1)*(1+risen)/2-float32(row))*pitch + 0.02 + risen*hintGap
	at := v.room.point(middle.Add(right.Mul(outward * hintGap * (1 - 2*crossed))).Add(up.Mul(height)))
	v.overlay.Lines = append(v.overlay.Lines, scenes.Line{From: v.room.point(hint.of), To: at, Colour: shell, Faded: faded})
	v.overlay.Labels = append(v.overlay.Labels, scenes.Label{Text: hint.text, At: at, Pivot: mgl32.Vec2{-outward, 0}, Faded: faded})
}
