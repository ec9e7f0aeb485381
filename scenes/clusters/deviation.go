package clusters

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

// A piece that is curled up, as a pipe is, has withered once it keeps less than this share of its area. A square keeps 0.9 of a circle.
const witheredShare = 0.88

// deviation measures how far a patch's corners and the middles of its triangles are from what is kept of it, if that is above an estimate.
// The simplifier's estimate is a mean by area, to which a wire or a railing is nothing.
func (p *patch) deviation(kept []uint32, estimate float32) float32 {
	s := surface{triangles: make([]facet, len(kept)/3), worst: estimate * estimate}
	pieces := p.pieces()
	losses, touching := p.losses(pieces, kept), make([]int32, len(p.positions))
	for n := range s.triangles {
		t := kept[3*n:][:3]
		s.triangles[n] = newFacet(p.positions[t[0]], p.positions[t[1]], p.positions[t[2]], losses[pieces[p.places[t[0]]]])
		for _, corner := range t {
			touching[p.places[corner]] = int32(n + 1)
		}
	}
	tried := make([]bool, len(p.positions))
	for t := range slices.Chunk(p.indices, 3) {
		for _, corner := range t {
			if near := touching[p.places[corner]]; near > 0 {
				s.hints[0] = near - 1
			} else if !tried[p.places[corner]] {
				tried[p.places[corner]] = true
				s.measure(p.positions[corner])
			}
		}
		s.measure(p.positions[t[0]].Add(p.positions[t[1]]).Add(p.positions[t[2]]).Mul(1.0 / 3))
	}
	return float32(math.Sqrt(float64(s.worst)))
}

// pieces gives each place one number for all that triangles connect it to.
func (p *patch) pieces() []uint32 {
	root := scenes.InOrder(int(slices.Max(p.places)) + 1)
	find := func(n uint32) uint32 {
		for root[n] != n {
			root[n], n = root[root[n]], root[root[n]]
		}
		return n
	}
	for t := range slices.Chunk(p.indices, 3) {
		a := find(p.places[t[0]])
		root[find(p.places[t[1]])] = a
		root[find(p.places[t[2]])] = a
	}
	for n := range root {
		root[n] = find(uint32(n))
	}
	pieces, _ := compact(root)
	return pieces
}

// losses has, for each piece, the share by which it has withered times the square of its radius.
// A pipe that is pressed flat has moved less than its width, but covers much less, and from one side nothing.
func (p *patch) losses(pieces, kept []uint32) []float32 {
	type tally struct {
		box        visibility.Box
		facing     mgl32.Vec3
		area, kept float32
	}
	tallies, losses := slices.Repeat([]tally{{box: visibility.BoxAround()}}, int(slices.Max(pieces))+1), make([]float32, slices.Max(pieces)+1)
	normalOf := func(t []uint32) (*tally, mgl32.Vec3) {
		a := p.positions[t[0]]
		return &tallies[pieces[p.places[t[0]]]], p.positions[t[1]].Sub(a).Cross(p.positions[t[2]].Sub(a))
	}
	for t := range slices.Chunk(p.indices, 3) {
		piece, normal := normalOf(t)
		piece.area, piece.facing = piece.area+normal.Len(), piece.facing.Add(normal)
	}
	for t := range slices.Chunk(kept, 3) {
		piece, normal := normalOf(t)
		piece.kept += normal.Len()
	}
	for n, place := range p.places {
		tallies[pieces[place]].box.Grow(&p.positions[n])
	}
	for n, piece := range tallies {
		if piece.facing.Len() < piece.area/2 { // a rough sheet loses area too, but covers as much
			losses[n] = (witheredShare - piece.kept/piece.area) * piece.box.HalfSize().LenSqr()
		}
	}
	return losses
}

// facet is a triangle, which stands for no point at a lesser squared distance than its piece's loss.
type facet struct {
	corner, ab, ac mgl32.Vec3
	loss           float32
}

func newFacet(a, b, c mgl32.Vec3, loss float32) facet { return facet{a, b.Sub(a), c.Sub(a), loss} }

