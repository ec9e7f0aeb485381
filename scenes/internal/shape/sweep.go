package shape

import "math"

// Profile is a cross-section as (outward, up) points, with the solid on the left.
type Profile []Vec2

// To continues the profile in straight lines.
func (p Profile) To(points ...Vec2) Profile { return append(p, points...) }

// Curve continues the profile to end, bending towards control.
func (p Profile) Curve(control, end Vec2, steps int) Profile {
	start := p[len(p)-1]
	for step := range steps {
		t := Fraction(step+1, steps)
		p = append(p, start.Mul((1-t)*(1-t)).Add(control.Mul(2*t*(1-t))).Add(end.Mul(t*t)))
	}
	return p
}

// Bead continues the profile upward with a half-round moulding.
func (p Profile) Bead(height float32, steps int) Profile {
	start := p[len(p)-1]
	for step := range steps {
		around := Polar(Turn / 2 * Fraction(step+1, steps))
		p = append(p, start.Add(Vec2{around.Y(), 1 - around.X()}.Mul(height/2)))
	}
	p[len(p)-1][0] = start.X() // exactly, so that a ball closes on its axis
	return p
}

// smoothRuns splits the profile at its sharp corners.
func (p Profile) smoothRuns() (runs []Profile) {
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
	origin, spread, out Vec3
	// along is the texture's coordinate, in metres.
	along float32
}

// Path is a level route, counter-clockwise from above, as smooth runs of stations.
type Path [][]station

// Level lays a point of a plan on the ground, its Y axis along -Z.
func Level(plan Vec2) Vec3 { return Vec3{plan.X(), 0, -plan.Y()} }

// Arc turns about the axis, taking length metres of texture.
func Arc(from, to, length float32, steps int) Path {
	run := make([]station, steps+1)
	for step := range run {
		t := Fraction(step, steps)
		out := Level(Polar(Lerp(from, to, t)))
		run[step] = station{spread: out, out: out, along: length * t}
	}
	return Path{run}
}

// faceted goes round a polygon whose every edge lies 1 from the axis, with the
// corners first pushed apart by half.
func faceted(corners []Vec2, half Vec2) (edges Path) {
	const longestStep = 1.5 // keeps narrow mouldings from becoming slivers
	origin := func(corner Vec2) Vec3 { return Level(Vec2{corner.X() * half.X(), corner.Y() * half.Y()}) }
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		out := Level(to.Sub(from)).Cross(up).Normalize()
		steps := 1 + int(origin(to).Sub(origin(from)).Len()/longestStep)
		run := make([]station, steps+1)
		for step := range run {
			t := Fraction(step, steps)
			between := from.Mul(1 - t).Add(to.Mul(t))
			run[step] = station{origin: origin(between), spread: Level(between), out: out}
		}
		edges = append(edges, run)
	}
	return edges
}

// Rectangle goes round the axis, with mitred corners.
func Rectangle(halfWidth, halfDepth float32) Path {
	return faceted([]Vec2{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}}, Vec2{halfWidth, halfDepth})
}

// Polygon has corners that alternate between two distances from the axis.
func Polygon(count int, even, odd float32) Path {
	corners := make([]Vec2, count)
	for i := range corners {
		corners[i] = Polar(Turn * Fraction(i, count)).Mul([]float32{even, odd}[i%2])
	}
	return faceted(corners, Vec2{})
}

// The plans on which a profile's outward offset is the distance to a flat side.
var (
	Square     = Rectangle(0, 0)
	Hexagon    = Polygon(6, 1.1547, 1.1547)
	Octagon    = Polygon(8, 1.0824, 1.0824)
	EightPoint = Polygon(16, math.Sqrt2, 1.0824) // two crossed squares
)

// Sweep draws the surface that a profile traces along a path.
func (p Pen) Sweep(route Path, section Profile) {
	height := float32(0)
	for _, run := range section.smoothRuns() {
		heights := []float32{height}
		for i := range run[1:] {
			height += run[i+1].Sub(run[i]).Len()
			heights = append(heights, height)
		}
		flat := len(run) == 2 && run[0].Y() == run[1].Y()
		for _, stations := range route {
			p.Grid(len(stations)-1, len(run)-1, func(column, row int) Vertex {
				s := stations[column]
				position := s.origin.Add(s.spread.Mul(run[row].X())).Add(up.Mul(run[row].Y()))
				slope := run[min(row+1, len(run)-1)].Sub(run[max(row-1, 0)])
				uv := Vec2{s.along + position.Dot(up.Cross(s.out)), -heights[row]}
				if flat { // mapped from above, so a pattern runs across the mitres
					uv = Vec2{position.X(), position.Z()}
				}
				return Vertex{position, s.out.Mul(slope.Y()).Sub(up.Mul(slope.X())), uv}
			})
		}
	}
}
