package atrium

import . "vrrender/scenes/internal/shape"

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
func (f finishes) shell() *Model {
	var m Model
	court := Rectangle(baysAcross*bay/2, baysAlong*bay/2)
	ring := func(of *Finish, section Profile) { m.In(of).Sweep(court, section) }
	const wall, outside, kerb, border = bay, bay + 0.6, 0.5, 3 * tile

	ring(f.quarry, Profile{{wall, 0}, {kerb, 0}})
	ring(f.marble, Profile{{kerb, 0}, {-border + tile, 0}})
	ring(f.tiles, Profile{{-border + tile, 0}, {-border, 0}})
	m.In(f.mosaic).Paving(baysAcross*bay-2*border, baysAlong*bay-2*border, 0)

	for _, storey := range []struct{ floor, dado, ceiling float32 }{
		{0, 4 * tile, lowerCeiling}, {upperFloor, 2 * tile, eaves},
	} {
		skirting := storey.floor + 0.12
		dado := skirting + storey.dado
		ring(f.limewash, Profile{{wall, storey.ceiling}, {wall, dado + 0.07}})
		ring(f.marble, Profile{{wall, dado + 0.07}, {wall - 0.04, dado + 0.06}, {wall - 0.04, dado}, {wall, dado}})
		ring(f.tiles, Profile{{wall, dado}, {wall, skirting}})
		ring(f.marble, Profile{{wall, skirting}, {wall - 0.03, skirting}, {wall - 0.03, storey.floor}})
	}
	ring(f.plaster, Profile{{-0.28, lowerCeiling}, {wall, lowerCeiling}})
	ring(f.quarry, Profile{{wall, upperFloor}, {0.25, upperFloor}})

	const frieze = lowerCeiling - tile
	ring(f.marble, Profile{{0.25, upperFloor}, {-0.5, upperFloor}, {-0.5, upperFloor - 0.07}, {-0.46, upperFloor - 0.07}}.
		Curve(Vec2{-0.34, upperFloor - 0.09}, Vec2{-0.33, lowerCeiling}, 4).To(Vec2{-0.28, lowerCeiling}))
	ring(f.tiles, Profile{{-0.28, lowerCeiling}, {-0.28, frieze}})
	ring(f.marble, Profile{{-0.28, frieze}, {-0.32, frieze}, {-0.32, frieze - 0.06}, {-0.2, frieze - 0.1}})

	lip := Vec2{-overhang, eaves + 0.08}
	ridge := lip.Add(Polar(roofPitch).Mul(roofSlope))
	ring(f.wood, Profile{lip, {-overhang, eaves}, {0, eaves}})
	ring(f.plaster, Profile{{0, eaves}, {wall, eaves}})
	m.In(f.terracotta).Shaded(0.5).Sweep(court, Profile{ridge, lip})
	parapet := ridge.Y() + 0.25
	ring(f.plaster, Profile{{outside, -0.3}, {outside, parapet}, {ridge.X() - 0.1, parapet}, {ridge.X() - 0.1, ridge.Y() - 0.2}})
	m.In(f.plaster).Turned(AroundX(Turn/2)).Paving(baysAcross*bay+2*outside, baysAlong*bay+2*outside, 0.3)
	return m.Done()
}

// drawColumn draws a plinth, an Attic base, a swelling shaft and a bell capital.
func drawColumn(p Pen, radius, height float32, sides int) {
	r, neck := radius, height-2.5*radius
	p.Sweep(Square, Profile{{1.55 * r, 0}, {1.55 * r, 0.8 * r}, {0, 0.8 * r}})
	p.Lathe(sides, Profile{{1.3 * r, 0.8 * r}}.Bead(0.42*r, 4).
		To(Vec2{1.14 * r, 1.45 * r}).Bead(0.28*r, 4).
		To(Vec2{r, 1.9 * r}).Curve(Vec2{1.06 * r, height / 2}, Vec2{0.84 * r, neck}, 3).Bead(0.26*r, 4).
		Curve(Vec2{0.84 * r, height - 1.3*r}, Vec2{1.36 * r, height - 0.8*r}, 4))
	p.Sweep(Square, Profile{{0, height - 0.8*r}, {1.4 * r, height - 0.8*r}, {1.4 * r, height}, {0, height}})
}

// lowerColumn carries two horseshoe arches on a flared impost.
func (f finishes) lowerColumn() *Model {
	var m Model
	const top = lowerSpring - 0.3
	drawColumn(m.In(f.marble), 0.165, top, 20)
	m.In(f.marble).Sweep(Rectangle(0.09, 0), Profile{{0, top}, {0.17, top}}.
		Curve(Vec2{0.19, top + 0.15}, Vec2{0.31, top + 0.17}, 3).To(Vec2{0.31, lowerSpring}, Vec2{0, lowerSpring}))
	return m.Done()
}

// pier is the corner of both arcades.
func (f finishes) pier() *Model {
	var m Model
	m.In(f.plaster).Sweep(Square, Profile{{0.42, 0}, {0.42, lowerSpring}})
	m.In(f.plaster).Sweep(Square, Profile{{0.265, lowerSpring}, {0.265, lowerCeiling + 0.1}})
	m.In(f.plaster).Sweep(Square, Profile{{0.26, upperFloor}, {0.26, eaves}})
	m.In(f.marble).Sweep(Square, Profile{{0.48, 0}, {0.48, 0.28}, {0.45, 0.28}, {0.41, 0.36}})
	m.In(f.marble).Sweep(Square, Profile{{0.41, lowerSpring - 0.16}, {0.48, lowerSpring - 0.12}, {0.48, lowerSpring + 0.02}, {0, lowerSpring + 0.02}})
	return m.Done()
}