func (f *facet) squaredDistance(point *mgl32.Vec3) float32 {
	offset := mgl32.Vec3{point[0] - f.corner[0], point[1] - f.corner[1], point[2] - f.corner[2]}
	bb, bc, cc, pb, pc, pp := dot(&f.ab, &f.ab), dot(&f.ab, &f.ac), dot(&f.ac, &f.ac), dot(&offset, &f.ab), dot(&offset, &f.ac), dot(&offset, &offset)
	var squared float64
	if u, v, whole := cc*pb-bc*pc, bb*pc-bc*pb, bb*cc-bc*bc; u >= 0 && v >= 0 && u+v < whole {
		squared = pp - (u*pb+v*pc)/whole
	} else {
		squared = min(toEdge(pp, pb, bb), toEdge(pp, pc, cc), toEdge(pp-2*pb+bb, pc-pb-bc+bb, bb-2*bc+cc))
	}
	return max(float32(squared), f.loss)
}

// toEdge takes the dot products of a point and an edge, both from the edge's start.
func toEdge(pp, pe, ee float64) float64 {
	switch {
	case pe <= 0:
		return pp
	case pe >= ee:
		return pp - 2*pe + ee
	default:
		return pp - pe*pe/ee
	}
}

func dot(a, b *mgl32.Vec3) float64 {
	return float64(a[0])*float64(b[0]) + float64(a[1])*float64(b[1]) + float64(a[2])*float64(b[2])
}

// surface finds the greatest squared distance of some points from its triangles.
type surface struct {
	triangles []facet
	worst     float32
	// hints are triangles that are likely to be near the next point.
	hints [2]int32
	tree  []branch
}

// branch is followed by its lower half, unless it has triangles of its own.
type branch struct {
	box       visibility.Box
	triangles []visibility.Located
	upper     int
}

func (s *surface) measure(point mgl32.Vec3) {
	nearest := float32(math.MaxFloat32)
	for _, hint := range s.hints {
		if nearest = min(nearest, s.triangles[hint].squaredDistance(&point)); nearest <= s.worst {
			return
		}
	}
	if s.tree == nil {
		centres := make([]visibility.Located, len(s.triangles))
		for n, f := range s.triangles {
			centres[n] = visibility.Located{Centre: f.corner.Add(f.ab.Add(f.ac).Mul(1.0 / 3)), Number: uint32(n)}
		}
		s.tree = make([]branch, 0, 1+2*len(centres)/3)
		s.grow(centres)
	}
	s.worst = max(s.worst, s.search(0, &point, nearest))
}

func (s *surface) grow(triangles []visibility.Located) (number int) {
	const leaf = 4
	number, s.tree = len(s.tree), append(s.tree, branch{})
	b := branch{box: visibility.BoxAround()}
	if len(triangles) <= leaf {
		for _, t := range triangles {
			f := &s.triangles[t.Number]
			for _, corner := range [...]mgl32.Vec3{f.corner, f.corner.Add(f.ab), f.corner.Add(f.ac)} {
				b.box.Grow(&corner)
			}
		}
		b.triangles = triangles
	} else {
		middle, _ := visibility.Split(triangles, visibility.BoxOfCentres(triangles))
		lower := s.grow(triangles[:middle])
		b.upper = s.grow(triangles[middle:])
		b.box = s.tree[lower].box.Union(s.tree[b.upper].box)
	}
	s.tree[number] = b
	return number
}

// search lowers nearest by a branch's triangles, but no further than it takes to show that the point is not the worst.
func (s *surface) search(number int, point *mgl32.Vec3, nearest float32) float32 {
	b := &s.tree[number]
	for _, t := range b.triangles {
		if squared := s.triangles[t.Number].squaredDistance(point); squared < nearest {
			if nearest, s.hints[1] = squared, int32(t.Number); nearest <= s.worst {
				break
			}
		}
	}
	if b.triangles != nil {
		return nearest
	}
	first, second := number+1, b.upper
	toFirst, toSecond := s.tree[first].box.SquaredDistance(point), s.tree[second].box.SquaredDistance(point)
	if toSecond < toFirst {
		first, second, toFirst, toSecond = second, first, toSecond, toFirst
	}
	if toFirst < nearest {
		nearest = s.search(first, point, nearest)
	}
	if toSecond < nearest && nearest > s.worst {
		nearest = s.search(second, point, nearest)
	}
	return nearest
}
