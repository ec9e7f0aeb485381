package atrium

import "math"

// profile is a cross-section as (outward, up) points, with the solid on the left.
type profile []vec2

// to continues the profile in straight lines.
func (p profile) to(points ...vec2) profile { return append(p, points...) }

// curve continues the profile to end, bending towards control.
func (p profile) curve(control, end vec2, steps int) profile {
	start := p[len(p)-1]
	for step := range steps {
		t := fraction(step+1, steps)
		p = append(p, start.Mul((1-t)*(1-t)).Add(control.Mul(2*t*(1-t))).Add(end.Mul(t*t)))
	}
	return p
}

// bead continues the profile upward with a half-round moulding.
func (p profile) bead(height float32, steps int) profile {
	start := p[len(p)-1]
	for step := range steps {
		around := polar(turn / 2 * fraction(step+1, steps))
		p = append(p, start.Add(vec2{around.Y(), 1 - around.X()}.Mul(height/2)))
	}
	p[len(p)-1][0] = start.X() // exactly, so that a ball closes on its axis
	return p
}

// smoothRuns splits the profile at its sharp corners.
func (p profile) smoothRuns() (runs []profile) {
	const sharpCosine = 0.66 // just over 45 degrees, so a bead of four steps is round
	start := 0
	for i := 1; i < len(p)-1; i++ {
		if p[i].Sub(p[i-1]).Normalize().Dot(p[i+1].Sub(p[i]).Normalize()) < sharpCosine {
			runs, start = append(runs, p[start:i+1]), i
		}
	}
	return append(runs, p[start:])
}

// station is a place on a path. A profile's outward offsets follow spread,
// which differs from the unit vector out only at a mitre.
type station struct {
	origin, spread, out vec3
	// along is the texture's coordinate, in metres.
	along float32
}

// path is a level route, counter-clockwise from above, as smooth runs of stations.
type path [][]station

// level lays a point of a plan on the ground, its Y axis along -Z.
func level(plan vec2) vec3 { return vec3{plan.X(), 0, -plan.Y()} }

// arc turns about the axis, taking length metres of texture.
func arc(from, to, length float32, steps int) path {
	run := make([]station, steps+1)
	for step := range run {
		t := fraction(step, steps)
		out := level(polar(lerp(from, to, t)))
		run[step] = station{spread: out, out: out, along: length * t}
	}
	return path{run}
}

// faceted goes round a polygon whose every edge lies 1 from the axis, with the
// corners first pushed apart by half.
func faceted(corners []vec2, half vec2) (edges path) {
	const longestStep = 1.5 // keeps narrow mouldings from becoming slivers
	origin := func(corner vec2) vec3 { return level(vec2{corner.X() * half.X(), corner.Y() * half.Y()}) }
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		out := level(to.Sub(from)).Cross(up).Normalize()
		steps := 1 + int(origin(to).Sub(origin(from)).Len()/longestStep)
		run := make([]station, steps+1)
		for step := range run {
			t := fraction(step, steps)
			between := from.Mul(1 - t).Add(to.Mul(t))
			run[step] = station{origin: origin(between), spread: level(between), out: out}
		}
		edges = append(edges, run)
	}
	return edges
}

func rectangle(halfWidth, halfDepth float32) path {
	return faceted([]vec2{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}}, vec2{halfWidth, halfDepth})
}

// polygon has corners that alternate between two distances from the axis.
func polygon(count int, even, odd float32) path {
	corners := make([]vec2, count)
	for i := range corners {
		corners[i] = polar(turn * fraction(i, count)).Mul([]float32{even, odd}[i%2])
	}
	return faceted(corners, vec2{})
}

// The plans on which a profile's outward offset is the distance to a flat side.
var (
	square     = rectangle(0, 0)
	hexagon    = polygon(6, 1.1547, 1.1547)
	octagon    = polygon(8, 1.0824, 1.0824)
	eightPoint = polygon(16, math.Sqrt2, 1.0824) // two crossed squares
)

// sweep draws the surface that a profile traces along a path.
func (p pen) sweep(route path, section profile) {
	height := float32(0)
	for _, run := range section.smoothRuns() {
		heights := []float32{height}
		for i := range run[1:] {
			height += run[i+1].Sub(run[i]).Len()
			heights = append(heights, height)
		}
		flat := len(run) == 2 && run[0].Y() == run[1].Y()
		for _, stations := range route {
			p.grid(len(stations)-1, len(run)-1, func(column, row int) vertex {
				s := stations[column]
				position := s.origin.Add(s.spread.Mul(run[row].X())).Add(up.Mul(run[row].Y()))
				slope := run[min(row+1, len(run)-1)].Sub(run[max(row-1, 0)])
				uv := vec2{s.along + position.Dot(up.Cross(s.out)), -heights[row]}
				if flat { // mapped from above, so a pattern runs across the mitres
					uv = vec2{position.X(), position.Z()}
				}
				return vertex{position, s.out.Mul(slope.Y()).Sub(up.Mul(slope.X())), uv}
			})
		}
	}
}
