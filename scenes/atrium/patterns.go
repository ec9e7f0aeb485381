package atrium

import (
	"math"

	. "vrrender/scenes/internal/shape"
)

// The palette.
var (
	ivory  = rgb{224, 211, 186}
	sand   = rgb{218, 194, 156}
	clay   = rgb{166, 102, 74}
	ochre  = rgb{204, 152, 62}
	teal   = rgb{62, 126, 122}
	indigo = rgb{44, 68, 110}
	madder = rgb{134, 36, 40}
	walnut = rgb{116, 82, 56}
	slate  = rgb{70, 82, 84}
)

// mottled is a plain surface with clouds of colour and a fine grain.
func mottled(colour rgb, contrast float32) pattern {
	return func(u, v float32) texel {
		broad, fine := cloud(u, v), cloud(3*v, 3*u)
		return texel{colour: colour.times(1 + contrast*(broad+fine)), height: 0.0012 * fine}
	}
}

// veining is the brightness of marble.
func veining(u, v float32) float32 {
	noise := cloud(u, v)
	_, across := cell(2*u + 3*v + 1.3*noise + 4)
	return 1 + 0.05*noise - 0.07*ramp(0.14, 0, abs(across))
}

func veinedMarble(u, v float32) texel { return texel{colour: ivory.times(veining(u, v))} }

// wedge folds a point into the sixteenth of the plane next to +X.
func wedge(x, y float32) (along, across float32) {
	x, y = abs(x), abs(y)
	if y > x {
		x, y = y, x
	}
	if y > x*(math.Sqrt2-1) {
		return (x + y) / math.Sqrt2, (x - y) / math.Sqrt2
	}
	return x, y
}

// star is the signed distance to two crossed squares with tips at radius.
func star(x, y, radius float32) float32 {
	along, across := wedge(x, y)
	return (along + across - radius) / math.Sqrt2
}

// inlay is the pieces of a star-and-cross mosaic, from a star's heart outward.
type inlay struct{ heart, rays, petals, cross, stud rgb }

// at returns the colour at a point of the unit cell about the origin, and the
// distance to the nearest joint.
func (i *inlay) at(x, y float32) (colour rgb, joint float32) {
	const heartRadius = (math.Sqrt2 - 1) / 2
	along, across := wedge(x, y)
	outline := (along + across - 0.5) / math.Sqrt2
	if outline > 0 {
		stud := star(0.5-abs(x), 0.5-abs(y), 0.115)
		if stud < 0 {
			return i.stud, -stud
		}
		return i.cross, min(stud, outline)
	}
	heart, rays := (along+across-heartRadius)/math.Sqrt2, (along-across-heartRadius)/math.Sqrt2
	switch {
	case heart < 0:
		return i.heart, -heart
	case rays < 0:
		return i.rays, min(heart, -rays)
	default:
		return i.petals, min(rays, -outline)
	}
}

var (
	floorInlay  = inlay{rgb{164, 120, 90}, rgb{128, 130, 120}, rgb{206, 195, 174}, rgb{180, 160, 134}, rgb{164, 120, 90}}
	wallInlay   = inlay{ochre, indigo, teal, indigo, ochre}
	bannerInlay = inlay{ochre, ivory, indigo, madder, madder}
)

func marbleMosaic(u, v float32) texel {
	colour, joint := floorInlay.at(u-0.5, v-0.5)
	stone := ramp(0.0005, 0.0035, joint)
	// Each colour takes its veins from elsewhere in the block.
	veins := veining(u+colour.b/64, v)
	return texel{
		colour:    rgb{128, 112, 96}.mix(colour.times(veins), stone),
		height:    0.0006 * stone,
		roughness: Lerp(0.8, 0.24+1.2*abs(1-veins), stone),
	}
}

// zellige is glazed tile between white straps, two stars across.
func zellige(u, v float32) texel {
	_, x := cell(2 * u)
	_, y := cell(2 * v)
	colour, joint := wallInlay.at(x, y)
	glaze, noise := ramp(0.012, 0.02, joint), cloud(2*u, 2*v)
	return texel{
		colour:    ivory.mix(colour.times(1+0.3*noise), glaze),
		height:    0.001*ramp(0, 0.014, abs(joint-0.016)) + 0.001*noise,
		roughness: Lerp(0.45, 0.18, glaze),
	}
}

