package meshopt

import (
	"math"

	"vrrender/scenes/internal/sandbox"
)

// These say what may not happen to a vertex.
const (
	// Lock keeps it. All the vertices at one position must agree.
	Lock = 1
	// Protect lets it move only along the seam that it is on.
	Protect = 2
)

// Of meshopt_SimplifyX.
const errorAbsolute, permissive = 4, 32

// Vertices are those of a mesh to be simplified.
type Vertices struct {
	Positions []float32
	// Attributes has, for each vertex, a value for each of the weights.
	Attributes, Weights []float32
	Locks               []byte
}

// Simplify returns about as many indices as are wanted, if it can, and an estimate of how far the surface and its looks have moved.
func (session *Session) Simplify(indices []uint32, v Vertices, wanted int) (simplified []uint32, deviation float32, err error) {
	err = session.simplifiers.run(func(s *sandbox.Sandbox) {
		result, estimate := s.Allocate(wordBytes*len(indices)), s.Allocate(wordBytes)
		count := s.Call("meshopt_simplifyWithAttributes", result, put(s, indices), len(indices), put(s, v.Positions), len(v.Locks), 3*wordBytes,
			put(s, v.Attributes), wordBytes*len(v.Weights), put(s, v.Weights), len(v.Weights), s.Put(v.Locks),
			wanted, float(math.MaxFloat32), errorAbsolute|permissive, estimate)
		simplified, deviation = get[uint32](s, result, count), get[float32](s, estimate, 1)[0]
	})
	return simplified, deviation, err
}
