package meshopt

import (
	"slices"

	"vrrender/scenes/internal/sandbox"
)

// MeshletVertices is the most that the library lets a meshlet have.
const MeshletVertices = 256

// Compile readies the code that Meshlets runs, which otherwise its first call does.
func Compile() { _, _ = clusterizer() } // that call gets any error

// Meshlets sorts triangles into runs of at most a number that lie close together. There are three floats to a position.
func (session *Session) Meshlets(indices []uint32, positions []float32, most int) (meshlets [][]uint32, err error) {
	const (
		meshletWords = 4 // meshopt_Meshlet
		fillWeight   = 0.5
	)
	err = session.clusterizers.run(func(s *sandbox.Sandbox) {
		least := most / 4
		list := s.Allocate(wordBytes * meshletWords * s.Call("meshopt_buildMeshletsBound", len(indices), MeshletVertices, least))
		vertices, corners := s.Allocate(wordBytes*len(indices)), s.Allocate(wordBytes*len(indices))
		count := s.Call("meshopt_buildMeshletsSpatial", list, vertices, corners, put(s, indices), len(indices),
			put(s, positions), len(positions)/3, 3*wordBytes, MeshletVertices, least, most, float(fillWeight))
		sorted := make([]uint32, 0, len(indices))
		for meshlet := range slices.Chunk(get[uint32](s, list, meshletWords*count), meshletWords) {
			ownVertices, ownCorners, vertexCount, triangles := vertices+wordBytes*int(meshlet[0]), corners+int(meshlet[1]), int(meshlet[2]), int(meshlet[3])
			s.Call("meshopt_optimizeMeshlet", ownVertices, ownCorners, triangles, vertexCount)
			first, vertex := len(sorted), get[uint32](s, ownVertices, vertexCount)
			for _, corner := range s.Bytes(ownCorners, 3*triangles) {
				sorted = append(sorted, vertex[corner])
			}
			meshlets = append(meshlets, sorted[first:])
		}
	})
	return meshlets, err
}
