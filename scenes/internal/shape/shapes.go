package shape

// Lathe turns a profile about the vertical axis.
func (p Pen) Lathe(sides int, section Profile) {
	p.Sweep(Arc(0, Turn, p.finish.Repeat, sides), section)
}

// Ball is centred on the origin.
func (p Pen) Ball(radius float32, sides int) {
	p.Lathe(sides, Profile{{0, -radius}}.Bead(2*radius, max(4, sides/2)))
}

// Rod stands on the origin.
func (p Pen) Rod(radius, length float32) {
	p.Lathe(6, Profile{{0, 0}, {radius, 0}, {radius, length}, {0, length}})
}

// Band is the closed section of a ring, centred on the ground.
func Band(inner, outer, width float32) Profile {
	return Profile{{inner, -width / 2}, {outer, -width / 2}, {outer, width / 2}, {inner, width / 2}, {inner, -width / 2}}
}

// Box stands on the origin.
func (p Pen) Box(width, height, depth float32) {
	p.Sweep(Rectangle(width/2, depth/2), Profile{{0, 0}, {0, height}})
	p.Paving(width, depth, height)
	p.Turned(AroundX(Turn/2)).Paving(width, depth, 0)
}

// Paving is a level rectangle that faces up.
func (p Pen) Paving(width, depth, height float32) {
	p.Grid(1, 1, func(column, row int) Vertex {
		x, z := width*(float32(column)-0.5), depth*(0.5-float32(row))
		return Vertex{Vec3{x, height, z}, up, Vec2{x, z}}
	})
}

// Upright stands the pen's ground plane up to face +Z.
func (p Pen) Upright() Pen { return p.Turned(AroundX(Turn / 4)) }

// Arch is round, in the XY plane, and springs from y = 0.
type Arch struct {
	Radius float32
	// Horseshoe is the angle by which each end continues below the centre.
	Horseshoe float32
	Steps     int
}

func (a Arch) centre() float32 { return a.Radius * Polar(a.Horseshoe).Y() }

func (a Arch) angle(step int) float32 {
	return Lerp(-a.Horseshoe, Turn/2+a.Horseshoe, Fraction(step, a.Steps))
}

// ArchRing sweeps a section, as (radius, z), over some of an arch's steps.
func (p Pen) ArchRing(a Arch, from, to int, section Profile) {
	start, end := a.angle(from), a.angle(to)
	p.At(0, a.centre(), 0).Upright().Sweep(Arc(start, end, a.Radius*(end-start), to-from), section)
}

// ArchWall draws both faces of the wall around an arch. Its edges are left for
// the ring, the impost, the ceiling and the next bay to cover.
func (p Pen) ArchWall(a Arch, width, height, thickness float32) {
	sideSteps := a.Steps / 4
	face := func(step, row int) Vertex {
		point := Polar(a.angle(step)).Mul(a.Radius + 0.01).Add(Vec2{0, a.centre()}) // inside the ring
		if row == 0 {
			across := min(max(Fraction(step-sideSteps, a.Steps-2*sideSteps), 0), 1)
			rise := min(Fraction(min(step, a.Steps-step), sideSteps), 1)
			point = Vec2{width * (0.5 - across), Lerp(-0.01, height, rise)}
		}
		return Vertex{point.Vec3(thickness / 2), Vec3{0, 0, 1}, Vec2{point.X(), -point.Y()}}
	}
	p.Grid(a.Steps, 1, face)
	p.Turned(AroundY(Turn/2)).Grid(a.Steps, 1, face)
}
