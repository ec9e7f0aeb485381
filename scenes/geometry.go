package scenes

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Meshes may share slices, so the methods here replace a slice and never write
// into one. They work in float64, where no product of coordinates overflows.

// GenerateFlatNormals gives each triangle vertices of its own, which face the way
// it does. It drops the tangents, as they belonged to the old normals. Each morph target
// gets the normals that make it flat at full weight.
func (m *Mesh) GenerateFlatNormals() {
	m.Normals = nil
	m.dropTangents()
	m.selectVertices(m.Indices)
	m.Indices = InOrder(len(m.Positions))
	m.Normals = flatNormals(m.Positions)
	for i, target := range m.Targets {
		if m.Targets[i].Normals = nil; target.Positions != nil {
			morphed := flatNormals(plus(m.Positions, target.Positions, 1))
			m.Targets[i].Normals = plus(morphed, m.Normals, -1)
		}
	}
}

func flatNormals(corners []mgl32.Vec3) []mgl32.Vec3 {
	normals := make([]mgl32.Vec3, 0, len(corners))
	for triangle := range slices.Chunk(corners, 3) {
		a, b, c := widen(triangle[0]), widen(triangle[1]), widen(triangle[2])
		normal := narrow(unitOr(b.Sub(a).Cross(c.Sub(a)), mgl64.Vec3{0, 1, 0}))
		normals = append(normals, normal, normal, normal)
	}
	return normals
}

func (m *Mesh) dropTangents() {
	m.Tangents, m.Targets = nil, slices.Clone(m.Targets)
	for i := range m.Targets {
		m.Targets[i].Tangents = nil
	}
}

// triangleIndices is empty for lines and points.
func (m *Mesh) triangleIndices() []uint32 {
	if m.Topology != Triangles {
		return nil
	}
	return m.Indices
}

// GenerateTangents derives tangents from the normals and where a normal map is read. A tangent
// points along growing U. Its bitangent, cross(normal, tangent) times W, points up
// the image, which is along falling V. Vertices where the image is mirrored are
// split, and those without usable UVs get some tangent at right angles to the normal.
func (m *Mesh) GenerateTangents(normalMap Texture) {
	m.dropTangents()
	mirrored := m.splitMirrorSeams(normalMap)
	sums := make([]mgl64.Vec3, len(m.Positions))
	for triangle := range slices.Chunk(m.triangleIndices(), 3) {
		right, _ := m.imageAxes(triangle, normalMap)
		for corner, vertex := range triangle {
			// Weighting by angle makes the sum independent of how a face was triangulated.
			tangent := unitOr(flatten(right, widen(m.Normals[vertex])), mgl64.Vec3{})
			sums[vertex] = sums[vertex].Add(tangent.Mul(angleBetween(m.edges(triangle, corner))))
		}
	}
	m.Tangents = make([]mgl32.Vec4, len(sums))
	for vertex, sum := range sums {
		normal, sign := widen(m.Normals[vertex]), float32(1)
		if mirrored[vertex] {
			sign = -1
		}
		if sum.Len() < 1e-6 { // nothing, or only what rounding left of opposite tangents
			sum = perpendicular(normal)
		}
		m.Tangents[vertex] = narrow(sum.Normalize()).Vec4(sign)
	}
}

// DropUnusedVertices removes the vertices that no index names. Its cost follows
// the number of indices, however many vertices there are.
func (m *Mesh) DropUnusedVertices() {
	if m.usesEveryVertex() {
		return
	}
	var kept []uint32
	renumbered := map[uint32]uint32{}
	indices := make([]uint32, len(m.Indices))
	for i, old := range m.Indices {
		vertex, seen := renumbered[old]
		if !seen {
			vertex = uint32(len(kept))
			renumbered[old] = vertex
			kept = append(kept, old)
		}
		indices[i] = vertex
	}
	m.selectVertices(kept)
	m.Indices = indices
}

// InOrder returns the indices that name each of count vertices in turn.
func InOrder(count int) []uint32 {
	indices := make([]uint32, count)
	for i := range indices {
		indices[i] = uint32(i)
	}
	return indices
}

func (m *Mesh) usesEveryVertex() bool {
	if len(m.Indices) < len(m.Positions) {
		return false
	}
	used := make([]bool, len(m.Positions))
	for _, vertex := range m.Indices {
		used[vertex] = true
	}
	return !slices.Contains(used, false)
}

