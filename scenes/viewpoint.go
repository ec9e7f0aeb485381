package scenes

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// EyeHeight is how far a standing visitor's eyes are above the floor, in metres.
const EyeHeight = 1.7

// closestLook is the distance at which a point ahead is about 12° off the axis of either eye.
const closestLook = 0.15

// glancing is the cosine below which a surface is seen too nearly edge on.
const glancing = 0.25

// Viewpoint returns Start if it is set. Otherwise it frames the [Scene.Focus] from the front,
// which is +Z: a little to the right and above, so that a box shows three faces.
// A flat model is framed from the side that it faces.
func (s *Scene) Viewpoint() Viewpoint {
	if s.Start != nil {
		return *s.Start
	}
	return s.Framing(s.Focus())
}

// Framing is the view of a part of the scene that [Scene.Viewpoint] takes of its focus.
func (s *Scene) Framing(bounds visibility.Box) Viewpoint {
	if bounds.Empty() {
		eyes := visibility.Up.Mul(EyeHeight)
		return Viewpoint{Position: eyes, LookAt: eyes.Add(visibility.Forward)}
	}
	centre, radius := bounds.Centre(), bounds.HalfSize().Len()
	distance := max(
		2*radius,           // fills 60°, which a 90° view holds even on its shorter side
		radius+closestLook, // keeps a tiny model in view of both eyes
		centre.Len()*1e-5,  // survives rounding far from the origin
	)
	towardsViewer := mgl32.Vec3{0.5, 0.4, 1}.Normalize()
	if front := s.flatFront(towardsViewer); front.Dot(towardsViewer) < glancing*front.Len() {
		for axis, part := range front {
			if part < -glancing*front.Len()/4 {
				towardsViewer[axis] *= -1
			}
		}
	}
	return Viewpoint{Position: centre.Add(towardsViewer.Mul(distance)), LookAt: centre}
}

// Viewpoint is a place for the head, and a point that it faces.
type Viewpoint struct {
	Position, LookAt mgl32.Vec3
}
