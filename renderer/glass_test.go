package renderer

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/visibility"
)

func tinted(tint, glow mgl32.Vec3) *scenes.Material {
	glass := clearGlass()
	glass.BaseColour, glass.Emissive = tint.Vec4(1), glow
	return glass
}

// seenThrough lays glowing panels over each other in the dark, the first nearest.
func seenThrough(cosine float32, materials ...*scenes.Material) (light mgl32.Vec3) {
	for _, m := range slices.Backward(materials) {
		own := m.Emissive
		if m.Transmission != nil {
			own = own.Add(times(wide(light), m.BaseColour.Vec3()).Mul(m.Transmission.Share * (1 - schlick(0.04, cosine))))
		}
		light = light.Add(own.Sub(light).Mul(m.BaseColour.W()))
	}
	return light
}

func TestGlassAndBlendsShowEachOtherInAnyOrder(t *testing.T) {
	size, views := image.Pt(24, 24), viewsOf(headsettest.Load(t, "canted"), origin)
	wall, limpid := luminous(neutral(1)), tinted(neutral(1), mgl32.Vec3{0, 0, 0.01})
	ruby, amber := tinted(mgl32.Vec3{0.9, 0.2, 0.3}, mgl32.Vec3{0, 0.1, 0}), tinted(mgl32.Vec3{0.9, 0.7, 0.2}, mgl32.Vec3{0, 0, 0.2})
	veil, smoke := seeThrough(luminous(mgl32.Vec3{0, 0.8, 0.5}), 0.4), seeThrough(luminous(mgl32.Vec3{0.3, 0, 0}), 0.6)
	for name, layers := range map[string][]*scenes.Material{
		"glass behind glass":      {limpid, ruby},
		"three tints":             {amber, ruby, amber},
		"a blend behind glass":    {ruby, veil},
		"blends in every gap":     {smoke, amber, veil, smoke, limpid, veil, ruby, smoke},
		"glass that blends":       {seeThrough(ruby, 0.5), veil, seeThrough(amber, 0.7)},
		"a fourth layer of glass": {limpid, amber, limpid, ruby},
		"seven":                   {limpid, limpid, limpid, amber, tinted(mgl32.Vec3{0.5, 0.9, 1}, mgl32.Vec3{}), limpid, tinted(neutral(0.8), mgl32.Vec3{})},
	} {
		t.Run(name, func(t *testing.T) {
			layers = append(layers, wall)
			for order := range uint64(2) {
				scene := layered(layers...)
				rand.New(rand.NewPCG(order, 1)).Shuffle(len(layers), func(a, b int) { scene.Instances[a], scene.Instances[b] = scene.Instances[b], scene.Instances[a] })
				light := newStage(t, scene, everyPixel(), size).radiance(views)
				for p := range bothEyes(size) {
					requireLight(t, p, light(p), seenThrough(-rayThrough(views[p.eye], size, p.x, p.y).Z(), layers...), 0.02)
				}
			}
		})
	}
}

func TestPanesThatCrossAreOrderedAtEachPixel(t *testing.T) {
	views := viewsOf(headsettest.Load(t, "quest3"), origin)
	wall, materials := luminous(neutral(1)), []*scenes.Material{tinted(mgl32.Vec3{0.9, 0.2, 0.3}, mgl32.Vec3{0, 0.5, 0}), seeThrough(luminous(mgl32.Vec3{0, 1, 1}), 0.6)}
	poses := []visibility.Pose{ahead(0, 0, 2), visibility.Facing(middle, 0.5, 0)}
	scene := under(blackSky, nil, panel(poses[0], 2, materials[0]), panel(poses[1], 2, materials[1]), panel(ahead(0, 0, 5), 30, wall))
	light := newStage(t, scene, everyPixel(), glassTestSize).radiance(views)
	var counts [2][2]int
	for p := range bothEyes(glassTestSize) {
		if point, on := p.meets(views, glassTestSize, poses[0], 0.9); on && mgl32.Abs(point.X()) > 0.05 {
			first := gpu.Flag(point.X() < 0)
			requireLight(t, p, light(p), seenThrough(-rayThrough(views[p.eye], glassTestSize, p.x, p.y).Z(), materials[first], materials[1-first], wall), 0.01)
			counts[first][p.eye]++
		}
	}
	requireEnough(t, "with the glass in front", counts[0])
	requireEnough(t, "with the blend in front", counts[1])
}

