package clusters

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes/internal/meshopt"
	"vrrender/visibility"
)

// A change of one in a normal or a colour, over some distance, counts as moving the surface by these shares of that.
const normalWeight, colourWeight = 0.5, 0.5

// reduction is what a group becomes. If it stays as it is, it has no clusters, and the vertices of its edge must stay too.
type reduction struct {
	clusters  []Cluster
	deviation float32
	edge      []uint32
}

// patch is a group with its vertices numbered from zero.
type patch struct {
	indices []uint32
	// vertices has their numbers in the mesh, and places a number that all at one place share.
	vertices, places []uint32
	// positions are within a box of about one unit, so that no product of them overflows.
	positions []mgl32.Vec3
	unit      float32
}

// reduce simplifies a patch to a share of the indices that its last level had.
func (s *simplifier) reduce(ctx context.Context, p *patch, had int, share float32) (r reduction, err error) {
	for _, vertex := range p.vertices {
		if s.owner[s.first[vertex]] == pinned {
			r.edge = append(r.edge, vertex)
		}
	}
	triangles := had / 3
	if triangles <= FewestTriangles {
		return r, nil
	}
	kept, estimate, err := s.library.Simplify(p.indices, s.describe(p), 3*int(share*float32(triangles)))
	if err != nil || len(kept) == 0 || float32(len(kept)) > worthwhileShare*float32(had) {
		return r, err
	}
	const least = 1e-6 // so that a view which allows no error draws the full mesh
	r.deviation = p.unit * p.deviation(kept, max(estimate, least))
	renumber(kept, p.vertices)
	r.clusters, err = s.cut(ctx, s.Mesh, kept, s.Widest)
	return r, err
}

func (s *simplifier) patchOf(members []visibility.Located) *patch {
	box, parts := visibility.BoxAround(), make([][]uint32, len(members))
	for n, member := range members {
		c := s.cluster(member.Number)
		box, parts[n] = box.Union(c.Bounds), c.Indices
	}
	p := &patch{unit: box.Span()}
	p.indices, p.vertices = compact(slices.Concat(parts...))
	firsts, centre := slices.Clone(p.vertices), box.Centre()
	renumber(firsts, s.first)
	p.places, _ = compact(firsts)
	p.positions = make([]mgl32.Vec3, len(firsts))
	for n, vertex := range firsts {
		p.positions[n] = s.Positions[vertex].Sub(centre).Mul(1 / p.unit)
	}
	return p
}

func (s *simplifier) describe(p *patch) meshopt.Vertices {
	v := meshopt.Vertices{Weights: []float32{normalWeight, normalWeight, normalWeight}, Locks: make([]byte, len(p.vertices))}
	if s.Colours != nil {
		v.Weights = append(v.Weights, colourWeight, colourWeight, colourWeight, colourWeight)
	}
	var uvSets [][]mgl32.Vec2
	for _, uvs := range s.UVs {
		if uvs != nil && s.Textured {
			weight := p.uvWeight(uvs)
			uvSets, v.Weights = append(uvSets, uvs), append(v.Weights, weight, weight)
		}
	}
	v.Positions, v.Attributes = make([]float32, 0, 3*len(p.vertices)), make([]float32, 0, len(v.Weights)*len(p.vertices))
	for n, vertex := range p.vertices {
		v.Positions, v.Attributes = append(v.Positions, p.positions[n][:]...), append(v.Attributes, s.Normals[vertex][:]...)
		if s.Colours != nil {
			v.Attributes = append(v.Attributes, s.Colours[vertex][:]...)
		}
		first := s.first[vertex]
		seam := s.Tangents != nil && s.Tangents[vertex].W() != s.Tangents[first].W()
		for _, uvs := range uvSets {
			fromFirst := uvs[vertex].Sub(uvs[p.vertices[0]]) // which keeps their precision
			v.Attributes, seam = append(v.Attributes, fromFirst[:]...), seam || uvs[vertex] != uvs[first]
		}
		if seam {
			v.Locks[n] = meshopt.Protect
		}
		if s.owner[first] == pinned {
			v.Locks[n] |= meshopt.Lock
		}
	}
	return v
}

// uvWeight makes a texture that slides count about as much as a surface that moves as far.
func (p *patch) uvWeight(uvs []mgl32.Vec2) float32 {
	var area float64
	for t := range slices.Chunk(p.indices, 3) {
		from := uvs[p.vertices[t[0]]]
		a, b := uvs[p.vertices[t[1]]].Sub(from), uvs[p.vertices[t[2]]].Sub(from)
		area += math.Abs(float64(a[0])*float64(b[1])-float64(a[1])*float64(b[0])) / 2
	}
	if area < 1e-20 {
		return 0
	}
	return float32(math.Sqrt(keptShare * float64(len(p.indices)/3) / area))
}
