package renderer

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/scenes/sky"
)

// sunnySky is an even sky in which one pixel gives so many lux more.
func sunnySky(luminance, lux float32, at image.Point) (p *sky.Panorama, toSun mgl32.Vec3) {
	p = &sky.Panorama{Width: 256, Height: 128}
	toSun = p.Direction(at.X, at.Y)
	solidAngle := math.Pi / 128 * math.Pi / 128 * math.Hypot(float64(toSun.X()), float64(toSun.Z()))
	p.At = func(x, y int) mgl32.Vec3 {
		return neutral(luminance + float32(gpu.Flag(image.Pt(x, y) == at))*lux/float32(solidAngle))
	}
	return p, toSun
}

func TestTheBrighterOfAPicturesSunAndTheScenesCastsTheShadow(t *testing.T) {
	views, toOwn := viewsOf(headsettest.Load(t, "canted"), overGround), mgl32.Vec3{-0.5, 1, 0.2}.Normalize()
	surround, toPictured := sunnySky(0, 3, image.Pt(230, 25))
	for name, c := range map[string]struct {
		lights []scenes.Light
		toMain mgl32.Vec3
		// These are the lux on the ground from the main sun, and from the other.
		main, other float32
	}{
		"the picture's alone":  {nil, toPictured, 3 * toPictured.Y(), 0},
		"the scene's dimmer":   {[]scenes.Light{sunFrom(toOwn, 1)}, toPictured, 3 * toPictured.Y(), toOwn.Y()},
		"the scene's brighter": {[]scenes.Light{sunFrom(toOwn, 9)}, toOwn, 9 * toOwn.Y(), 3 * toPictured.Y()},
	} {
		t.Run(name, func(t *testing.T) {
			// The caster is so high that it hides little of the sky, and nothing in view from the other sun.
			caster := panel(groundAt(c.toMain.Mul(30)), 1, matte(1, 1, 1))
			share := sunlitShare(t, under(surround, c.lights, panel(ground, 8, matte(1, 1, 1)), caster), views)
			var dark [2]int
			for p := range bothEyes(shadowTestSize) {
				point, on := p.meets(views, shadowTestSize, ground, 3)
				outside := max(mgl32.Abs(point.X()), mgl32.Abs(point.Z())) - 1
				if !on || mgl32.Abs(outside) < 0.05 {
					continue
				}
				if want := (c.other + c.main*float32(gpu.Flag(outside > 0))) / (c.other + c.main); !(mgl32.Abs(share(p)-want) < 0.03) {
					t.Fatalf("%+v, %.3f m outside the shadow, gets %.3f of the light, want %.3f", p, outside, share(p), want)
				}
				dark[p.eye] += gpu.Flag(outside < 0)
			}
			requireEnough(t, "in shadow", dark)
		})
	}
}

func TestAPicturesSunLightsTheGroundOnce(t *testing.T) {
	const skylight, lux = 0.4, 5
	size, views := image.Pt(16, 16), viewsOf(headsettest.Load(t, "quest3"), overGround)
	for _, at := range []image.Point{{0, 40}, {100, 0}} {
		surround, toSun := sunnySky(skylight, lux, at)
		floor := panel(ground, 5, matte(1, 1, 1))
		light := newStage(t, under(surround, nil, floor), shadowed(), size).radiance(views)
		apart := newStage(t, under(evenSky(skylight), []scenes.Light{sunFrom(toSun, lux)}, floor), shadowed(), size).radiance(views)
		for eye := range views {
			p := eyePixel{eye, 8, 8}
			requireLight(t, p, light(p), neutral(skylight+lux*toSun.Y()/math.Pi), 0.04) // Fresnel reflects that much elsewhere
			requireLight(t, p, light(p), apart(p), 0.003)
		}
	}
}

func TestAPicturesSunStillShows(t *testing.T) {
	size, views := image.Pt(301, 301), viewsOf(headsettest.Load(t, "canted"), origin)
	surround, toSun := sunnySky(0.4, 5, image.Pt(140, 55))
	light := newStage(t, under(surround, nil), everyPixel(), size).radiance(views)
	for eye := range views {
		if p := pixelOf(views, eye, size, toSun.Mul(1e4)); light(p).Y() < 100 {
			t.Errorf("%+v has %v, want the sun's disc", p, light(p))
		}
		beside := pixelOf(views, eye, size, surround.Direction(142, 55).Mul(1e4))
		requireLight(t, beside, light(beside), neutral(0.4), 0.01)
	}
}

func TestAPicturesSunTurnsAndBrightensWithIt(t *testing.T) {
	const lux, strength = 5, 2
	size, views := image.Pt(16, 16), viewsOf(headsettest.Load(t, "quest3"), origin)
	surround, toSun := sunnySky(0, lux, image.Pt(64, 50)) // toward -X, so a quarter turn takes it to +Z, which the wall faces
	scene := under(surround, nil, panel(ahead(0, 0, 1), 5, matte(1, 1, 1)))
	scene.SkyTurn, scene.SkyStrength = math.Pi/2, new(float32(strength))
	light := newStage(t, scene, shadowed(), size).radiance(views)
	for eye := range views {
		p := eyePixel{eye, 8, 8}
		requireLight(t, p, light(p).Mul(1.0/(lux*strength)), neutral(-toSun.X()/math.Pi), 0.04)
	}
}

func TestBelowTheHorizonOnlyLampsShineAndTheMeterLeavesItDark(t *testing.T) {
	size, views := image.Pt(32, 32), viewsOf(headsettest.Load(t, "quest3"), origin)
	fromBelow := sky.Bearing{Azimuth: 180, Elevation: -30}.Toward() // from where it would light the wall
	settings := shadowed()
	settings.Exposure.Fixed = false
	wall := func(toSun mgl32.Vec3, lights ...scenes.Light) uint8 {
		scene := under(nil, append(lights, sunFrom(fromBelow, 1000), sunFrom(fromBelow, 500)), panel(ahead(0, 0, 1), 0.6, matte(0.5, 0.5, 0.5)))
		scene.ToSun = &toSun
		return newStage(t, scene, settings, size).after(settings.FramesToSettle(), views)[1].NRGBAAt(14, 14).G
	}
	lamp := scenes.Light{Kind: scenes.Point, Intensity: neutral(10)}
	if day, night, lit := wall(sky.Bearing{Azimuth: 180, Elevation: 30}.Toward()), wall(fromBelow), wall(fromBelow, lamp); day < 100 || night > 40 || lit < 100 || lit > 235 {
		t.Errorf("the wall is %d by day, %d by night and %d under a lamp, want it bright, dark, and bright but not burnt out", day, night, lit)
	}
}