func TestHolesInGlassShowWhatIsBehindUntinted(t *testing.T) {
	views, ruby := viewsOf(headsettest.Load(t, "quest3"), origin), tinted(mgl32.Vec3{0.9, 0.2, 0.3}, mgl32.Vec3{})
	holed, wall := tinted(mgl32.Vec3{0.5, 1, 0.1}, mgl32.Vec3{}), luminous(neutral(1))
	holed.Alpha, holed.AlphaCutoff = scenes.Masked, 0.5
	holed.BaseColourTexture = painted(512, func(x, _ int) color.NRGBA { return color.NRGBA{255, 255, 255, uint8(255 * (x / 256))} })
	light := newStage(t, layered(holed, ruby, wall), everyPixel(), glassTestSize).radiance(views)
	for eye := range views {
		for x, layers := range map[float32][]*scenes.Material{-0.3: {ruby, wall}, 0.3: {holed, ruby, wall}} {
			p := pixelOf(views, eye, glassTestSize, mgl32.Vec3{x, 0, -1})
			requireLight(t, p, light(p), seenThrough(1, layers...), 0.01)
		}
	}
}

// slope is a sky whose light tells where each channel was seen: it grows to the right and, less so, upward.
func slope(direction mgl32.Vec3) mgl32.Vec3 { return neutral(2 + 1.5*direction.X() + direction.Y()) }

func TestAVolumeBendsAndAbsorbsEachColour(t *testing.T) {
	const scale, thickness, ior, dispersion = 2, 0.6, 1.6, 20
	face, absorbed := visibility.Facing(mgl32.Vec3{0.2, 0, -1.5}, 0.7, 0.2), mgl32.Vec3{0.9, 0.6, 0.8}
	gem := clearGlass()
	gem.Volume = &scenes.Volume{
		Thickness: 1, ThicknessTexture: plain(4, asData(0, thickness, 0)), IOR: ior, Dispersion: dispersion, AttenuationColour: absorbed, AttenuationDistance: 0.5,
	}
	instance := panel(face, scale, gem)
	instance.Mesh = new(*square)
	instance.Mesh.Positions = []mgl32.Vec3{{-0.3, -0.3, 0}, {0.3, -0.3, 0}, {0.3, 0.3, 0}, {-0.3, 0.3, 0}}
	views, normal := viewsOf(headsettest.Load(t, "canted"), origin), face.Orientation.Rotate(mgl32.Vec3{0, 0, 1})
	want := func(from, entry mgl32.Vec3) (light mgl32.Vec3) {
		ray := entry.Sub(from).Normalize()
		cosine := -ray.Dot(normal)
		for c := range light {
			eta := 1 / (ior + (ior-1)*0.025*dispersion*float32(c-1))
			bent := ray.Mul(eta).Add(normal.Mul(eta*cosine - float32(math.Sqrt(float64(1-eta*eta*(1-cosine*cosine))))))
			exit := entry.Add(bent.Mul(scale * thickness))
			light[c] = slope(exit.Sub(from).Normalize())[c] * (1 - schlick(0.04, cosine)) * float32(math.Pow(float64(absorbed[c]), scale*thickness/0.5))
			light[c] += schlick(0.04, cosine) * slope(ray.Add(normal.Mul(2 * cosine)))[c]
		}
		return light
	}
	for name, settings := range map[string]Settings{"whole": everyPixel(), "insets": withInsets(everyPixel())} {
		s := newStage(t, under(skyOf(slope), nil, instance), settings, insetTestSize)
		light, layout, counts := s.radiance(views), s.frame.Eyes.Layout(), [2]int{}
		for p := range bothEyes(insetTestSize) {
			entry, on := p.meets(views, insetTestSize, face, 0.55)
			if !on || degreesFromGaze(views[p.eye], p.x, p.y) > 28 {
				continue
			}
			drawn := image.Pt(p.x, p.y)
			if layout.HasInset() {
				_, corner := layout.Aim(views[p.eye])
				drawn = drawn.Sub(corner).Add(layout.Inset.Min)
			}
			if got, want := light(eyePixel{p.eye, drawn.X, drawn.Y}), want(views[p.eye].Pose.Position, entry); !(shareOff(got, want) < 0.015) {
				t.Fatalf("%s: %+v has light %v, want %v", name, p, got, want)
			}
			counts[p.eye]++
		}
		requireEnough(t, "on the gem", counts)
	}
}

