package renderer

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/visibility"
)

func paper(share float32, colour mgl32.Vec3) *scenes.Material {
	material := matte(1, 1, 1)
	material.DoubleSided, material.DiffuseTransmission = true, &scenes.DiffuseTransmission{Share: share, Colour: colour}
	return material
}

// halfClear is a BLEND material that is opaque on its left.
func halfClear() *scenes.Material {
	material := seeThrough(matte(0, 0, 0), 1)
	material.BaseColourTexture = painted(64, func(x, _ int) color.NRGBA { return color.NRGBA{A: uint8(255 * (1 - x/32))} })
	return material
}

// The lamp and its shades are above the eyes, which look down at the floor.
func TestAShadeDimsAndTintsItsLamp(t *testing.T) {
	const height = 4
	size, views := image.Pt(48, 48), viewsOf(headsettest.Load(t, "quest3"), overGround)
	lamp := scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{0, height, 0}, Intensity: neutral(30)}
	// Each covers what is to the left of the lamp.
	below := func(drop float32, material *scenes.Material) scenes.Instance {
		return panel(groundAt(mgl32.Vec3{-0.5, height - drop, 0}), 0.5, material)
	}
	floor := panel(ground, 3, matte(1, 1, 1))
	settings := everyPixel()
	settings.LampShadows = true
	bare := newStage(t, under(blackSky, []scenes.Light{lamp}, floor), settings, size).radiance(views)
	amber, stained := mgl32.Vec3{1, 0.6, 0.2}, clearGlass()
	stained.BaseColour = amber.Vec4(1)
	// Its instance halves its thickness, and so does its texture.
	thick := clearGlass()
	thick.Volume = &scenes.Volume{Thickness: 0.04, AttenuationColour: amber, AttenuationDistance: 0.01, IOR: 1.5}
	thick.Volume.ThicknessTexture = painted(1, func(_, _ int) color.NRGBA { return color.NRGBA{G: 128, A: 255} })
	halved := panel(visibility.Facing(mgl32.Vec3{-0.5, height - 0.2, 0}, 0, -math.Pi/2), 0.5, thick)
	for name, c := range map[string]struct {
		shades []scenes.Instance
		share  mgl32.Vec3
	}{
		"paper":            {[]scenes.Instance{below(0.2, paper(0.5, amber))}, amber.Mul(0.5)},
		"moved there":      {[]scenes.Instance{below(0.2, paper(0.5, amber))}, amber.Mul(0.5)},
		"lined":            {[]scenes.Instance{below(0.2, paper(0.5, amber)), below(0.21, paper(0.6, neutral(1)))}, amber.Mul(0.3)},
		"nearly opaque":    {[]scenes.Instance{below(0.2, paper(0.05, neutral(1)))}, neutral(0.05)},
		"stained glass":    {[]scenes.Instance{below(0.2, stained)}, amber},
		"a scaled volume":  {[]scenes.Instance{halved}, amber},
		"a blend":          {[]scenes.Instance{below(0.2, seeThrough(matte(1, 1, 1), 0.4))}, neutral(0.6)},
		"a far dark blend": {[]scenes.Instance{panel(groundAt(mgl32.Vec3{-2, 3, 0}), 2, seeThrough(matte(1, 1, 1), 0.8))}, neutral(0.2)},
		"a far window":     {[]scenes.Instance{panel(groundAt(mgl32.Vec3{-2, 3, 0}), 2, stained)}, amber},
		"blended leaves":   {[]scenes.Instance{panel(groundAt(mgl32.Vec3{0, 3, 0}), 2, halfClear())}, neutral(0)},
		"over a board":     {[]scenes.Instance{below(0.2, paper(0.5, amber)), below(0.5, matte(1, 1, 1))}, neutral(0)},
		"a decal on it":    {[]scenes.Instance{below(0.2, seeThrough(matte(1, 1, 1), 0.4)), below(0.20002, matte(1, 1, 1))}, neutral(0)},
	} {
		t.Run(name, func(t *testing.T) {
			scene, arrive := under(blackSky, []scenes.Light{lamp}, append(c.shades, floor)...), func() {}
			if name == "moved there" {
				arrive = arriving(&scene.Instances[0])
			}
			s := newStage(t, scene, settings, size)
			s.draw(views)
			arrive()
			light := s.radiance(views)
			for eye := range views {
				left, right := pixelOf(views, eye, size, mgl32.Vec3{-0.6, 0, 0}), pixelOf(views, eye, size, mgl32.Vec3{0.6, 0, 0})
				for channel, want := range c.share {
					if got := light(left)[channel] / bare(left)[channel]; !(mgl32.Abs(got-want) < 0.015) {
						t.Errorf("%+v has %.3f of channel %d, want %.3f", left, got, channel, want)
					}
				}
				requireLight(t, right, light(right), bare(right), 0.01)
			}
		})
	}
}

