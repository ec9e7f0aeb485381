package scenes

import (
	"github.com/go-gl/mathgl/mgl32"
)

// Section leaves out every surface above a level plane. Lamps above it still shine.
type Section struct {
	// Height is the plane's Y in the world.
	Height float32
	// Caps close the solids that the plane cuts. The slice is replaced, never edited.
	Caps []Outline
}

// SectionAt cuts a hair below a height in the world, so that a ceiling at just that height goes, and its walls are capped.
func SectionAt(height, sceneSpan float32) *Section {
	const hair = 2e-6
	return &Section{Height: height - hair*(sceneSpan+mgl32.Abs(height))}
}

// Outline is a closed loop of points (X, Z) in a section's plane: the rim of a solid, or of a hole in one.
type Outline struct {
	Points    []mgl32.Vec2
	Low, High mgl32.Vec2
	// Area is negative for a hole.
	Area float32
	// Instance is one of those whose surfaces make it.
	Instance int
}

// Surrounds reports whether a point is within the loop.
func (o *Outline) Surrounds(point mgl32.Vec2) (inside bool) {
	if point[0] < o.Low[0] || point[0] > o.High[0] || point[1] < o.Low[1] || point[1] > o.High[1] {
		return false
	}
	from := o.Points[len(o.Points)-1]
	for _, to := range o.Points {
		if (from[1] > point[1]) != (to[1] > point[1]) && point[0] < from[0]+(point[1]-from[1])/(to[1]-from[1])*(to[0]-from[0]) {
			inside = !inside
		}
		from = to
	}
	return inside
}

// CapAt finds the smallest solid that is cut at a point (X, Z).
func (s *Section) CapAt(point mgl32.Vec2) (instance int, found bool) {
	var solids int
	var smallest *Outline
	for n := range s.Caps {
		switch outline := &s.Caps[n]; {
		case !outline.Surrounds(point):
		case outline.Area < 0:
			solids--
		default:
			if solids++; smallest == nil || outline.Area < smallest.Area {
				smallest = outline
			}
		}
	}
	if solids <= 0 {
		return 0, false
	}
	return smallest.Instance, true
}
