package atrium

import . "vrrender/scenes/internal/shape"

// fountain is a star-shaped pool around a bowl that bears an armillary sphere.
func (f finishes) fountain() *Model {
	var m Model
	const side, step, rim = 1.7, 0.08, 0.08 + tile
	stone := m.In(f.marble)
	stone.Sweep(EightPoint, Profile{{side + 0.22, 0}, {side + 0.22, step}, {side, step}})
	m.In(f.tiles).Sweep(EightPoint, Profile{{side, step}, {side, rim}})
	stone.Sweep(EightPoint, Profile{{side, rim}, {side + 0.03, rim}}.Bead(0.08, 4).
		To(Vec2{side - 0.22, rim + 0.08}, Vec2{side - 0.22, rim}, Vec2{side - 0.18, rim}))
	m.In(f.tiles).Sweep(EightPoint, Profile{{side - 0.18, rim}, {side - 0.18, step}, {0, step}})
	m.In(f.water).Sweep(EightPoint, Profile{{side - 0.1, rim - 0.04}, {0, rim - 0.04}})

	stone.Sweep(Octagon, Profile{{0.4, 0}, {0.4, 0.52}, {0, 0.52}})
	stone.Lathe(40, Profile{{0.3, 0.52}}.Bead(0.08, 4).Curve(Vec2{0.1, 0.68}, Vec2{0.17, 0.88}, 5).Bead(0.06, 4).
		Curve(Vec2{0.74, 0.96}, Vec2{0.84, 1.22}, 6).Bead(0.06, 4).To(Vec2{0.78, 1.28}).
		Curve(Vec2{0.7, 1.08}, Vec2{0.17, 1.08}, 3).Curve(Vec2{0.2, 1.3}, Vec2{0.09, 1.42}, 4).Bead(0.05, 4).To(Vec2{0, 1.47}))
	m.In(f.water).Lathe(40, Profile{{0.8, 1.24}, {0, 1.24}})

	brass := m.In(f.brass)
	brass.Lathe(16, Profile{{0.085, 1.47}}.Curve(Vec2{0.01, 1.52}, Vec2{0.04, 1.66}, 4).To(Vec2{0, 1.66}))
	armillary(brass.At(0, 2.3, 0).Turned(AroundY(0.5)))
	return m.Done()
}

// armillary draws the circles of the sky about the origin, for the latitude of Granada.
func armillary(p Pen) {
	const latitude, obliquity, radius = 0.649, 0.409, 0.58
	hoop := func(p Pen, radius, breadth, width float32) { p.Lathe(48, Band(radius-breadth, radius, width)) }
	hoop(p, radius+0.13, 0.09, 0.016)           // horizon
	hoop(p.Upright(), radius+0.07, 0.06, 0.024) // meridian
	sky := p.Turned(AroundZ(Turn/4 - latitude))
	hoop(sky, radius, 0.014, 0.04) // equator
	hoop(sky.Turned(AroundX(obliquity)), radius+0.008, 0.012, 0.11)
	for _, side := range []float32{-1, 1} {
		hoop(sky.Turned(AroundY(side*Turn/8)).Upright(), radius-0.01, 0.03, 0.014)
		for _, declination := range []float32{obliquity, Turn/4 - obliquity} {
			circle := Polar(declination).Mul(radius - 0.004)
			hoop(sky.At(0, side*circle.Y(), 0), circle.X(), 0.014, 0.022)
		}
	}
	sky.At(0, -0.85, 0).Rod(0.011, 1.7)
	sky.At(0, 0.82, 0).Lathe(10, Profile{{0, 0}, {0.04, 0}, {0, 0.15}})
	sky.Ball(0.11, 24)
}

// lantern has its bulb at the origin. The fittings face away from the bulb, or
// lie along its rays, so they need no shadow from it.
func (f finishes) lantern(drop float32) *Model {
	var m Model
	frame := m.In(f.bronze)
	frame.Sweep(Hexagon, Profile{{0, -0.34}, {0.03, -0.25}, {0.145, -0.19}, {0.145, -0.16}, {0, -0.16}})
	frame.Sweep(Hexagon, Profile{{0, 0.16}, {0.165, 0.16}, {0.165, 0.19}, {0.12, 0.19}}.
		Curve(Vec2{0.13, 0.3}, Vec2{0.03, 0.35}, 3).To(Vec2{0, 0.46}))
	for corner := range 6 {
		frame.Turned(AroundY(Turn*Fraction(corner, 6))).At(0.146, -0.17, 0).Rod(0.011, 0.34)
	}
	frame.At(0, 0.4, 0).Rod(0.008, drop-0.39)
	m.In(f.glass).Sweep(Hexagon, Profile{{0.125, -0.17}, {0.125, 0.17}})
	m.In(f.bulb).Ball(0.04, 10)
	return m.Done()
}

// banner hangs in folds from a pole at the origin, on two arms that reach back.
func (f finishes) banner(reach float32) *Model {
	var m Model
	const width, length, columns, rows = 0.8, 2.3, 16, 10
	drape := func(u, v float32) Vec3 {
		fold := Polar(Turn*(2.5*u+0.3*v)).Y() * 0.04 * v
		return Vec3{width * (u - 0.5), -v * (length - 0.5*abs(u-0.5)), fold}
	}
	m.In(f.cloth).Grid(columns, rows, func(column, row int) Vertex {
		u, v := Fraction(column, columns), 1-Fraction(row, rows)
		at := drape(u, v)
		return Vertex{Position: at, Normal: drape(u+0.01, v).Sub(at).Cross(drape(u, v-0.01).Sub(at)), UV: Vec2{u, v}}
	})
	brass := m.In(f.brass)
	brass.At(0.48, 0, 0).Turned(AroundZ(Turn/4)).Rod(0.016, 0.96)
	for _, side := range []float32{-1, 1} {
		brass.At(side*0.48, 0, 0).Ball(0.035, 8)
		brass.At(side*0.43, 0, -reach).Upright().Rod(0.01, reach)
	}
	return m.Done()
}

func (f finishes) bench() *Model {
	var m Model
	m.In(f.marble).At(0, 0.39, 0).Box(1.8, 0.08, 0.5)
	for _, x := range []float32{-0.62, 0.62} {
		m.In(f.marble).At(x, 0, 0).Sweep(Rectangle(0, 0.1), Profile{{0.11, 0}, {0.11, 0.07}}.
			Curve(Vec2{0, 0.22}, Vec2{0.11, 0.4}, 4))
	}
	return m.Done()
}