func TestAShadeIsNotDimmedByItself(t *testing.T) {
	size, views := image.Pt(48, 48), viewsOf(headsettest.Load(t, "quest3"), origin)
	lamp, at := scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{0.1, 0, -1.25}, Intensity: neutral(0.2)}, ahead(0, 0, 1)
	settings := everyPixel()
	settings.LampShadows = true
	s := newStage(t, under(blackSky, []scenes.Light{lamp}, panel(at, 0.5, paper(0.5, mgl32.Vec3{1, 0.6, 0.2}))), settings, size)
	got := s.radiance(views)
	s.restart(everyPixel())
	want := s.radiance(views)
	var counts [2]int
	for p := range bothEyes(size) {
		if _, on := p.meets(views, size, at, 0.45); on && want(p).X() > 0.005 {
			counts[p.eye]++
			requireLight(t, p, got(p), want(p), 0.01)
		}
	}
	requireEnough(t, "on the shade", counts)
}

// A roof is black on both sides, so the floor gets just the sky that crosses it.
func TestBlendsAndTentsKeepOutTheirShareOfTheSky(t *testing.T) {
	size, views := image.Pt(32, 32), viewsOf(headsettest.Load(t, "quest3"), overGround)
	settings := with(everyPixel(), passes.Bounced)
	settings.GI, settings.LightRounds = true, 8
	floorUnder := func(roof ...scenes.Instance) (sums [2]float32) {
		s := newStage(t, under(evenSky(1), nil, append(roof, panel(ground, 2, matte(0, 0, 0)))...), settings, size)
		must(t, s.Settle(t.Context()))
		light := s.radiance(views)
		for p := range bothEyes(size) {
			if _, on := p.meets(views, size, ground, 1); on {
				sums[p.eye] += light(p).Y()
			}
		}
		return sums
	}
	open, canvas := floorUnder(), paper(0.6, neutral(0.5))
	canvas.BaseColour = mgl32.Vec4{3: 1}
	for name, c := range map[string]struct {
		material *scenes.Material
		share    float32
	}{
		"leaves": {repeated(halfClear(), 11), 0.5}, "tinted": {seeThrough(matte(0, 0, 0), 0.8), 0.2}, "a tent": {canvas, 0.3},
		"sheer": {seeThrough(matte(0, 0, 0), 0.4), 0.6}, "stained": {stainedGlass(mgl32.Vec3{1, 0.3, 1}), 0.3}, "faintly": {seeThrough(stainedGlass(mgl32.Vec3{1, 0.2, 1}), 0.5), 0.6},
	} {
		got := floorUnder(slices.Delete(block(between(-2, 0, -2, 2, 3, 2), c.material), 2, 3)...)
		for eye := range views {
			if share := got[eye] / open[eye]; !(mgl32.Abs(share-c.share) < 0.06) {
				t.Errorf("%s: eye %d sees %.3f of the sky's light, want %.2f", name, eye, share, c.share)
			}
		}
	}
}
