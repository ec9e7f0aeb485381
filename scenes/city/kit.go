package city

import (
	"image"

	. "vrrender/scenes/internal/shape"
)

// The measures, in metres. The first two are exact in binary, so that walls meet exactly.
const (
	bay      = 3.5
	storey   = 3.25
	reveal   = 0.25
	pavement = 4.5
	kerb     = 0.12
)

// style is a kind of bay of a facade.
type style int

const (
	window style = iota
	balcony
	shop
	styles
)

var (
	paints = [...]Vec3{{0.72, 0.5, 0.22}, {0.42, 0.14, 0.09}, {0.74, 0.66, 0.5}, {0.3, 0.4, 0.46}, {0.68, 0.36, 0.26}, {0.38, 0.44, 0.3}}
	stone  = Vec3{0.74, 0.7, 0.62}
	timber = Vec3{0.25, 0.12, 0.05}
	iron   = Vec3{0.025, 0.035, 0.03}
)

// kit is all that the town is assembled from. Colours are in the vertices.
type kit struct {
	matte, glass     *Finish
	facades          [len(paints)][styles]*Model
	roofs, pavements map[image.Point]*Model // by size
	trees            [3]*Model
	lamp, bench      *Model
}

func newKit() kit {
	k := kit{
		matte: Plain(Vec3{1, 1, 1}, 0, 0.85), glass: Plain(Vec3{0.1, 0.13, 0.16}, 0.7, 0.15),
		roofs: map[image.Point]*Model{}, pavements: map[image.Point]*Model{},
	}
	for n, paint := range paints {
		for s := range styles {
			k.facades[n][s] = k.facade(s, paint)
		}
	}
	for size := range squares(image.Rect(3, 3, 6, 6)) {
		k.roofs[size] = k.roof(size)
	}
	for _, size := range []image.Point{{short, short}, {long, short}, {short, long}} {
		k.pavements[size] = k.paved(size)
	}
	for n := range k.trees {
		k.trees[n] = k.tree(n)
	}
	k.lamp, k.bench = k.lampPost(), k.parkBench()
	return k
}

func metres(size image.Point) (width, depth float32) {
	return float32(size.X) * bay, float32(size.Y) * bay
}

// relief is a block that stands out from a wall at z = 0, with its foot at the origin.
func relief(p Pen, width, height, depth float32) { p.At(0, 0, depth/2).Box(width, height, depth) }

