package atrium

import . "vrrender/scenes/internal/shape"

// foliage fills a ball with sprigs. Their normals lean outward and the inner
// ones are darker, so that it is lit as one mass.
func foliage(p Pen, radius, sprigSize float32, count int) {
	for i := range count {
		out, depth := OnSphere(i, count), Chance(i, count)
		centre := out.Mul(radius * Lerp(1, 0.55, depth))
		facing := out.Add(OnSphere(int(64*Chance(i, 3)), 64).Mul(0.8)).Normalize()
		right := facing.Cross(OnSphere(int(61*Chance(i, 4)), 61)).Normalize()
		top := facing.Cross(right)
		p.Shaded(Lerp(1, 0.55, depth)).Grid(1, 1, func(column, row int) Vertex {
			u, v := float32(column), float32(row)
			offset := right.Mul(u - 0.5).Add(top.Mul(v - 0.5)).Mul(sprigSize)
			return Vertex{Position: centre.Add(offset), Normal: facing.Add(out), UV: Vec2{u, 1 - v}}
		})
	}
}

// pot draws a jar full of earth.
func (f finishes) pot(m *Model, height float32) {
	h := height
	m.In(f.terracotta).Lathe(24, Profile{{0.4 * h, 0}}.Bead(0.07*h, 4).
		Curve(Vec2{0.72 * h, 0.55 * h}, Vec2{0.56 * h, 0.88 * h}, 5).To(Vec2{0.6 * h, 0.9 * h}).Bead(0.1*h, 4).
		To(Vec2{0.52 * h, h}, Vec2{0.5 * h, 0.86 * h}))
	m.In(f.terracotta).Shaded(0.15).Lathe(12, Profile{{0.54 * h, 0.88 * h}, {0, 0.88 * h}})
}

func (f finishes) orangeTree() *Model {
	var m Model
	const crown, radius, oranges = 2.25, 0.78, 26
	f.pot(&m, 0.72)
	m.In(f.wood).Lathe(8, Profile{{0.08, 0.6}}.Curve(Vec2{0.035, 0.8}, Vec2{0.04, crown}, 3).To(Vec2{0, crown + 0.4}))
	foliage(m.In(f.leaves).At(0, crown, 0), radius, 0.46, 300)
	for i := range oranges {
		at := OnSphere(i, oranges).Add(OnSphere(int(32*Chance(i, 5)), 32).Mul(0.25)).Normalize().Mul(radius)
		m.In(f.fruit).At(at.X(), crown+at.Y(), at.Z()).Ball(0.045, 7)
	}
	return m.Done()
}

func (f finishes) shrub(of *Finish) *Model {
	var m Model
	f.pot(&m, 0.42)
	foliage(m.In(of).At(0, 0.68, 0), 0.33, 0.3, 110)
	return m.Done()
}

// bougainvillea spills from a trough on the cornice.
func (f finishes) bougainvillea() *Model {
	var m Model
	m.In(f.terracotta).At(0, 0, 0.33).Box(1, 0.24, 0.26)
	for strand, clumps := range []int{3, 5, 2, 4} {
		for i := range clumps {
			taper := Fraction(i, clumps)
			x := 0.3*(float32(strand)-1.5) + 0.14*(Chance(strand, i)-0.5)
			foliage(m.In(f.blossom).At(x, 0.36-0.25*float32(i), 0.42+0.16*min(float32(i), 1)),
				Lerp(0.27, 0.06, taper), 0.32, 30-5*i-strand)
		}
	}
	return m.Done()
}
