package renderer

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/visibility"
)

// swatch is a material with textures, and one that is the same without them.
type swatch struct{ drawn, flat *scenes.Material }

func swatches() map[string]swatch {
	// A texel whose channels all differ, as data and as sRGB.
	texture, colour := plain(4, color.NRGBA{R: 204, G: 153, B: 230, A: 191}), mgl32.Vec3{0.6038, 0.3185, 0.7913}
	const r, g, b, a = 0.8, 0.6, 230.0 / 255, 191.0 / 255
	sheen := func(s swatch) {
		s.drawn.Sheen = &scenes.Sheen{Colour: neutral(1), Roughness: sheenRoughness / a, ColourTexture: texture, RoughnessTexture: texture}
		s.flat.Sheen = &scenes.Sheen{Colour: colour}
	}
	film := func(s swatch) {
		s.drawn.Iridescence = &scenes.Iridescence{Strength: 1, IOR: 1.8, Thinnest: 100, Thickest: 600, StrengthTexture: texture, ThicknessTexture: texture}
		s.flat.Iridescence = &scenes.Iridescence{Strength: r, IOR: 1.8, Thickest: 100 + 500*g}
	}
	grain := func(s swatch) {
		s.drawn.Anisotropy = &scenes.Anisotropy{Strength: 0.8, Rotation: 0.5, Texture: texture}
		s.flat.Anisotropy = &scenes.Anisotropy{Strength: 0.8 * b, Rotation: 0.5 + float32(math.Atan2(2*g-1, 2*r-1))}
	}
	crossing := func(s swatch) {
		s.drawn.DiffuseTransmission = &scenes.DiffuseTransmission{Share: 0.8, Colour: neutral(1), ShareTexture: texture, ColourTexture: texture}
		s.flat.DiffuseTransmission = &scenes.DiffuseTransmission{Share: 0.8 * a, Colour: colour}
	}
	of := func(metallic float32, additions ...func(swatch)) swatch {
		s := swatch{finished(mgl32.Vec3{0.7, 0.4, 0.2}, 0.5, metallic), finished(mgl32.Vec3{0.7, 0.4, 0.2}, 0.5, metallic)}
		for _, add := range additions {
			add(s)
		}
		return s
	}
	return map[string]swatch{
		"sheen": of(0, sheen), "iridescent dielectric": of(0, film), "iridescent metal": of(1, film), "anisotropy": of(1, grain),
		"diffuse transmission": of(0, crossing), "all at once": of(0.3, sheen, film, grain, crossing),
	}
}

func toSurface(at visibility.Pose, direction mgl32.Vec3) mgl64.Vec3 {
	return wide(at.Orientation.Inverse().Rotate(direction)).Normalize()
}

func times(a mgl64.Vec3, b mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{float32(a[0]) * b[0], float32(a[1]) * b[1], float32(a[2]) * b[2]}
}

func TestLobesMatchTheirExtensionsUnderTheSunAndLamps(t *testing.T) {
	size, views := image.Pt(48, 48), viewsOf(headsettest.Load(t, "canted"), overGround)
	lampAt := func(x, y, z float32) scenes.Light {
		return scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{x, y, z}, Intensity: mgl32.Vec3{4, 3, 2}}
	}
	for name, s := range swatches() {
		t.Run(name, func(t *testing.T) {
			for _, sunHeight := range []float32{0.6, -0.6} {
				lights := []scenes.Light{sunFrom(mgl32.Vec3{0.2, sunHeight, -1}, 3), lampAt(-0.8, 1, 0.5), lampAt(1, -1, 0)}
				light := newStage(t, under(blackSky, lights, panel(ground, 3, s.drawn)), everyPixel(), size).radiance(views)
				var counts [2]int
				for p := range bothEyes(size) {
					point, on := p.meets(views, size, ground, 2.5)
					if !on {
						continue
					}
					var want mgl32.Vec3
					for _, source := range lights {
						toLight, illuminance := incident(source, point)
						want = want.Add(times(extendedBSDF(s.flat, toSurface(ground, views[p.eye].Pose.Position.Sub(point)), toSurface(ground, toLight)), illuminance))
					}
					requireLight(t, p, light(p), want, 0.02)
					counts[p.eye]++
				}
				requireEnough(t, "on the floor", counts)
			}
		})
	}
}

