package visibility

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// seam is the widest gap, in pixels, that is put down to float64 rounding.
const seam = 1e-6

// silhouette is the union of triangles in a picture, which may overlap.
type silhouette struct {
	triangles []triangle
	bounds    []bounds // of each triangle, to pass over most of them cheaply
	spans     []span   // reused by cover
}

// bounds is an upright rectangle in a picture.
type bounds struct {
	left, right, top, bottom float64
}

// triangle is three edges, running clockwise in the picture.
type triangle [3]line

// line starts at origin and runs for length along a unit direction.
type line struct {
	origin, direction mgl64.Vec2
	length            float64
}

// span is a part of a line, as distances from its origin.
type span struct {
	start, end float64
}

// add takes a triangle of either winding, and drops one that has no area.
func (s *silhouette) add(a, b, c mgl64.Vec2) {
	switch winding := cross(b.Sub(a), c.Sub(a)); {
	case winding > 0:
		s.triangles = append(s.triangles, triangle{between(a, b), between(b, c), between(c, a)})
		s.bounds = append(s.bounds, boundsOf(a, b, c))
	case winding < 0:
		s.add(a, c, b)
	}
}

// cover returns the parts of the line that lie in the silhouette, in order and
// apart from each other. They are valid until the next call.
func (s *silhouette) cover(l line) []span {
	s.spans = s.spans[:0]
	reach := boundsOf(l.origin, l.at(l.length))
	for i, other := range s.bounds {
		if other.left > reach.right || other.right < reach.left || other.top > reach.bottom || other.bottom < reach.top {
			continue
		}
		if inside, ok := s.triangles[i].clip(&l); ok {
			s.spans = append(s.spans, inside)
		}
	}
	slices.SortFunc(s.spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })

	merged := s.spans[:0]
	for _, next := range s.spans {
		if last := len(merged) - 1; last >= 0 && next.start <= merged[last].end+seam {
			merged[last].end = max(merged[last].end, next.end)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

// clip returns the part of the line that lies in the triangle, if any does.
func (t *triangle) clip(l *line) (inside span, ok bool) {
	inside = span{0, l.length}
	for i := range t {
		edge := &t[i]
		depth := cross(edge.direction, l.origin.Sub(edge.origin))
		switch descent := cross(edge.direction, l.direction); {
		case descent > 0:
			inside.start = max(inside.start, -depth/descent)
		case descent < 0:
			inside.end = min(inside.end, -depth/descent)
		case depth < 0, depth == 0 && edge.inward().Y() < 0: // along an edge, only a top one counts
			return span{}, false
		}
		if inside.start >= inside.end {
			return span{}, false
		}
	}
	return inside, true
}

func boundsOf(first mgl64.Vec2, others ...mgl64.Vec2) bounds {
	b := bounds{first.X(), first.X(), first.Y(), first.Y()}
	for _, p := range others {
		b = bounds{min(b.left, p.X()), max(b.right, p.X()), min(b.top, p.Y()), max(b.bottom, p.Y())}
	}
	return b
}

func between(from, to mgl64.Vec2) line {
	way := to.Sub(from)
	length := way.Len()
	return line{from, mgl64.Vec2{way.X() / length, way.Y() / length}, length}
}

func (l line) at(distance float64) mgl64.Vec2 { return l.origin.Add(l.direction.Mul(distance)) }

// inward is the unit normal that points from an edge into its triangle.
func (l line) inward() mgl64.Vec2 { return mgl64.Vec2{-l.direction[1], l.direction[0]} }

func cross(a, b mgl64.Vec2) float64 { return a[0]*b[1] - a[1]*b[0] }
