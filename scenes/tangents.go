package scenes

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/scenes/internal/meshopt"
)

// tangentRun is how many triangles are worked on together, which bounds the memory.
const tangentRun = 1 << 20

// GenerateTangents gives the mesh MikkTSpace's tangents, for the UVs at which a normal map is read. A tangent
// points along growing U. Its bitangent, cross(normal, tangent) times W, points up the image, which is along falling V.
// A vertex whose triangles disagree is split, and one without usable UVs gets some tangent at right angles to its normal.
func (m *Mesh) GenerateTangents(normalMap Texture) error {
	type variant struct {
		vertex  uint32
		tangent mgl32.Vec4
	}
	m.dropTangents()
	tangents, sources, twins := make([]mgl32.Vec4, len(m.Positions)), InOrder(len(m.Positions)), map[variant]uint32{}
	var indices []uint32
	if m.Topology == Triangles && m.UVs[normalMap.UVSet] != nil {
		indices = slices.Clone(m.Indices)
	}
	for run := range slices.Chunk(indices, 3*tangentRun) {
		found, err := meshopt.Tangents(m.corners(run, normalMap))
		if err != nil {
			return fmt.Errorf("cannot generate tangents: %w", err)
		}
		for n, vertex := range run {
			switch own := (variant{vertex, mgl32.Vec4(found[4*n:])}); {
			case !(own.tangent.Vec3().Len() > 0.5): // any will do
			case tangents[vertex] == mgl32.Vec4{} || tangents[vertex] == own.tangent:
				tangents[vertex] = own.tangent
			default:
				if _, split := twins[own]; !split {
					twins[own], sources, tangents = uint32(len(sources)), append(sources, vertex), append(tangents, own.tangent)
				}
				run[n] = twins[own]
			}
		}
	}
	if len(twins) > 0 {
		m.selectVertices(sources)
		m.Indices = indices
	}
	for vertex, tangent := range tangents {
		normal := widen(m.Normals[vertex])
		if along := tangent.Vec3().Dot(m.Normals[vertex]); tangent.W() == 0 || !(mgl32.Abs(along) < 1e-4) {
			tangents[vertex] = narrow(unitOr(mgl64.Vec3{0, 1, 0}.Cross(normal), mgl64.Vec3{1, 0, 0})).Vec4(1)
		}
	}
	m.Tangents = tangents
	return nil
}

// corners turns V over, since MikkTSpace has it run up the image.
func (m *Mesh) corners(indices []uint32, normalMap Texture) []float32 {
	corners := make([]float32, 0, meshopt.CornerFloats*len(indices))
	for _, vertex := range indices {
		uv := m.UVs[normalMap.UVSet][vertex]
		if normalMap.Transform != nil {
			uv = normalMap.Transform.Mul3x1(uv.Vec3(0)).Vec2()
		}
		corners = append(append(append(corners, m.Positions[vertex][:]...), m.Normals[vertex][:]...), uv.X(), -uv.Y())
	}
	return corners
}