// requireSurrounded checks some pixels of a card against the sum of its BSDF over the light all round it.
// Metal may have more: up to the light that the formulas lose between its facets.
func requireSurrounded(t *testing.T, s *stage, views []visibility.View, card visibility.Pose, m *scenes.Material, surround func(mgl32.Vec3) mgl32.Vec3) {
	t.Helper()
	const splitSumError = 0.11 // sheen has the most, as its base is dimmed by the view's angle alone
	size, light, counts := s.target.Size(), s.radiance(views), [2]int{}
	for p := range bothEyes(size) {
		point, on := p.meets(views, size, card, 0.45)
		if !on || (p.x+2*p.y)%7 != 0 {
			continue
		}
		toEye := toSurface(card, views[p.eye].Pose.Position.Sub(point))
		want := hemisphere(20, func(l mgl64.Vec3) (sum mgl64.Vec3) {
			for _, l := range []mgl64.Vec3{l, l.Mul(-1)} {
				sum = sum.Add(wide(times(extendedBSDF(m, toEye, l), surround(card.Orientation.Rotate(times(l, neutral(1)))))))
			}
			return sum
		})
		kept := hemisphere(20, func(l mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{specularBRDF(m, toEye, l) * l.Z()} }).X()
		var nearest mgl32.Vec3
		for c, got := range light(p) {
			nearest[c] = mgl32.Clamp(got, float32(want[c]), float32(want[c]*lerp(1, 1/kept, float64(m.Metallic))))
		}
		requireLight(t, p, light(p), nearest, splitSumError)
		counts[p.eye]++
	}
	requireEnough(t, "on the card", counts)
}

var tiltedCard = visibility.Facing(mgl32.Vec3{0, 0, -1.1}, 0.3, -0.4)

func TestLobesMatchTheirExtensionsUnderTheSky(t *testing.T) {
	views := viewsOf(headsettest.Load(t, "quest3"), origin)
	for name, s := range swatches() {
		t.Run(name, func(t *testing.T) {
			stage := newStage(t, under(skyOf(compass), nil, panel(tiltedCard, 0.5, s.drawn)), everyPixel(), roomTestSize)
			requireSurrounded(t, stage, views, tiltedCard, s.flat, compass)
		})
	}
}

// The room is black and glows, in one colour behind the card and another before it.
func TestLobesMatchTheirExtensionsUnderBouncedLight(t *testing.T) {
	before, behind := mgl32.Vec3{1, 0.6, 0.3}, mgl32.Vec3{0.5, 1, 2}
	card, s := ahead(0, 0, 1.1), swatches()["all at once"]
	walls := append(room(between(-4, -4, -1.1, 4, 4, 3), luminous(before), northSide), room(between(-4, -4, -5, 4, 4, -1.1), luminous(behind), southSide)...)
	stage := settledStage(t, under(blackSky, nil, append(walls, panel(card, 0.5, s.drawn))...), traced(fewRounds))
	requireSurrounded(t, stage, viewsOf(headsettest.Load(t, "quest3"), origin), card, s.flat, func(direction mgl32.Vec3) mgl32.Vec3 {
		return []mgl32.Vec3{behind, before}[gpu.Flag(direction.Z() > 0)]
	})
}

// The light crosses it twice.
func TestAClosedTranslucentBoxIsLitFromWithin(t *testing.T) {
	views, paper := viewsOf(headsettest.Load(t, "quest3"), origin), matte(0, 0, 0)
	paper.DiffuseTransmission = &scenes.DiffuseTransmission{Share: 0.8, Colour: neutral(1)}
	light := settledStage(t, under(evenSky(1), nil, block(between(-1, -1, -3, 1, 1, -2), paper)...), traced(fewRounds)).radiance(views)
	for eye := range views {
		p := pixelOf(views, eye, roomTestSize, middle)
		requireLight(t, p, light(p), neutral(highlight+0.8*0.8*(1-highlight)*(1-highlight)), 0.1)
	}
}

