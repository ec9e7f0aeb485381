package lettering

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// wornShare is how much of the way to a lens's edge text can be read in. Beyond it is blur, or the mask.
const wornShare = 0.88

// side is a plane that bounds a view. The zero one bounds nothing.
type side struct{ eye, inward mgl32.Vec3 }

func sidesOf(view visibility.View, flat bool) [2]side {
	left, right, _, _ := view.FOV.Tangents()
	if !flat {
		left, right = left*wornShare, right*wornShare
	}
	eye, turn := view.Pose.Position, view.Pose.Orientation
	return [2]side{{eye, turn.Rotate(mgl32.Vec3{1, 0, left})}, {eye, turn.Rotate(mgl32.Vec3{-1, 0, -right})}}
}

// slideIn moves a plate's centre along its line until every view has all of it.
// It stays over its place, so it leaves the view when that does.
func (s sight) slideIn(p paper, centre mgl32.Vec2, halfWidth float32) mgl32.Vec2 {
	reach, line, across := max(halfWidth, mgl32.Abs(centre.X())), p.origin.Add(p.up.Mul(centre.Y())), centre.X()
	for _, pair := range s.sides {
		for _, side := range pair {
			inside, perEm := line.Sub(side.eye).Dot(side.inward), p.right.Dot(side.inward)
			if over := halfWidth*mgl32.Abs(perEm) - inside - across*perEm; over > 0 && perEm != 0 {
				across = mgl32.Clamp(across+over/perEm, -reach, reach)
			}
		}
	}
	return mgl32.Vec2{across, centre.Y()}
}
