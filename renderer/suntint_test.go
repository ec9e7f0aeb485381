package renderer

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/visibility"
)

func stainedGlass(colour mgl32.Vec3) *scenes.Material {
	glass := clearGlass()
	glass.BaseColour = colour.Vec4(1)
	return glass
}

// sunTint is the share of each of the sun's colours that reaches each pixel, after a change that follows the first frame.
func sunTint(t *testing.T, scene *scenes.Scene, views []visibility.View, change func()) func(eyePixel) mgl32.Vec3 {
	s := newStage(t, scene, shadowed(), shadowTestSize)
	s.draw(views)
	change()
	tinted := s.radiance(views)
	s.restart(everyPixel())
	open := s.radiance(views)
	return func(p eyePixel) (share mgl32.Vec3) {
		for channel := range share {
			share[channel] = tinted(p)[channel] / open(p)[channel]
		}
		return share
	}
}

// The panes are above the eyes, and each has the same two metres of the floor in its shadow.
func TestPanesDimAndTintTheSun(t *testing.T) {
	views, toSun := viewsOf(headsettest.Load(t, "canted"), overGround), mgl32.Vec3{0.4, 1, 0.7}
	amber, sheer := mgl32.Vec3{1, 0.6, 0.2}, seeThrough(matte(1, 1, 1), 0.4)
	pane := func(height float32, m *scenes.Material) scenes.Instance {
		return panel(groundAt(toSun.Mul(height)), 1, m)
	}
	slab, lace, window, fading := clearGlass(), seeThrough(matte(1, 1, 1), 1), clearGlass(), seeThrough(matte(1, 1, 1), 0)
	slab.Volume = &scenes.Volume{Thickness: 0.01, AttenuationColour: amber, AttenuationDistance: 0.005, IOR: 1.5}
	lace.BaseColourTexture = painted(256, func(x, _ int) color.NRGBA { return color.NRGBA{A: []uint8{255, 102}[x/128]} })
	window.BaseColourTexture = painted(256, func(x, _ int) color.NRGBA { return []color.NRGBA{{R: 255, A: 255}, {B: 255, A: 255}}[x/128] })
	fading.Animated = true
	underside := pane(2.99, slab)
	underside.Transform = underside.Transform.Mul4(mgl32.Scale3D(1, -1, -1))
	buried := panel(groundAt(toSun.Mul(-1)), 1, stainedGlass(neutral(0.1)))
	for name, c := range map[string]struct {
		panes       []scenes.Instance
		left, right mgl32.Vec3
	}{
		"stained glass":     {[]scenes.Instance{pane(3, stainedGlass(amber))}, amber, amber},
		"a curtain":         {[]scenes.Instance{pane(3, sheer)}, neutral(0.6), neutral(0.6)},
		"both":              {[]scenes.Instance{pane(3, sheer), pane(4, stainedGlass(amber))}, amber.Mul(0.6), amber.Mul(0.6)},
		"one under a floor": {[]scenes.Instance{pane(3, sheer), buried}, neutral(0.6), neutral(0.6)},
		"a slab":            {[]scenes.Instance{pane(3, slab), underside}, mgl32.Vec3{1, 0.36, 0.04}, mgl32.Vec3{1, 0.36, 0.04}},
		"lace":              {[]scenes.Instance{pane(3, lace)}, neutral(0), neutral(0.6)},
		"a picture":         {[]scenes.Instance{pane(3, window)}, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 0, 1}},
		"moved there":       {[]scenes.Instance{pane(3, sheer)}, neutral(0.6), neutral(0.6)},
		"faded in":          {[]scenes.Instance{pane(3, fading)}, neutral(0.1), neutral(0.1)},
		"among cascades":    {append(posted(80)[1:], pane(3, stainedGlass(amber))), amber, amber},
	} {
		t.Run(name, func(t *testing.T) {
			scene, change := under(blackSky, []scenes.Light{sunFrom(toSun, 3)}, append(c.panes, panel(ground, 8, matte(1, 1, 1)))...), func() {}
			switch name {
			case "moved there":
				change = arriving(&scene.Instances[0])
			case "faded in":
				change = func() { fading.BaseColour[3] = 0.9 }
			}
			share := sunTint(t, scene, views, change)
			var tinted [2]int
			for p := range bothEyes(shadowTestSize) {
				const blur = 0.06
				point, on := p.meets(views, shadowTestSize, ground, 7)
				outside, want := max(mgl32.Abs(point.X()), mgl32.Abs(point.Z()))-1, c.left
				switch {
				case !on || mgl32.Abs(outside) < blur || mgl32.Abs(point.X()) < blur:
					continue
				case outside > 0:
					want = neutral(1)
				case point.X() > 0:
					want = c.right
					tinted[p.eye]++
				}
				if !(share(p).Sub(want).Len() < 0.02) {
					t.Fatalf("%+v, at %v, gets %v of the sun, want %v", p, point, share(p), want)
				}
			}
			requireEnough(t, "tinted", tinted)
		})
	}
}

