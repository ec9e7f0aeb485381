package scenes

import (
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

// MendNormals gives each vertex whose normal is missing or zero that of the triangles around it, or else straight up.
func (m *Mesh) MendNormals() {
	if m.Normals != nil && !slices.Contains(m.Normals, mgl32.Vec3{}) {
		return
	}
	normals, sums := make([]mgl32.Vec3, len(m.Positions)), []mgl64.Vec3(nil)
	if copy(normals, m.Normals); m.Topology == Triangles {
		sums = make([]mgl64.Vec3, len(normals))
		for triangle := range slices.Chunk(m.Indices, 3) {
			a, b, c := widen(m.Positions[triangle[0]]), widen(m.Positions[triangle[1]]), widen(m.Positions[triangle[2]])
			for _, vertex := range triangle {
				sums[vertex] = sums[vertex].Add(b.Sub(a).Cross(c.Sub(a)))
			}
		}
	}
	for vertex, normal := range normals {
		if normal == (mgl32.Vec3{}) {
			if normals[vertex] = (mgl32.Vec3{0, 1, 0}); sums != nil {
				normals[vertex] = narrow(unitOr(sums[vertex], mgl64.Vec3{0, 1, 0}))
			}
		}
	}
	m.Normals = normals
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

func unitOr(v, fallback mgl64.Vec3) mgl64.Vec3 {
	if length := v.Len(); length > 0 {
		return v.Mul(1 / length)
	}
	return fallback
}

// cofactors of a transform's axes carry an area's normal, but turn it over in a mirror.
func cofactors(x, y, z mgl64.Vec3) mgl64.Mat3 {
	return mgl64.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y))
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// plus returns each vector with a multiple of its offset added.
func plus(vectors, offsets []mgl32.Vec3, times float32) []mgl32.Vec3 {
	sums := make([]mgl32.Vec3, len(vectors))
	for i, vector := range vectors {
		sums[i] = vector.Add(offsets[i].Mul(times))
	}
	return sums
}
