package atrium

// lathe turns a profile about the vertical axis.
func (p pen) lathe(sides int, section profile) {
	p.sweep(arc(0, turn, p.finish.repeat, sides), section)
}

func (p pen) ball(radius float32, sides int) {
	p.lathe(sides, profile{{0, -radius}}.bead(2*radius, max(4, sides/2)))
}

// rod stands on the origin.
func (p pen) rod(radius, length float32) {
	p.lathe(6, profile{{0, 0}, {radius, 0}, {radius, length}, {0, length}})
}

// band is the closed section of a ring, centred on the ground.
func band(inner, outer, width float32) profile {
	return profile{{inner, -width / 2}, {outer, -width / 2}, {outer, width / 2}, {inner, width / 2}, {inner, -width / 2}}
}

// box stands on the origin.
func (p pen) box(width, height, depth float32) {
	p.sweep(rectangle(width/2, depth/2), profile{{0, 0}, {0, height}})
	p.paving(width, depth, height)
	p.turned(aroundX(turn/2)).paving(width, depth, 0)
}

// paving is a level rectangle that faces up.
func (p pen) paving(width, depth, height float32) {
	p.grid(1, 1, func(column, row int) vertex {
		x, z := width*(float32(column)-0.5), depth*(0.5-float32(row))
		return vertex{vec3{x, height, z}, up, vec2{x, z}}
	})
}

// upright stands the pen's ground plane up to face +Z.
func (p pen) upright() pen { return p.turned(aroundX(turn / 4)) }

// arch is round, in the XY plane, and springs from y = 0.
type arch struct {
	radius float32
	// horseshoe is the angle by which each end continues below the centre.
	horseshoe float32
	steps     int
}

func (a arch) centre() float32 { return a.radius * polar(a.horseshoe).Y() }

func (a arch) angle(step int) float32 {
	return lerp(-a.horseshoe, turn/2+a.horseshoe, fraction(step, a.steps))
}

// archRing sweeps a section, as (radius, z), over some of an arch's steps.
func (p pen) archRing(a arch, from, to int, section profile) {
	start, end := a.angle(from), a.angle(to)
	p.at(0, a.centre(), 0).upright().sweep(arc(start, end, a.radius*(end-start), to-from), section)
}

// archWall draws both faces of the wall around an arch. Its edges are left for
// the ring, the impost, the ceiling and the next bay to cover.
func (p pen) archWall(a arch, width, height, thickness float32) {
	sideSteps := a.steps / 4
	face := func(step, row int) vertex {
		point := polar(a.angle(step)).Mul(a.radius + 0.01).Add(vec2{0, a.centre()}) // inside the ring
		if row == 0 {
			across := min(max(fraction(step-sideSteps, a.steps-2*sideSteps), 0), 1)
			rise := min(fraction(min(step, a.steps-step), sideSteps), 1)
			point = vec2{width * (0.5 - across), lerp(-0.01, height, rise)}
		}
		return vertex{point.Vec3(thickness / 2), vec3{0, 0, 1}, vec2{point.X(), -point.Y()}}
	}
	p.grid(a.steps, 1, face)
	p.turned(aroundY(turn/2)).grid(a.steps, 1, face)
}
