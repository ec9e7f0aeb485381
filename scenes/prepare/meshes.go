package prepare

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/shaders"
)

// packMeshes gives positions a table to themselves, since depth passes read nothing else.
func (l *Layout) packMeshes(c *Content, meshes []*mesh) {
	var vertices, clusters int
	for _, m := range meshes {
		if m.firstVertex = vertices; m.lender != nil {
			m.firstVertex = m.lender.firstVertex
		}
		vertices += m.ownVertices()
		m.firstCluster, clusters = clusters, clusters+len(m.clusters)
		l.HasExtras = l.HasExtras || m.Colours != nil || m.UVs[1] != nil
	}
	c.Positions = vertexTable(meshes, func(m *mesh, v int) mgl32.Vec3 { return m.Positions[v] })
	c.Attributes = vertexTable(meshes, (*mesh).attributes)
	if l.HasExtras {
		c.Extras = vertexTable(meshes, (*mesh).extras)
	}
}

func vertexTable[Row any](meshes []*mesh, vertex func(*mesh, int) Row) Table[Row] {
	table, _ := joined(len(meshes), func(n int) int { return meshes[n].ownVertices() }, func(n, first int, to []Row) {
		for v := range to {
			to[v] = vertex(meshes[n], first+v)
		}
	})
	return table
}

func (m *mesh) ownVertices() int { return len(m.Positions) * int(flag(m.lender == nil)) }

func (m *mesh) attributes(v int) shaders.VertexAttributes {
	n, t := quantise[int16](m.Normals[v].Vec4(0), -1, math.MaxInt16), quantise[int8](at(m.Tangents, v, mgl32.Vec4{}), -1, math.MaxInt8)
	return shaders.VertexAttributes{
		Uv:      at(m.UVs[0], v, mgl32.Vec2{}),
		Normal:  [2]uint32{word(uint16(n[0]), uint16(n[1])), word(uint16(n[2]), 0)},
		Tangent: binary.LittleEndian.Uint32([]byte{byte(t[0]), byte(t[1]), byte(t[2]), byte(t[3])}),
	}
}

func (m *mesh) extras(v int) shaders.VertexExtras {
	c := quantise[uint16](at(m.Colours, v, mgl32.Vec4{1, 1, 1, 1}), 0, math.MaxUint16)
	return shaders.VertexExtras{Uv: at(m.UVs[1], v, mgl32.Vec2{}), Colour: [2]uint32{word(c[0], c[1]), word(c[2], c[3])}}
}

func word(low, high uint16) uint32 { return uint32(low) | uint32(high)<<16 }

func at[T any](attribute []T, v int, absent T) T {
	if attribute == nil {
		return absent
	}
	return attribute[v]
}

func quantise[T int8 | int16 | uint16](v mgl32.Vec4, lowest, scale float32) (packed [4]T) {
	for n, value := range v {
		packed[n] = T(math.Round(float64(mgl32.Clamp(value, lowest, 1) * scale)))
	}
	return packed
}
