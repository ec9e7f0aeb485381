package atrium

import "math"

// onSphere spreads count directions evenly, from the top down.
func onSphere(index, count int) vec3 {
	y := 1 - fraction(2*index+1, count)
	return level(polar(goldenAngle * float32(index))).Mul(float32(math.Sqrt(float64(1 - y*y)))).Add(up.Mul(y))
}

// foliage fills a ball with sprigs. Their normals lean outward and the inner
// ones are darker, so that it is lit as one mass.
func (p pen) foliage(radius, sprigSize float32, count int) {
	for i := range count {
		out, depth := onSphere(i, count), chance(i, count)
		centre := out.Mul(radius * lerp(1, 0.55, depth))
		facing := out.Add(onSphere(int(64*chance(i, 3)), 64).Mul(0.8)).Normalize()
		right := facing.Cross(onSphere(int(61*chance(i, 4)), 61)).Normalize()
		top := facing.Cross(right)
		p.shaded(lerp(1, 0.55, depth)).grid(1, 1, func(column, row int) vertex {
			u, v := float32(column), float32(row)
			offset := right.Mul(u - 0.5).Add(top.Mul(v - 0.5)).Mul(sprigSize)
			return vertex{centre.Add(offset), facing.Add(out), vec2{u, 1 - v}}
		})
	}
}

// pot draws a jar full of earth.
func (f finishes) pot(m *model, height float32) {
	h := height
	m.in(f.terracotta).lathe(24, profile{{0.4 * h, 0}}.bead(0.07*h, 4).
		curve(vec2{0.72 * h, 0.55 * h}, vec2{0.56 * h, 0.88 * h}, 5).to(vec2{0.6 * h, 0.9 * h}).bead(0.1*h, 4).
		to(vec2{0.52 * h, h}, vec2{0.5 * h, 0.86 * h}))
	m.in(f.terracotta).shaded(0.15).lathe(12, profile{{0.54 * h, 0.88 * h}, {0, 0.88 * h}})
}

func (f finishes) orangeTree() *model {
	var m model
	const crown, radius, oranges = 2.25, 0.78, 26
	f.pot(&m, 0.72)
	m.in(f.wood).lathe(8, profile{{0.08, 0.6}}.curve(vec2{0.035, 0.8}, vec2{0.04, crown}, 3).to(vec2{0, crown + 0.4}))
	m.in(f.leaves).at(0, crown, 0).foliage(radius, 0.46, 300)
	for i := range oranges {
		at := onSphere(i, oranges).Add(onSphere(int(32*chance(i, 5)), 32).Mul(0.25)).Normalize().Mul(radius)
		m.in(f.fruit).at(at.X(), crown+at.Y(), at.Z()).ball(0.045, 7)
	}
	return m.done()
}

func (f finishes) shrub(of *finish) *model {
	var m model
	f.pot(&m, 0.42)
	m.in(of).at(0, 0.68, 0).foliage(0.33, 0.3, 110)
	return m.done()
}

// bougainvillea spills from a trough on the cornice.
func (f finishes) bougainvillea() *model {
	var m model
	m.in(f.terracotta).at(0, 0, 0.33).box(1, 0.24, 0.26)
	for strand, clumps := range []int{3, 5, 2, 4} {
		for i := range clumps {
			taper := fraction(i, clumps)
			x := 0.3*(float32(strand)-1.5) + 0.14*(chance(strand, i)-0.5)
			m.in(f.blossom).at(x, 0.36-0.25*float32(i), 0.42+0.16*min(float32(i), 1)).
				foliage(lerp(0.27, 0.06, taper), 0.32, 30-5*i-strand)
		}
	}
	return m.done()
}
