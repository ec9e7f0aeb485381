package raycast

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/parallel"
	"vrrender/scenes"
	"vrrender/visibility"
)

// overlap is the share by which a triangle is widened, so that no ray slips between neighbours.
const overlap = 1e-4

type mesh struct {
	*scenes.Mesh
	tree tree
}

func (m *mesh) index() {
	boxes := make([]visibility.Box, len(m.Indices)/3)
	parallel.For(len(boxes), boxesPerCore, func(n int) {
		a, b, c := m.corners(uint32(n))
		boxes[n] = visibility.Box{Min: *a, Max: *a}
		boxes[n].Grow(b)
		boxes[n].Grow(c)
	})
	m.tree = newTree(boxes, trianglesPerLeaf)
}

func (m *mesh) corners(triangle uint32) (a, b, c *mgl32.Vec3) {
	indices := m.Indices[3*int(triangle):][:3]
	return &m.Positions[indices[0]], &m.Positions[indices[1]], &m.Positions[indices[2]]
}

// cast shortens reach to the first triangle within it, by Möller and Trumbore's test.
func (m *mesh) cast(r *ray, reach *float32) (normal mgl32.Vec3, found bool) {
	m.tree.walk(0, r, reach, func(triangle uint32) {
		a, b, c := m.corners(triangle)
		ab, ac, offset := b.Sub(*a), c.Sub(*a), r.origin.Sub(*a)
		front, swept := ab.Cross(ac), offset.Cross(r.direction)
		// Seen edge on, this is infinite, and every comparison below fails.
		scale := -1 / front.Dot(r.direction)
		u, v, distance := ac.Dot(swept)*scale, -ab.Dot(swept)*scale, offset.Dot(front)*scale
		if u >= -overlap && v >= -overlap && u+v <= 1+overlap && distance >= 0 && distance <= *reach {
			*reach, normal, found = distance, front.Mul(scale), true
		}
	})
	return normal, found
}
