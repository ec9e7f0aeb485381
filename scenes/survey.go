package scenes

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// survey is what a sample of an instance's triangles tells.
type survey struct {
	area float64
	// These say how far they face up, and away from their middle, from -1 to 1.
	upward, outward float64
	// These are parts of the area.
	upright, sloping float64
}

func (i *Instance) survey() survey {
	const sampled = 1024
	var area, upward, outward float64
	var s survey
	m, linear, middle := i.Mesh, i.Transform.Mat3(), i.Mesh.Bounds.Centre()
	step := len(m.Indices)/3/sampled | 1
	for n := 0; m.Topology == Triangles && n+2 < len(m.Indices); n += 3 * step {
		corner := func(k int) mgl32.Vec3 { return linear.Mul3x1(m.Positions[m.Indices[n+k]].Sub(middle)) }
		a, b, c := widen(corner(0)), widen(corner(1)), widen(corner(2))
		normal := b.Sub(a).Cross(c.Sub(a))
		area, upward, outward = area+normal.Len(), upward+normal.Y(), outward+normal.Dot(unitOr(a.Add(b).Add(c), a))
		s.noteSlope(normal.Y()/normal.Len(), normal.Len()/2*float64(step))
	}
	if area == 0 {
		return survey{}
	}
	if linear.Det() < 0 {
		upward, outward = -upward, -outward
	}
	s.area, s.upward, s.outward = area/2*float64(step), upward/area, outward/area
	return s
}

// noteSlope adds a triangle's area to the upright or the sloping, unless it is level.
func (s *survey) noteSlope(rise, area float64) {
	const plumb, level = 0.03, 0.99
	if rise = math.Abs(rise); rise < plumb {
		s.upright += area
	} else if rise < level {
		s.sloping += area
	}
}