func TestAPaneDoesNotDimItselfOrWhatItLiesOn(t *testing.T) {
	views := viewsOf(headsettest.Load(t, "quest3"), overGround)
	decal := panel(groundAt(mgl32.Vec3{0, 0.001, 0}), 1, seeThrough(matte(1, 1, 1), 0.6))
	for _, toSun := range []mgl32.Vec3{{0, 1, 0}, {0.4, 1, 0.7}, {3, 1, 4}} {
		share := sunTint(t, under(blackSky, []scenes.Light{sunFrom(toSun, 3)}, decal, panel(ground, 8, matte(1, 1, 1))), views, func() {})
		for p := range bothEyes(shadowTestSize) {
			if _, on := p.meets(views, shadowTestSize, ground, 2); on && !(share(p).Y() > 0.99) {
				t.Fatalf("with the sun toward %v, %+v gets %v of it", toSun, p, share(p))
			}
		}
	}
}

// The bars are wider than the filter, and the glass is between them and the sun or the floor.
func TestTheBarsOfARedWindowHaveNoRim(t *testing.T) {
	views, red := viewsOf(headsettest.Load(t, "quest3"), overGround), mgl32.Vec3{1, 0.5, 0}
	for _, height := range []float32{2.9, 3.1} {
		scene := under(blackSky, []scenes.Light{sunFrom(visibility.Up, 3)}, append(posted(80), panel(groundAt(mgl32.Vec3{0, height, 0}), 3, stainedGlass(red)))...)
		for n := range 25 {
			scene.Instances = append(scene.Instances, panel(groundAt(mgl32.Vec3{float32(n%5)/2 - 1, 3, float32(n/5)/2 - 1}), 0.15, matte(1, 1, 1)))
		}
		share := sunTint(t, scene, views, func() {})
		var edges [2]int
		for p := range bothEyes(shadowTestSize) {
			if _, on := p.meets(views, shadowTestSize, ground, 2); on && share(p).X() > 0.1 && share(p).X() < 0.9 {
				edges[p.eye]++
				requireLight(t, p, share(p), red.Mul(share(p).X()), 0.02)
			}
		}
		requireEnough(t, "on a shadow's edge", edges)
	}
}

