package gltf

import (
	"fmt"
	"testing"
)

// hall generates a .glb with the triangles and primitives of so many Sponzas, none of them shared.
func hall(sponzas int) []byte {
	const side, primitivesEach = 37, 103 // of 2,592 triangles
	var vertices []float32
	var indices []uint16
	for i := range uint16(side * side) {
		x, z := float32(i%side), float32(i/side)
		vertices = append(vertices, x, 0, z, 0, 1, 0, x, z)
		if i%side > 0 && i > side {
			indices = append(indices, i, i-side, i-1, i-1, i-side, i-side-1)
		}
	}
	vertexData, indexData := pack(vertices), pack(indices)
	var data []byte
	var views, accessors, meshes, nodes []string
	for i := range sponzas * primitivesEach {
		views = append(views,
			fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d,"byteStride":32}`, len(data), len(vertexData)),
			fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d}`, len(data)+len(vertexData), len(indexData)))
		data = append(append(data, vertexData...), indexData...)
		for n, kind := range []string{"VEC3", "VEC3", "VEC2"} {
			accessors = append(accessors, fmt.Sprintf(`{"bufferView":%d,"byteOffset":%d,"componentType":5126,"type":%q,"count":%d}`, 2*i, 12*n, kind, side*side))
		}
		accessors = append(accessors, fmt.Sprintf(`{"bufferView":%d,"componentType":5123,"type":"SCALAR","count":%d}`, 2*i+1, len(indices)))
		meshes = append(meshes, fmt.Sprintf(`{"primitives":[{"attributes":{"POSITION":%d,"NORMAL":%d,"TEXCOORD_0":%d},"indices":%d}]}`, 4*i, 4*i+1, 4*i+2, 4*i+3))
		nodes = append(nodes, fmt.Sprintf(`{"mesh":%d,"translation":[0,%[1]d,0]}`, i))
	}
	return triangle.with(properties{
		"bufferViews": list(views...), "accessors": list(accessors...), "meshes": list(meshes...), "nodes": list(nodes...),
		"scenes": `[{"nodes":` + list(numbered(len(nodes), "%d")...) + `}]`,
	}).glb(data)
}

func BenchmarkLoadGrowth(b *testing.B) {
	for _, sponzas := range []int{1, 3, 10} {
		b.Run(fmt.Sprint(sponzas), func(b *testing.B) {
			path := writeFile(b, b.TempDir(), "hall.glb", hall(sponzas))
			b.ReportAllocs()
			triangles := 0
			for b.Loop() {
				triangles = countTriangles(must(Load(path, func(message string) { b.Error(message) })))
			}
			b.ReportMetric(float64(triangles), "triangles")
		})
	}
}
