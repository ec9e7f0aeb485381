package atrium

// fountain is a star-shaped pool around a bowl that bears an armillary sphere.
func (f finishes) fountain() *model {
	var m model
	const side, step, rim = 1.7, 0.08, 0.08 + tile
	stone := m.in(f.marble)
	stone.sweep(eightPoint, profile{{side + 0.22, 0}, {side + 0.22, step}, {side, step}})
	m.in(f.tiles).sweep(eightPoint, profile{{side, step}, {side, rim}})
	stone.sweep(eightPoint, profile{{side, rim}, {side + 0.03, rim}}.bead(0.08, 4).
		to(vec2{side - 0.22, rim + 0.08}, vec2{side - 0.22, rim}, vec2{side - 0.18, rim}))
	m.in(f.tiles).sweep(eightPoint, profile{{side - 0.18, rim}, {side - 0.18, step}, {0, step}})
	m.in(f.water).sweep(eightPoint, profile{{side - 0.1, rim - 0.04}, {0, rim - 0.04}})

	stone.sweep(octagon, profile{{0.4, 0}, {0.4, 0.52}, {0, 0.52}})
	stone.lathe(40, profile{{0.3, 0.52}}.bead(0.08, 4).curve(vec2{0.1, 0.68}, vec2{0.17, 0.88}, 5).bead(0.06, 4).
		curve(vec2{0.74, 0.96}, vec2{0.84, 1.22}, 6).bead(0.06, 4).to(vec2{0.78, 1.28}).
		curve(vec2{0.7, 1.08}, vec2{0.17, 1.08}, 3).curve(vec2{0.2, 1.3}, vec2{0.09, 1.42}, 4).bead(0.05, 4).to(vec2{0, 1.47}))
	m.in(f.water).lathe(40, profile{{0.8, 1.24}, {0, 1.24}})

	brass := m.in(f.brass)
	brass.lathe(16, profile{{0.085, 1.47}}.curve(vec2{0.01, 1.52}, vec2{0.04, 1.66}, 4).to(vec2{0, 1.66}))
	brass.at(0, 2.3, 0).turned(aroundY(0.5)).armillary()
	return m.done()
}

// armillary draws the circles of the sky about the origin, for the latitude of Granada.
func (p pen) armillary() {
	const latitude, obliquity, radius = 0.649, 0.409, 0.58
	hoop := func(p pen, radius, breadth, width float32) { p.lathe(48, band(radius-breadth, radius, width)) }
	hoop(p, radius+0.13, 0.09, 0.016)           // horizon
	hoop(p.upright(), radius+0.07, 0.06, 0.024) // meridian
	sky := p.turned(aroundZ(turn/4 - latitude))
	hoop(sky, radius, 0.014, 0.04) // equator
	hoop(sky.turned(aroundX(obliquity)), radius+0.008, 0.012, 0.11)
	for _, side := range []float32{-1, 1} {
		hoop(sky.turned(aroundY(side*turn/8)).upright(), radius-0.01, 0.03, 0.014)
		for _, declination := range []float32{obliquity, turn/4 - obliquity} {
			circle := polar(declination).Mul(radius - 0.004)
			hoop(sky.at(0, side*circle.Y(), 0), circle.X(), 0.014, 0.022)
		}
	}
	sky.at(0, -0.85, 0).rod(0.011, 1.7)
	sky.at(0, 0.82, 0).lathe(10, profile{{0, 0}, {0.04, 0}, {0, 0.15}})
	sky.ball(0.11, 24)
}

// lantern has its bulb at the origin. The fittings face away from the bulb, or
// lie along its rays, so they need no shadow from it.
func (f finishes) lantern(drop float32) *model {
	var m model
	frame := m.in(f.bronze)
	frame.sweep(hexagon, profile{{0, -0.34}, {0.03, -0.25}, {0.145, -0.19}, {0.145, -0.16}, {0, -0.16}})
	frame.sweep(hexagon, profile{{0, 0.16}, {0.165, 0.16}, {0.165, 0.19}, {0.12, 0.19}}.
		curve(vec2{0.13, 0.3}, vec2{0.03, 0.35}, 3).to(vec2{0, 0.46}))
	for corner := range 6 {
		frame.turned(aroundY(turn*fraction(corner, 6))).at(0.146, -0.17, 0).rod(0.011, 0.34)
	}
	frame.at(0, 0.4, 0).rod(0.008, drop-0.39)
	m.in(f.glass).sweep(hexagon, profile{{0.125, -0.17}, {0.125, 0.17}})
	m.in(f.bulb).ball(0.04, 10)
	return m.done()
}

// banner hangs in folds from a pole at the origin, on two arms that reach back.
func (f finishes) banner(reach float32) *model {
	var m model
	const width, length, columns, rows = 0.8, 2.3, 16, 10
	drape := func(u, v float32) vec3 {
		fold := polar(turn*(2.5*u+0.3*v)).Y() * 0.04 * v
		return vec3{width * (u - 0.5), -v * (length - 0.5*abs(u-0.5)), fold}
	}
	m.in(f.cloth).grid(columns, rows, func(column, row int) vertex {
		u, v := fraction(column, columns), 1-fraction(row, rows)
		at := drape(u, v)
		return vertex{at, drape(u+0.01, v).Sub(at).Cross(drape(u, v-0.01).Sub(at)), vec2{u, v}}
	})
	brass := m.in(f.brass)
	brass.at(0.48, 0, 0).turned(aroundZ(turn/4)).rod(0.016, 0.96)
	for _, side := range []float32{-1, 1} {
		brass.at(side*0.48, 0, 0).ball(0.035, 8)
		brass.at(side*0.43, 0, -reach).upright().rod(0.01, reach)
	}
	return m.done()
}

func (f finishes) bench() *model {
	var m model
	m.in(f.marble).at(0, 0.39, 0).box(1.8, 0.08, 0.5)
	for _, x := range []float32{-0.62, 0.62} {
		m.in(f.marble).at(x, 0, 0).sweep(rectangle(0, 0.1), profile{{0.11, 0}, {0.11, 0.07}}.
			curve(vec2{0, 0.22}, vec2{0.11, 0.4}, 4))
	}
	return m.done()
}