// quarryTiles are clay octagons with a glazed square at each corner.
func quarryTiles(u, v float32) texel {
	column, x := cell(4 * u)
	row, y := cell(4 * v)
	corner := (abs(x) + abs(y) - 0.82) / math.Sqrt2
	colour, joint := clay.mix(sand, 0.1+0.25*Chance(column, row)), min(0.5-abs(x), 0.5-abs(y), -corner)
	if corner > 0 {
		colour, joint = indigo, corner
	}
	tile := ramp(0.004, 0.022, joint)
	return texel{colour: sand.times(0.8).mix(colour.times(1+0.14*cloud(2*u, 2*v)), tile), height: 0.0012 * tile}
}

// sebka is plaster carved into a net of ogees, each around a bud.
func sebka(u, v float32) texel {
	_, x := cell(2 * u)
	y := abs(v-0.5) * 2
	across := abs(x) - 0.5*ramp(0, 1, y)
	bud := min(length3(0.5-abs(x), 0.55*y, 0), length3(x, 0.55*(1-y), 0))
	raised := max(ramp(0.11, 0.06, abs(across)), ramp(0.15, 0.08, bud))
	return texel{colour: sand.mix(clay, 0.3).mix(ivory.mix(sand, 0.4), raised), height: 0.014 * raised}
}

func planks(u, v float32) texel {
	plank, x := cell(8 * u)
	grain, face := cloud(12*u, v+Chance(plank, 0)), ramp(0.5, 0.44, abs(x))
	return texel{
		colour: walnut.times((0.9 + 0.2*Chance(plank, 1) + 0.3*grain) * Lerp(0.6, 1, face)),
		height: 0.002*face + 0.0004*grain,
	}
}

func ripples(u, v float32) texel {
	warp := 0.3 * cloud(u, v)
	swell := Polar(Turn*(3*u+2*v+warp)).X() + Polar(Turn*(4*v-u-warp)).X() + Polar(Turn*(5*u-3*v)).X()/2
	return texel{colour: teal.mix(slate, 0.45).times(0.9 + 0.02*swell), height: 0.0016 * swell}
}

// embroidery is a column of three stars inside a border, for cloth three times as long as wide.
func embroidery(u, v float32) texel {
	_, y := cell(3 * v)
	x := u - 0.5
	colour, joint := bannerInlay.at(x*1.45, y*1.45)
	if star(x, y, 0.36) > 0 {
		colour, joint = madder, 1
	}
	edge := min(0.5-abs(x), 3*(0.5-abs(v-0.5)))
	gold := max(ramp(0.024, 0.012, joint), ramp(0.024, 0.016, abs(edge-0.06)))
	return texel{colour: colour.mix(ochre, gold).times(1 + 0.08*cloud(4*u, 4*v))}
}

// sprig is a spiral of leaves on nothing. Those nearest the middle take the colour of the tips.
func sprig(leaf, tips rgb) pattern {
	const halfLength, halfWidth = 0.125, 0.058
	type blade struct{ x, y, dx, dy float32 }
	var blades [19]blade
	for i := range blades {
		angle := GoldenAngle * float32(i)
		centre := Polar(angle).Mul(0.07 + 0.3*float32(math.Sqrt(float64(Fraction(i, len(blades))))))
		heading := Polar(angle + 1.2*(Chance(i, 0)-0.5))
		blades[i] = blade{0.5 + centre.X(), 0.5 + centre.Y(), heading.X(), heading.Y()}
	}
	return func(u, v float32) texel {
		for i, b := range &blades {
			along, across := ((u-b.x)*b.dx+(v-b.y)*b.dy)/halfLength, ((u-b.x)*b.dy-(v-b.y)*b.dx)/halfWidth
			if inside := 1 - along*along - abs(across); inside > 0 {
				colour := tips.mix(leaf, ramp(9, 13, float32(i)))
				light := 0.8 + 0.35*Chance(i, 1) + 0.08*across + 0.2*ramp(0.12, 0, abs(across))
				return texel{colour: colour.times(light), hole: ramp(0.1, 0, inside)}
			}
		}
		return texel{colour: leaf.mix(tips, 0.4), hole: 1} // filtering spreads this colour to the edges
	}
}