// voussoirs draws an arch of alternating brick and stone, two steps to a block.
func (f finishes) voussoirs(m *Model, frame Mat4, a Arch, breadth, depth float32) {
	for block := range a.Steps / 2 {
		m.In([]*Finish{f.terracotta, f.marble}[block%2]).Turned(frame).Shaded(Lerp(0.85, 1, Chance(block, 2))).
			ArchRing(a, 2*block, 2*block+2, Band(a.Radius, a.Radius+breadth, depth))
	}
}

func (f finishes) lowerArcade() *Model {
	var m Model
	horseshoe := Arch{Radius: 1.1, Horseshoe: 0.3, Steps: 38}
	const spring = lowerSpring - 0.02
	m.In(f.plaster).At(0, spring, 0).ArchWall(horseshoe, bay, lowerCeiling-spring, 0.5)
	f.voussoirs(&m, Move(0, spring, 0), horseshoe, 0.27, 0.56)
	return m.Done()
}

// upperArcade is two small arches over a balustrade, with the columns at the
// bay's middle and left.
func (f finishes) upperArcade() *Model {
	var m Model
	const span, balusters = bay / 2, 5
	round := Arch{Radius: 0.55, Steps: 16}
	baluster := Profile{{0.05, 0.1}, {0.028, 0.17}}.Curve(Vec2{0.105, 0.27}, Vec2{0.048, 0.44}, 3).
		To(Vec2{0.026, 0.68}, Vec2{0.055, railHeight - 0.1})
	for _, x := range []float32{-span / 2, span / 2} {
		stone := m.In(f.marble).At(x, 0, 0)
		m.In(f.carving).At(x, upperSpring, 0).ArchWall(round, span, upperCeiling-upperSpring, 0.26)
		stone.At(0, upperSpring, 0).ArchRing(round, 0, round.Steps, Band(round.Radius, round.Radius+0.1, 0.31))
		drawColumn(stone.At(-span/2, 0, 0), 0.115, upperSpring, 12)
		for i := range balusters {
			stone.At(0.21*float32(i-balusters/2), 0, 0).Lathe(8, baluster)
		}
		stone.At(0, -0.01, 0).Box(span-0.1, 0.11, 0.17)
		stone.At(0, railHeight-0.1, 0).Box(span-0.06, 0.1, 0.15)
	}
	return m.Done()
}

// acrossBay spaces count things evenly, so that the rhythm carries into the next bay.
func acrossBay(index, count int) float32 { return bay * (Fraction(2*index+1, 2*count) - 0.5) }

// joists hang from a ceiling at y = 0, and reach past the columns.
func (f finishes) joists(reach float32) *Model {
	var m Model
	const count = 6
	for i := range count {
		m.In(f.wood).At(acrossBay(i, count), -0.15, (reach-bay-0.05)/2).Box(0.11, 0.17, reach+bay+0.05)
	}
	return m.Done()
}

// roofTiles is a bay of tapering barrel tiles, lapped from the eaves to the ridge.
func (f finishes) roofTiles() *Model {
	var m Model
	const ribs, courses = 9, 6
	const course = roofSlope / courses
	slope := m.In(f.terracotta).At(0, eaves+0.07, overhang+0.06).Turned(AroundX(roofPitch - Turn/4))
	for rib := range ribs {
		foot := slope.At(acrossBay(rib, ribs), 0, 0)
		for i := range courses {
			foot.At(0, course*float32(i), 0).Shaded(Lerp(0.6, 1, Chance(rib, i))).
				Sweep(Arc(Turn/2, Turn, 0.4, 4), Profile{{0, 0}, {0.125, 0}, {0.095, course}})
		}
		// The first tile overhangs, so its underside shows.
		foot.At(0, 0.1, 0).Turned(AroundX(-Turn/4)).Paving(0.245, 0.2, 0)
	}
	return m.Done()
}

// door is a pair of studded leaves under a tiled arch, against a wall at z = 0.
func (f finishes) door() *Model {
	var m Model
	const half, height = 0.72, 2.2
	head := Arch{Radius: half, Steps: 22}
	f.voussoirs(&m, Move(0, height+0.12, 0), head, 0.24, 0.3)
	m.In(f.tiles).At(0, height+0.12, 0.05).Upright().Sweep(Arc(0, Turn/2, 0, 12), Profile{{half + 0.1, 0}, {0, 0}})
	m.In(f.marble).At(0, height, 0).Box(2*half+0.6, 0.13, 0.38)
	for _, side := range []float32{-1, 1} {
		m.In(f.marble).At(side*(half+0.12), 0, 0).Box(0.24, height, 0.3)
		m.In(f.wood).At(side*(half/2+0.006), 0, 0).Box(half, height, 0.14)
		brass := m.In(f.brass).At(0, 0, 0.07)
		brass.At(side*0.12, 1.1, 0.012).Upright().Lathe(10, Band(0.05, 0.066, 0.016))
		for stud := range 16 {
			x, y := 0.09+0.175*float32(stud%4), []float32{0.2, 0.7, 1.5, 2}[stud/4]
			brass.At(side*x, y, 0).Upright().Lathe(5, Profile{{0.022, 0}, {0, 0.016}})
		}
	}
	return m.Done()
}
