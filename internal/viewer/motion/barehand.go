package motion

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/viewer/input"
)

var glove = mgl32.Vec3{0.5, 0.53, 0.6}

// drawBareHand joins the joints of each finger, from the wrist out. The tips that pinch light up.
func (v *Viewer) drawBareHand(h *hand) {
	bone := func(from, to int, colour mgl32.Vec3) {
		a, b := h.Joints[from], h.Joints[to]
		v.addInRoom(a.Position, b.Position, a.Radius, b.Radius, colour)
	}
	first := input.Wrist + 1
	for _, tip := range input.Tips {
		bone(input.Wrist, first, glove)
		for joint := first; joint < tip; joint++ {
			bone(joint, joint+1, lit(h.Squeeze || h.Trigger && joint+1 == tip && tip <= input.IndexTip, glove))
		}
		first = tip + 1
	}
}

func (v *Viewer) hintsForBareHand(h *hand, leads, pointing bool) (list [useCount]hint) {
	pinch, palm := h.Joints[input.IndexTip].Position, h.Joints[input.Palm].Position
	if leads {
		list[pulling] = hint{either(v.inMiniature(), "Pinch\tStand there", "Pinch\tTeleport"), pinch}
		list[gripping] = hint{"Fist\tHold model", palm}
	}
	if pointing {
		list[pulling] = hint{v.hints.toolTexts[1], pinch}
	}
	if !leads || !v.hands[input.Left].Tracked || !v.hands[input.Right].Tracked {
		list[openingPanel] = hint{either(v.Rescaled(), "Pinch little finger\tTools, life size", "Pinch little finger\tTools"), h.Joints[input.LittleTip].Position}
	}
	if !leads {
		list[scaling] = hint{"Both fists\tScale", palm}
	}
	return list
}
