package atrium

// The building's measures, in metres. A bay's own frame stands on the line of
// the columns, with X along the arcade and +Z towards the court.
const (
	bay        = 2.8 // between columns, and from them to the back wall
	baysAcross = 5
	baysAlong  = 7
	tile       = 0.35 // one star of the wall tiles

	lowerSpring  = 2.72
	lowerCeiling = 4.9
	upperFloor   = 5.15
	railHeight   = 0.95
	upperSpring  = 2.2 // above the upper floor, like the next
	upperCeiling = 3.5
	eaves        = upperFloor + upperCeiling

	overhang  = 0.95
	roofPitch = 0.52 // radians
	roofSlope = 4.4  // from the eaves to the outer wall
)

// shell is everything that runs unbroken round the court. Its profiles measure
// outward from the line of the columns.
func (f finishes) shell() *model {
	var m model
	court := rectangle(baysAcross*bay/2, baysAlong*bay/2)
	ring := func(of *finish, section profile) { m.in(of).sweep(court, section) }
	const wall, outside, kerb, border = bay, bay + 0.6, 0.5, 3 * tile

	ring(f.quarry, profile{{wall, 0}, {kerb, 0}})
	ring(f.marble, profile{{kerb, 0}, {-border + tile, 0}})
	ring(f.tiles, profile{{-border + tile, 0}, {-border, 0}})
	m.in(f.mosaic).paving(baysAcross*bay-2*border, baysAlong*bay-2*border, 0)

	for _, storey := range []struct{ floor, dado, ceiling float32 }{
		{0, 4 * tile, lowerCeiling}, {upperFloor, 2 * tile, eaves},
	} {
		skirting := storey.floor + 0.12
		dado := skirting + storey.dado
		ring(f.limewash, profile{{wall, storey.ceiling}, {wall, dado + 0.07}})
		ring(f.marble, profile{{wall, dado + 0.07}, {wall - 0.04, dado + 0.06}, {wall - 0.04, dado}, {wall, dado}})
		ring(f.tiles, profile{{wall, dado}, {wall, skirting}})
		ring(f.marble, profile{{wall, skirting}, {wall - 0.03, skirting}, {wall - 0.03, storey.floor}})
	}
	ring(f.plaster, profile{{-0.28, lowerCeiling}, {wall, lowerCeiling}})
	ring(f.quarry, profile{{wall, upperFloor}, {0.25, upperFloor}})

	const frieze = lowerCeiling - tile
	ring(f.marble, profile{{0.25, upperFloor}, {-0.5, upperFloor}, {-0.5, upperFloor - 0.07}, {-0.46, upperFloor - 0.07}}.
		curve(vec2{-0.34, upperFloor - 0.09}, vec2{-0.33, lowerCeiling}, 4).to(vec2{-0.28, lowerCeiling}))
	ring(f.tiles, profile{{-0.28, lowerCeiling}, {-0.28, frieze}})
	ring(f.marble, profile{{-0.28, frieze}, {-0.32, frieze}, {-0.32, frieze - 0.06}, {-0.2, frieze - 0.1}})

	lip := vec2{-overhang, eaves + 0.08}
	ridge := lip.Add(polar(roofPitch).Mul(roofSlope))
	ring(f.wood, profile{lip, {-overhang, eaves}, {0, eaves}})
	ring(f.plaster, profile{{0, eaves}, {wall, eaves}})
	m.in(f.terracotta).shaded(0.5).sweep(court, profile{ridge, lip})
	parapet := ridge.Y() + 0.25
	ring(f.plaster, profile{{outside, -0.3}, {outside, parapet}, {ridge.X() - 0.1, parapet}, {ridge.X() - 0.1, ridge.Y() - 0.2}})
	m.in(f.plaster).turned(aroundX(turn/2)).paving(baysAcross*bay+2*outside, baysAlong*bay+2*outside, 0.3)
	return m.done()
}

// column draws a plinth, an Attic base, a swelling shaft and a bell capital.
func (p pen) column(radius, height float32, sides int) {
	r, neck := radius, height-2.5*radius
	p.sweep(square, profile{{1.55 * r, 0}, {1.55 * r, 0.8 * r}, {0, 0.8 * r}})
	p.lathe(sides, profile{{1.3 * r, 0.8 * r}}.bead(0.42*r, 4).
		to(vec2{1.14 * r, 1.45 * r}).bead(0.28*r, 4).
		to(vec2{r, 1.9 * r}).curve(vec2{1.06 * r, height / 2}, vec2{0.84 * r, neck}, 3).bead(0.26*r, 4).
		curve(vec2{0.84 * r, height - 1.3*r}, vec2{1.36 * r, height - 0.8*r}, 4))
	p.sweep(square, profile{{0, height - 0.8*r}, {1.4 * r, height - 0.8*r}, {1.4 * r, height}, {0, height}})
}

// lowerColumn carries two horseshoe arches on a flared impost.
func (f finishes) lowerColumn() *model {
	var m model
	const top = lowerSpring - 0.3
	m.in(f.marble).column(0.165, top, 20)
	m.in(f.marble).sweep(rectangle(0.09, 0), profile{{0, top}, {0.17, top}}.
		curve(vec2{0.19, top + 0.15}, vec2{0.31, top + 0.17}, 3).to(vec2{0.31, lowerSpring}, vec2{0, lowerSpring}))
	return m.done()
}