// pierced draws a bay's wall around an opening, and the reveals that lead in to the glass.
func pierced(p Pen, width, sill, head float32) {
	corner := func(n int, width, bottom, top, z float32) Vec3 {
		return [...]Vec3{{-width / 2, bottom, z}, {width / 2, bottom, z}, {width / 2, top, z}, {-width / 2, top, z}}[n%4]
	}
	for side, inward := range [...]Vec3{{0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {1, 0, 0}} {
		p.Grid(1, 1, func(column, row int) Vertex {
			edges := [...]Vec3{corner(side+column, bay, 0, storey, 0), corner(side+column, width, sill, head, 0)}
			return Vertex{Position: edges[row], Normal: Vec3{0, 0, 1}}
		})
		p.Grid(1, 1, func(column, row int) Vertex {
			return Vertex{Position: corner(side+column, width, sill, head, -(reveal+0.02)*float32(row)), Normal: inward}
		})
	}
}

// facade is one bay of one storey, facing +Z.
func (k kit) facade(s style, paint Vec3) *Model {
	var m Model
	opening := [styles]struct{ width, sill, head float32 }{
		window: {1.3, 0.95, 2.6}, balcony: {1.4, 0.3, 2.6}, shop: {2.4, 0.55, 2.55},
	}[s]
	width, sill, head := opening.width, opening.sill, opening.head
	wall, trim := m.In(k.matte).Tinted(paint), m.In(k.matte).Tinted(stone)
	joinery := trim.At(0, sill, -reveal-0.01)
	if s == shop {
		wall, joinery = wall.Tinted(paint.Add(stone).Mul(0.36)), joinery.Tinted(timber)
	}
	pierced(wall, width, sill, head)
	m.In(k.glass).At(0, (sill+head)/2, 0).Upright().Paving(width+0.1, head-sill+0.1, -reveal)
	for n := range 3 {
		relief(joinery.At(width*float32(n-1)/2, -0.01, 0), 0.09, head-sill+0.02, 0.08)
		relief(joinery.At(0, (head-sill)*[...]float32{0, 0.7, 1}[n]-0.04, 0), width+0.02, 0.08, 0.06)
	}
	relief(trim.At(0, storey-0.14, 0), bay, 0.14, 0.09)
	relief(trim.At(0, head+0.01, 0), width+0.5, 0.16, 0.13)
	relief(trim.At(0, head+0.28, 0), width+0.7, 0.08, 0.26)
	const dentils = 14
	for n := range dentils {
		relief(trim.At((width+0.5)*(Fraction(n, dentils-1)-0.5), head+0.16, 0), 0.08, 0.13, 0.18)
	}
	shaft := Profile{{0.13, 0}}.Bead(0.08, 4).To(Vec2{0.1, 0.1}, Vec2{0.085, head - sill - 0.16}).Bead(0.05, 4).To(Vec2{0.125, head - sill + 0.02})
	for _, side := range []float32{-1, 1} {
		trim.At(side*(width/2+0.14), sill-0.01, 0).Sweep(Arc(Turn/2, Turn, 0, 7), shaft)
	}
	if s == balcony {
		balustrade(trim.At(0, sill-0.14, 0), width+1)
	} else {
		relief(trim.At(0, sill-0.12, 0), width+0.66, 0.115, 0.2)
	}
	return m.Done()
}

func balustrade(p Pen, width float32) {
	const depth, height, front = 0.75, 0.95, 9
	baluster := Profile{{0.045, 0.1}}.Curve(Vec2{0.11, 0.3}, Vec2{0.035, 0.6}, 3).To(Vec2{0.045, height + 0.01})
	relief(p, width, 0.135, depth)
	for n := range front {
		p.At((width-0.2)*(Fraction(n, front-1)-0.5), 0, depth-0.1).Lathe(8, baluster)
	}
	p.At(0, height, depth-0.1).Box(width-0.04, 0.09, 0.15)
	for _, x := range []float32{0.1 - width/2, width/2 - 0.1} {
		p.At(x, 0, 0.3).Lathe(8, baluster)
		relief(p.At(x, height+0.005, 0), 0.13, 0.08, depth-0.1)
	}
}

// roof is a cornice under a mansard with two chimneys.
func (k kit) roof(size image.Point) *Model {
	var m Model
	const inset, top = 1.6, 2.9
	width, depth := metres(size)
	p, eaves := m.In(k.matte), Rectangle(width/2, depth/2)
	tiles := p.Tinted([...]Vec3{{0.3, 0.1, 0.05}, {0.08, 0.09, 0.11}}[(size.X+size.Y)%2])
	p.Tinted(stone).Sweep(eaves, Profile{{-0.05, -0.05}, {0.16, 0.02}, {0.17, 0.2}, {0.55, 0.32}, {0.56, 0.5}, {-0.3, 0.6}})
	tiles.Sweep(eaves, Profile{{-0.2, 0.5}, {-inset, top}})
	tiles.Paving(width-2*inset+0.1, depth-2*inset+0.1, top-0.01)
	for _, side := range []float32{-1, 1} {
		p.Tinted(paints[1]).At(side*(width/2-2.4), top-0.1, side).Box(0.7, 1.7, 1.6)
	}
	return m.Done()
}

// paved is a block's pavement, with the centre lines of the roads on two of its sides.
func (k kit) paved(size image.Point) *Model {
	var m Model
	width, depth := metres(size)
	p := m.In(k.matte)
	p.Tinted(stone).Shaded(0.7).Sweep(Rectangle(width/2, depth/2),
		Profile{{pavement, -0.05}, {pavement, kerb + 0.01}, {pavement - 0.25, kerb + 0.01}, {pavement - 0.25, 0}})
	p.Tinted(stone).Shaded(0.45).Paving(width+2*pavement-0.2, depth+2*pavement-0.2, kerb)
	line := p.Tinted(stone).At(0, -0.01, 0)
	for n := 0; n < size.X; n += 2 {
		line.At(float32(n+1)*bay-width/2, 0, (depth+street*bay)/2).Box(3, 0.02, 0.15)
	}
	for n := 0; n < size.Y; n += 2 {
		line.At((width+street*bay)/2, 0, float32(n+1)*bay-depth/2).Box(0.15, 0.02, 3)
	}
	return m.Done()
}

func (k kit) ground(size image.Point) *Model {
	var m Model
	width, depth := metres(size)
	m.In(k.matte).Tinted(Vec3{0.1, 0.1, 0.105}).Paving(width, depth, 0)
	return m.Done()
}

func (k kit) tree(kind int) *Model {
	var m Model
	const clumps = 36
	crown, leaf := 4.6+0.5*float32(kind), Vec3{0.07 + 0.04*float32(kind), 0.19, 0.035}
	p := m.In(k.matte)
	p.Tinted(timber).Shaded(0.5).Lathe(10, Profile{{0.3, -0.02}}.Curve(Vec2{0.15, 0.3}, Vec2{0.12, crown}, 4))
	p.Tinted(leaf).Shaded(0.6).At(0, crown, 0).Ball(1.5, 10)
	for n := range clumps {
		at := OnSphere(n, clumps).Mul(Lerp(1.2, 1.7, Chance(n, kind)))
		p.Tinted(leaf).Shaded(Lerp(0.6, 1.2, Chance(kind, n))).At(at.X(), crown+1.15*at.Y(), at.Z()).Ball(Lerp(0.45, 0.8, Chance(n, n+kind)), 8)
	}
	return m.Done()
}

func (k kit) lampPost() *Model {
	var m Model
	const height = 4
	post := m.In(k.matte).Tinted(iron)
	post.Lathe(12, Profile{{0.17, -0.02}, {0.15, 0.8}}.Bead(0.1, 4).To(Vec2{0.07, 1.1}, Vec2{0.045, height - 0.2}).Bead(0.1, 4).
		To(Vec2{0.16, height}, Vec2{0, height}))
	post.Tinted(stone).Sweep(Hexagon, Profile{{0.12, height - 0.01}, {0.22, height + 0.51}})
	post.Sweep(Hexagon, Profile{{0, height + 0.5}, {0.28, height + 0.5}, {0.05, height + 0.72}, {0, height + 0.9}})
	return m.Done()
}

// parkBench has its back to +Z.
func (k kit) parkBench() *Model {
	var m Model
	wood, frame := m.In(k.matte).Tinted(timber), m.In(k.matte).Tinted(iron)
	for n := range 3 {
		wood.At(0, 0.42, 0.15*float32(n-1)).Box(1.8, 0.04, 0.12)
		wood.At(0, 0.53+0.13*float32(n), 0.23).Box(1.8, 0.1, 0.04)
	}
	for _, x := range []float32{-0.7, 0.7} {
		frame.At(x, -0.02, 0.02).Box(0.05, 0.45, 0.44)
		frame.At(x, -0.02, 0.26).Box(0.06, 0.9, 0.05)
	}
	return m.Done()
}