// The eyes see the black underside of a small ceiling, which has only the light of the floor.
func TestSunlightBouncesWithTheTintOfItsWindow(t *testing.T) {
	size, views := image.Pt(32, 32), viewsOf(headsettest.Load(t, "quest3"), visibility.Facing(mgl32.Vec3{0, 0.5, 0}, 0, 1.5))
	settings, amber := with(shadowed(), passes.Bounced), mgl32.Vec3{1, 0.6, 0.2}
	settings.GI, settings.LightRounds = true, 4
	ceilingUnder := func(roof *scenes.Material) (light [2]mgl32.Vec3) {
		s := newStage(t, under(blackSky, []scenes.Light{sunFrom(visibility.Up, 3)}, panel(ground, 3, matte(1, 1, 1)),
			panel(visibility.Facing(mgl32.Vec3{0, 1, 0}, 0, math.Pi/2), 0.3, matte(0, 0, 0)), panel(groundAt(mgl32.Vec3{0, 2, 0}), 3, roof)), settings, size)
		must(t, s.Settle(t.Context()))
		radiance := s.radiance(views)
		for eye := range views {
			light[eye] = radiance(pixelOf(views, eye, size, mgl32.Vec3{0, 1, 0}))
		}
		return light
	}
	plain, tinted := ceilingUnder(clearGlass()), ceilingUnder(stainedGlass(amber))
	for eye := range views {
		if got := tinted[eye].Mul(1 / plain[eye].Y()); !(got.Sub(amber).Len() < 0.05) {
			t.Errorf("eye %d sees %v of the bounced light, want %v", eye, got, amber)
		}
	}
}

// The mirror shows a sunlit wall behind the head.
func TestAMirrorShowsGlassBlendsAndTheirPatchOfSun(t *testing.T) {
	size, views := image.Pt(64, 64), viewsOf(headsettest.Load(t, "canted"), origin)
	settings, amber := shadowed(), mgl32.Vec3{1, 0.6, 0.2}
	settings.Reflections = true
	mirror := panel(visibility.Facing(mgl32.Vec3{0, 0, -1}, 0, 0), 0.5, finished(neutral(1), 0, 1))
	wall, toSun := panel(visibility.Facing(mgl32.Vec3{0, 0, 2}, math.Pi, 0), 1, matte(1, 1, 1)), mgl32.Vec3{0, 2, -1}
	seen := func(panes ...scenes.Instance) (light [2]mgl32.Vec3) {
		s := newStage(t, under(blackSky, []scenes.Light{sunFrom(toSun, 3)}, append(panes, mirror, wall)...), settings, size)
		s.draw(views)
		radiance := s.radiance(views)
		for eye := range views {
			light[eye] = radiance(pixelOf(views, eye, size, mgl32.Vec3{0, 0, -4}))
		}
		return light
	}
	plain, between := seen(), visibility.Facing(mgl32.Vec3{0, 0, 0.5}, math.Pi, 0)
	before := func(gap float32) visibility.Pose { return visibility.Facing(mgl32.Vec3{0, 0, 2 - gap}, math.Pi, 0) }
	dusky, cutOut := seeThrough(matte(0, 0, 0), 0.4), matte(1, 1, 1)
	cutOut.Alpha, cutOut.AlphaCutoff = scenes.Masked, 0.5
	for name, c := range map[string]struct {
		panes []scenes.Instance
		want  mgl32.Vec3
	}{
		"glass toward the sun":  {[]scenes.Instance{panel(groundAt(mgl32.Vec3{0, 4, 0}), 0.5, stainedGlass(amber))}, amber},
		"glass before the wall": {[]scenes.Instance{panel(between, 0.5, stainedGlass(amber))}, amber},
		// Each is lit as the wall is, and has a highlight of 3.5%.
		"a red curtain":        {[]scenes.Instance{panel(between, 0.5, seeThrough(matte(1, 0, 0), 0.4))}, mgl32.Vec3{1, 0.614, 0.614}},
		"a curtain's back":     {[]scenes.Instance{panel(visibility.Facing(between.Position, 0, 0), 0.5, dusky)}, neutral(1)},
		"a decal on a cut-out": {[]scenes.Instance{panel(before(0.3), 0.6, cutOut), panel(before(0.3001), 0.5, dusky)}, neutral(0.614)},
		"a decal":              {[]scenes.Instance{panel(before(0.0001), 0.5, dusky)}, neutral(0.614)},
	} {
		for eye, light := range seen(c.panes...) {
			if got := light.Mul(1 / plain[eye].Y()); !(got.Sub(c.want).Len() < 0.03) {
				t.Errorf("with %s, eye %d sees %v of the wall's light, want %v", name, eye, got, c.want)
			}
		}
	}
}