func TestAVolumeAbsorbsOnceWhetherOrNotItIsDoubleSided(t *testing.T) {
	views, absorbed := viewsOf(headsettest.Load(t, "quest3"), origin), mgl32.Vec3{0.9, 0.3, 0.5}
	for _, doubleSided := range []bool{false, true} {
		gem := clearGlass()
		gem.DoubleSided, gem.Volume = doubleSided, &scenes.Volume{Thickness: 0.5, IOR: 1.5, AttenuationColour: absorbed, AttenuationDistance: 0.5}
		scene := under(blackSky, nil, append(block(between(-1, -1, -2.5, 1, 1, -2), gem), panel(ahead(0, 0, 4), 30, luminous(neutral(1))))...)
		light := newStage(t, scene, everyPixel(), glassTestSize).radiance(views)
		for eye := range views {
			p := pixelOf(views, eye, glassTestSize, middle)
			requireLight(t, p, light(p), absorbed.Mul(0.96), 0.01)
		}
	}
}

func TestAVolumeDoesNotShowWhatIsInFrontOfIt(t *testing.T) {
	views, gem := viewsOf(headsettest.Load(t, "quest3"), origin), clearGlass()
	gem.Volume = &scenes.Volume{Thickness: 2, IOR: 2}
	scene := under(evenSky(1), nil, panel(visibility.Facing(middle, 0.7, 0), 1, gem), panel(ahead(0, 0, 1), 0.15, unlit(9, 0, 0)))
	light := newStage(t, scene, everyPixel(), glassTestSize).radiance(views)
	for p := range bothEyes(glassTestSize) {
		if _, near := p.meets(views, glassTestSize, ahead(0, 0, 1), 0.16); !near {
			requireLight(t, p, light(p), neutral(1), 0.02)
		}
	}
}

func TestFrostedGlassSpreadsALampBehindIt(t *testing.T) {
	views, at, frosted := viewsOf(headsettest.Load(t, "canted"), origin), ahead(0, 0, 1), tinted(mgl32.Vec3{1, 0.6, 0.3}, mgl32.Vec3{})
	lamp := scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{0.2, 0.1, -1.5}, Intensity: neutral(1)}
	frosted.Roughness = 0.6
	light := newStage(t, under(blackSky, []scenes.Light{lamp}, panel(at, 0.6, frosted)), everyPixel(), glassTestSize).radiance(views)
	var counts [2]int
	for p := range bothEyes(glassTestSize) {
		if point, on := p.meets(views, glassTestSize, at, 0.55); on {
			toLight, illuminance := incident(lamp, point)
			v, mirrored := toSurface(at, views[p.eye].Pose.Position.Sub(point)), toSurface(at, mgl32.Vec3{toLight.X(), toLight.Y(), -toLight.Z()})
			btdf := wide(frosted.BaseColour.Vec3()).Mul(specularBRDF(frosted, v, mirrored) * (1 - fresnel(0.04, v.Dot(v.Add(mirrored).Normalize()))))
			requireLight(t, p, light(p), times(btdf.Mul(mirrored.Z()), illuminance), 0.02)
			counts[p.eye]++
		}
	}
	requireEnough(t, "on the glass", counts)
}

func TestTheMaskChangesNothingThatIsSeenThroughThinGlass(t *testing.T) {
	views, masked := viewsOf(headsettest.Load(t, "quest3"), origin), everyPixel()
	masked.Mask = true
	scene := layered(clearGlass(), seeThrough(luminous(mgl32.Vec3{0, 1, 0}), 0.5), tinted(mgl32.Vec3{1, 0.5, 0.2}, mgl32.Vec3{}))
	scene.Sky = skyOf(compass)
	with, without := newStage(t, scene, masked, glassTestSize).picture(views), newStage(t, scene, everyPixel(), glassTestSize).picture(views)
	requireSame(t, with, without, func(eye, x, y int) bool {
		p := eyePixel{eye, x, y}
		return with[eye].NRGBAAt(x, y) != black && largestOf(p.codes(with).Sub(p.codes(without))) > 1
	})
}