func TestAnisotropyStretchesTheSkyAlongItsGrain(t *testing.T) {
	views, card := viewsOf(headsettest.Load(t, "quest3"), origin), ahead(0, 0, 1.1)
	// A belt round the horizon, which a grain that runs upward spreads over the card.
	belt := func(d mgl32.Vec3) mgl32.Vec3 { return neutral(0.3 + float32(math.Exp(float64(-8*d.Y()*d.Y())))) }
	for _, rotation := range []float32{0, math.Pi / 2} {
		brushed := finished(neutral(0.5), 0.35, 1)
		brushed.Anisotropy = &scenes.Anisotropy{Strength: 0.6, Rotation: rotation}
		requireSurrounded(t, newStage(t, under(skyOf(belt), nil, panel(card, 0.5, brushed)), everyPixel(), roomTestSize), views, card, brushed, belt)
	}
}

// A slab lies in its own shadow, which the light crosses.
func TestLightCrossesATranslucentVolumeAndIsAttenuated(t *testing.T) {
	size, views := image.Pt(48, 48), viewsOf(headsettest.Load(t, "quest3"), origin)
	wax := matte(0, 0, 0)
	wax.DiffuseTransmission = &scenes.DiffuseTransmission{Share: 1, Colour: neutral(1)}
	wax.Volume = &scenes.Volume{Thickness: 0.2, IOR: 1.5, AttenuationColour: mgl32.Vec3{0.9, 0.5, 0.2}, AttenuationDistance: 0.1}
	lamp := scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{0, 0, -5}, Intensity: neutral(20)}
	settings := shadowed()
	settings.LampShadows = true
	for _, source := range []scenes.Light{sunFrom(visibility.Forward, 2), lamp} {
		s := newStage(t, under(blackSky, []scenes.Light{source}, block(between(-1, -1, -2.2, 1, 1, -2), wax)...), settings, size)
		must(t, s.Settle(t.Context()))
		light := s.radiance(views)
		for eye := range views {
			p := pixelOf(views, eye, size, middle)
			_, illuminance := incident(source, mgl32.Vec3{0, 0, -2.2})
			requireLight(t, p, light(p), times(mgl64.Vec3{0.81, 0.25, 0.04}, illuminance).Mul(0.96/math.Pi), 0.03)
		}
	}
}

func TestExtremeMaterialsLeaveNumbers(t *testing.T) {
	views := viewsOf(headsettest.Load(t, "quest3"), origin)
	lamp := scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{0, 0, -1.2}, Intensity: neutral(1)}
	scene := under(evenSky(1), []scenes.Light{sunFrom(visibility.Forward, 3), lamp})
	flat := new(*square)
	flat.Tangents = make([]mgl32.Vec4, 4)
	for n := range 16 { // each bit takes some numbers from their least to their most
		end := func(bit int, least, most float32) float32 { return []float32{least, most}[n>>bit&1] }
		m := finished(neutral(end(0, 0, 1)), end(1, 0, 1), end(2, 0, 0.5))
		m.Transmission, m.DiffuseTransmission = &scenes.Transmission{Share: 0.5}, &scenes.DiffuseTransmission{Share: end(2, 1, 0), Colour: neutral(1)}
		m.Volume = &scenes.Volume{Thickness: end(3, 0, 1e12), IOR: end(0, 1, 1e12), Dispersion: end(1, 1e12, 0), AttenuationDistance: end(2, 1e-30, 0)}
		m.Sheen, m.Anisotropy = &scenes.Sheen{Colour: neutral(1), Roughness: end(3, 0, 1)}, &scenes.Anisotropy{Strength: end(0, 1, 0)}
		m.Iridescence = &scenes.Iridescence{Strength: 1, IOR: end(2, 1, 1e12), Thickest: end(1, 0, 1e12)}
		instance := panel(visibility.Facing(mgl32.Vec3{0.5*float32(n%4) - 0.75, 0.5*float32(n/4) - 0.75, -1.2}, float32(n%3), 0), 0.25, m)
		instance.Mesh, m.DoubleSided = flat, true
		scene.Instances = append(scene.Instances, instance)
	}
	light := newStage(t, scene, everyPixel(), roomTestSize).radiance(views)
	for p := range bothEyes(roomTestSize) {
		if c := light(p); !(min(c[0], c[1], c[2]) >= 0 && max(c[0], c[1], c[2]) < 1e5) {
			t.Fatalf("%+v has light %v", p, c)
		}
	}
}