// pier is the corner of both arcades.
func (f finishes) pier() *model {
	var m model
	m.in(f.plaster).sweep(square, profile{{0.42, 0}, {0.42, lowerSpring}})
	m.in(f.plaster).sweep(square, profile{{0.265, lowerSpring}, {0.265, lowerCeiling + 0.1}})
	m.in(f.plaster).sweep(square, profile{{0.26, upperFloor}, {0.26, eaves}})
	m.in(f.marble).sweep(square, profile{{0.48, 0}, {0.48, 0.28}, {0.45, 0.28}, {0.41, 0.36}})
	m.in(f.marble).sweep(square, profile{{0.41, lowerSpring - 0.16}, {0.48, lowerSpring - 0.12}, {0.48, lowerSpring + 0.02}, {0, lowerSpring + 0.02}})
	return m.done()
}

// voussoirs draws an arch of alternating brick and stone, two steps to a block.
func (f finishes) voussoirs(m *model, frame mat4, a arch, breadth, depth float32) {
	for block := range a.steps / 2 {
		m.in([]*finish{f.terracotta, f.marble}[block%2]).turned(frame).shaded(lerp(0.85, 1, chance(block, 2))).
			archRing(a, 2*block, 2*block+2, band(a.radius, a.radius+breadth, depth))
	}
}

func (f finishes) lowerArcade() *model {
	var m model
	horseshoe := arch{radius: 1.1, horseshoe: 0.3, steps: 38}
	const spring = lowerSpring - 0.02
	m.in(f.plaster).at(0, spring, 0).archWall(horseshoe, bay, lowerCeiling-spring, 0.5)
	f.voussoirs(&m, move(0, spring, 0), horseshoe, 0.27, 0.56)
	return m.done()
}

// upperArcade is two small arches over a balustrade, with the columns at the
// bay's middle and left.
func (f finishes) upperArcade() *model {
	var m model
	const span, balusters = bay / 2, 5
	round := arch{radius: 0.55, steps: 16}
	baluster := profile{{0.05, 0.1}, {0.028, 0.17}}.curve(vec2{0.105, 0.27}, vec2{0.048, 0.44}, 3).
		to(vec2{0.026, 0.68}, vec2{0.055, railHeight - 0.1})
	for _, x := range []float32{-span / 2, span / 2} {
		stone := m.in(f.marble).at(x, 0, 0)
		m.in(f.carving).at(x, upperSpring, 0).archWall(round, span, upperCeiling-upperSpring, 0.26)
		stone.at(0, upperSpring, 0).archRing(round, 0, round.steps, band(round.radius, round.radius+0.1, 0.31))
		stone.at(-span/2, 0, 0).column(0.115, upperSpring, 12)
		for i := range balusters {
			stone.at(0.21*float32(i-balusters/2), 0, 0).lathe(8, baluster)
		}
		stone.at(0, -0.01, 0).box(span-0.1, 0.11, 0.17)
		stone.at(0, railHeight-0.1, 0).box(span-0.06, 0.1, 0.15)
	}
	return m.done()
}

// acrossBay spaces count things evenly, so that the rhythm carries into the next bay.
func acrossBay(index, count int) float32 { return bay * (fraction(2*index+1, 2*count) - 0.5) }

// joists hang from a ceiling at y = 0, and reach past the columns.
func (f finishes) joists(reach float32) *model {
	var m model
	const count = 6
	for i := range count {
		m.in(f.wood).at(acrossBay(i, count), -0.15, (reach-bay-0.05)/2).box(0.11, 0.17, reach+bay+0.05)
	}
	return m.done()
}

// roofTiles is a bay of tapering barrel tiles, lapped from the eaves to the ridge.
func (f finishes) roofTiles() *model {
	var m model
	const ribs, courses = 9, 6
	const course = roofSlope / courses
	slope := m.in(f.terracotta).at(0, eaves+0.07, overhang+0.06).turned(aroundX(roofPitch - turn/4))
	for rib := range ribs {
		foot := slope.at(acrossBay(rib, ribs), 0, 0)
		for i := range courses {
			foot.at(0, course*float32(i), 0).shaded(lerp(0.6, 1, chance(rib, i))).
				sweep(arc(turn/2, turn, 0.4, 4), profile{{0, 0}, {0.125, 0}, {0.095, course}})
		}
		// The first tile overhangs, so its underside shows.
		foot.at(0, 0.1, 0).turned(aroundX(-turn/4)).paving(0.245, 0.2, 0)
	}
	return m.done()
}

// door is a pair of studded leaves under a tiled arch, against a wall at z = 0.
func (f finishes) door() *model {
	var m model
	const half, height = 0.72, 2.2
	head := arch{radius: half, steps: 22}
	f.voussoirs(&m, move(0, height+0.12, 0), head, 0.24, 0.3)
	m.in(f.tiles).at(0, height+0.12, 0.05).upright().sweep(arc(0, turn/2, 0, 12), profile{{half + 0.1, 0}, {0, 0}})
	m.in(f.marble).at(0, height, 0).box(2*half+0.6, 0.13, 0.38)
	for _, side := range []float32{-1, 1} {
		m.in(f.marble).at(side*(half+0.12), 0, 0).box(0.24, height, 0.3)
		m.in(f.wood).at(side*(half/2+0.006), 0, 0).box(half, height, 0.14)
		brass := m.in(f.brass).at(0, 0, 0.07)
		brass.at(side*0.12, 1.1, 0.012).upright().lathe(10, band(0.05, 0.066, 0.016))
		for stud := range 16 {
			x, y := 0.09+0.175*float32(stud%4), []float32{0.2, 0.7, 1.5, 2}[stud/4]
			brass.at(side*x, y, 0).upright().lathe(5, profile{{0.022, 0}, {0, 0.016}})
		}
	}
	return m.done()
}
