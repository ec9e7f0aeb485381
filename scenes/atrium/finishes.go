package atrium

import (
	"vrrender/scenes"
	. "vrrender/scenes/internal/shape"
)

// finishes is everything that the atrium is made of.
type finishes struct {
	plaster, limewash, carving, marble, terracotta, wood *Finish
	mosaic, quarry, tiles, water                         *Finish
	brass, bronze, glass, bulb                           *Finish
	cloth, leaves, blossom, fruit                        *Finish
}

var lamplight = Vec3{1, 0.58, 0.25}

func newFinishes() finishes {
	leaf := rgb{66, 104, 48}
	f := finishes{
		plaster:    painted("plaster", mottled(sand, 0.035), 256, 2*bay, 0.9),
		limewash:   painted("limewash", mottled(sand.mix(clay, 0.42), 0.06), 256, 2*bay, 0.9),
		carving:    embossed("carving", sebka, 256, bay/6, 0.85),
		marble:     painted("marble", veinedMarble, 256, bay/2, 0.42),
		terracotta: embossed("terracotta", mottled(clay, 0.1), 256, bay/2, 0.8),
		wood:       embossed("wood", planks, 256, bay/2, 0.6),
		mosaic:     polished("mosaic", marbleMosaic, 512, bay/3),
		quarry:     embossed("quarry tiles", quarryTiles, 512, bay/2, 0.5),
		tiles:      polished("zellige", zellige, 512, 2*tile),
		water:      embossed("water", ripples, 128, bay/2, 0.08),
		brass:      Plain(Vec3{0.9, 0.56, 0.2}, 1, 0.34),
		bronze:     Plain(Vec3{0.2, 0.13, 0.07}, 1, 0.5),
		glass:      Plain(Vec3{0.8, 0.5, 0.2}, 0, 0.1),
		bulb:       Plain(Vec3{0.8, 0.8, 0.8}, 0, 0.3),
		cloth:      painted("banner", embroidery, 512, 1, 0.95),
		leaves:     painted("leaves", sprig(leaf, rgb{98, 132, 56}), 256, 1, 0.55),
		blossom:    painted("blossom", sprig(leaf, rgb{216, 84, 134}), 256, 1, 0.75),
		fruit:      Plain(Vec3{0.8, 0.25, 0.02}, 0, 0.45),
	}
	f.water.Alpha, f.water.BaseColour[3] = scenes.Blended, 0.7
	f.glass.Alpha, f.glass.BaseColour[3] = scenes.Blended, 0.45
	f.glass.Emissive, f.bulb.Emissive = lamplight.Mul(0.6), lamplight.Mul(25)
	for _, sheet := range []*Finish{f.cloth, f.leaves, f.blossom} {
		sheet.DoubleSided = true
		sheet.BaseColourTexture.Sampler = scenes.Sampler{WrapU: scenes.Clamp, WrapV: scenes.Clamp}
	}
	for _, foliage := range []*Finish{f.leaves, f.blossom} {
		// Below a half, so that distant leaves do not thin out in the mipmaps.
		foliage.Alpha, foliage.AlphaCutoff = scenes.Masked, 0.35
	}
	return f
}

// painted takes its colour from a pattern.
func painted(name string, p pattern, pixels int, repeat, roughness float32) *Finish {
	f := Plain(Vec3{1, 1, 1}, 0, roughness)
	f.BaseColourTexture, f.Repeat = p.colourMap(name, pixels), repeat
	return f
}

// embossed takes its relief from the pattern too.
func embossed(name string, p pattern, pixels int, repeat, roughness float32) *Finish {
	f := painted(name, p, pixels, repeat, roughness)
	f.NormalTexture = p.normalMap(name, pixels)
	return f
}

// polished takes its roughness as well, which needs less detail.
func polished(name string, p pattern, pixels int, repeat float32) *Finish {
	f := embossed(name, p, pixels, repeat, 1)
	f.MetallicRoughnessTexture = p.roughnessMap(name, pixels/2)
	return f
}