// splitMirrorSeams doubles each vertex that has the image mirrored on one side of
// it only, where tangents would cancel. It reports which vertices are mirrored.
func (m *Mesh) splitMirrorSeams(normalMap Texture) (mirrored []bool) {
	sources, indices := InOrder(len(m.Positions)), slices.Clone(m.triangleIndices())
	mirrored = make([]bool, len(sources))
	claimed := make([]bool, len(sources))
	twins := map[uint32]uint32{}
	for triangle := range slices.Chunk(indices, 3) {
		right, up := m.imageAxes(triangle, normalMap)
		for corner, vertex := range triangle {
			handedness := widen(m.Normals[vertex]).Cross(right).Dot(up)
			switch flipped := handedness < 0; {
			case handedness == 0: // either side will do
			case !claimed[vertex]:
				claimed[vertex], mirrored[vertex] = true, flipped
			case mirrored[vertex] != flipped:
				if _, split := twins[vertex]; !split {
					twins[vertex] = uint32(len(sources))
					sources, mirrored = append(sources, vertex), append(mirrored, flipped)
				}
				triangle[corner] = twins[vertex]
			}
		}
	}
	if len(twins) > 0 {
		m.selectVertices(sources)
		m.Indices = indices
	}
	return mirrored
}

// imageAxes returns the directions on a triangle of its image's right and up, at
// any length. They are zero where the UVs span no area.
func (m *Mesh) imageAxes(triangle []uint32, normalMap Texture) (right, up mgl64.Vec3) {
	uvs := m.UVs[normalMap.UVSet]
	if uvs == nil {
		return right, up
	}
	step := func(corner int) (u, v float64) {
		from, to := uvs[triangle[0]], uvs[triangle[corner]]
		u, v = float64(to[0])-float64(from[0]), float64(to[1])-float64(from[1])
		if t := normalMap.Transform; t != nil {
			return widen(t.Col(0)).Mul(u).Add(widen(t.Col(1)).Mul(v)).Vec2().Elem()
		}
		return u, v
	}
	u1, v1 := step(1)
	u2, v2 := step(2)
	area := u1*v2 - u2*v1
	if area == 0 {
		return right, up
	}
	first, second := m.edges(triangle, 0)
	sign := math.Copysign(1, area)
	return first.Mul(v2).Sub(second.Mul(v1)).Mul(sign), first.Mul(u2).Sub(second.Mul(u1)).Mul(sign)
}

// edges returns the two edges that leave a corner, in winding order.
func (m *Mesh) edges(triangle []uint32, corner int) (first, second mgl64.Vec3) {
	at := func(step int) mgl64.Vec3 { return widen(m.Positions[triangle[(corner+step)%3]]) }
	return at(1).Sub(at(0)), at(2).Sub(at(0))
}

// selectVertices replaces the vertices with copies of the listed ones.
func (m *Mesh) selectVertices(vertices []uint32) {
	m.Positions = pick(m.Positions, vertices)
	m.Normals = pick(m.Normals, vertices)
	m.Tangents = pick(m.Tangents, vertices)
	m.Colours = pick(m.Colours, vertices)
	m.Influences = pick(m.Influences, vertices)
	for set, uvs := range m.UVs {
		m.UVs[set] = pick(uvs, vertices)
	}
	m.Targets = slices.Clone(m.Targets)
	for i, t := range m.Targets {
		m.Targets[i] = MorphTarget{pick(t.Positions, vertices), pick(t.Normals, vertices), pick(t.Tangents, vertices)}
	}
}

func pick[T any](attribute []T, vertices []uint32) []T {
	if attribute == nil {
		return nil
	}
	picked := make([]T, len(vertices))
	for i, vertex := range vertices {
		picked[i] = attribute[vertex]
	}
	return picked
}

// flatten removes the part of v that lies along a unit normal.
func flatten(v, normal mgl64.Vec3) mgl64.Vec3 { return normal.Cross(v).Cross(normal) }

func perpendicular(normal mgl64.Vec3) mgl64.Vec3 {
	return unitOr(mgl64.Vec3{0, 1, 0}.Cross(normal), mgl64.Vec3{1, 0, 0})
}

func angleBetween(a, b mgl64.Vec3) float64 { return math.Atan2(a.Cross(b).Len(), a.Dot(b)) }

func unitOr(v, fallback mgl64.Vec3) mgl64.Vec3 {
	if length := v.Len(); length > 0 {
		return v.Mul(1 / length)
	}
	return fallback
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
