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

// cast shortens reach to the first triangle within it.
func (m *mesh) cast(r *ray, reach *float32, met *face) (found bool) {
	m.tree.walk(0, r, reach, func(triangle uint32) {
		a, b, c := m.corners(triangle)
		found = r.meets(a, b, c, reach, met) || found
	})
	return found
}

// castShaped does so with other positions, for which there is no tree.
func (m *mesh) castShaped(positions []mgl32.Vec3, r *ray, reach *float32, met *face) (found bool) {
	for n := 0; n+2 < len(m.Indices); n += 3 {
		found = r.meets(&positions[m.Indices[n]], &positions[m.Indices[n+1]], &positions[m.Indices[n+2]], reach, met) || found
	}
	return found
}
