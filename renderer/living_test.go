package renderer

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/visibility"
)

var livingTestSize = image.Pt(64, 64)

// The instances of courtyard.
const (
	roof = iota + 1
	screen
	behindScreen
	speck
	mover
)

// courtyard needs one cascade under its own sun, and two under some others.
func courtyard() *scenes.Scene {
	lamp := scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{1, 0.5, 0}, Intensity: mgl32.Vec3{2, 0, 0}, Range: 3}
	point := &scenes.Mesh{Topology: scenes.Points, Positions: []mgl32.Vec3{{}}, Normals: square.Normals[:1], Indices: []uint32{0}}
	holed := matte(0.8, 0.8, 0.2)
	holed.Alpha, holed.AlphaCutoff = scenes.Masked, 0.5
	holed.BaseColourTexture = painted(64, func(x, _ int) color.NRGBA { return color.NRGBA{255, 255, 255, uint8(4 * x)} })
	scene := under(nil, []scenes.Light{sunFrom(mgl32.Vec3{0, 1, 0.01}, 3), lamp},
		panel(groundAt(mgl32.Vec3{0, -0.01, 0}), 20, matte(0.5, 0.5, 0.5)),
		panel(groundAt(mgl32.Vec3{-1, 4, 0}), 0.8, holed),
		panel(ahead(0, 0.7, -0.5), 0.5, matte(0.1, 0.6, 0.1)),
		panel(ahead(0, 0.3, 0.1), 0.2, matte(0.1, 0.1, 0.9)),
		scenes.Instance{Mesh: point, Material: unlit(1, 0, 1), Transform: mgl32.Translate3D(0.4, 1.1, 1.2)},
		panel(ahead(-1, 0.5, -0.5), 0.3, matte(0.9, 0.4, 0)),
	)
	setMoving(&scene.Instances[mover])
	scene.Instances[screen].Variants = []*scenes.Material{seeThrough(matte(1, 1, 1), 0.4), luminous(neutral(1))}
	return scene
}

func TestAChangeShowsInTheNextFrameAsIfLoadedSo(t *testing.T) {
	scene, views := courtyard(), viewsOf(headsettest.Load(t, "quest3"), overGround)
	s := newStage(t, scene, shadowed(), livingTestSize)
	live, instances := s.Scene(), scene.Instances
	hide := func(n int, hidden bool) func() error {
		return func() error {
			instances[n].Hidden = hidden
			return live.InstanceChanged(n)
		}
	}
	repaint := func(n int, change func(*scenes.Material)) func() error {
		return func() error {
			change(instances[n].Material)
			return live.MaterialChanged(instances[n].Material)
		}
	}
	relight := func(change func()) func() error {
		return func() error {
			change()
			return live.LightsChanged()
		}
	}
	before := s.after(3, views)
	for _, c := range []struct {
		name   string
		change func() error
	}{
		{"hide what hides another", hide(screen, true)},
		{"show it again", hide(screen, false)},
		{"hide a caster that is out of sight", hide(roof, true)},
		{"show the caster", hide(roof, false)},
		{"hide what moves", hide(mover, true)},
		{"hide a point", hide(speck, true)},
		{"move what stood still", func() error {
			instances[behindScreen].Transform = mgl32.Translate3D(1, 0.5, 0).Mul4(instances[behindScreen].Transform)
			return live.InstanceChanged(behindScreen)
		}},
		{"change a colour", repaint(screen, func(m *scenes.Material) { m.BaseColour[0] = 1 })},
		{"change a caster's holes", repaint(roof, func(m *scenes.Material) { m.AlphaCutoff = 0.1 })},
		{"make it glow", repaint(screen, func(m *scenes.Material) { m.Emissive[2] = 1 })},
		{"choose a blended variant", func() error {
			instances[screen].Material = instances[screen].Variants[0]
			return live.InstanceChanged(screen)
		}},
		{"move a lamp", relight(func() { scene.Lights[1].Position[0] = -1 })},
		{"dim the sun", relight(func() { scene.Lights[0].Intensity = neutral(2) })},
		{"move the sun to where it needs another cascade", relight(func() { scene.ToSun = new(mgl32.Vec3{0.5, 1, 0.5}.Normalize()) })},
		{"let it set", relight(func() { scene.ToSun = new(mgl32.Vec3{1, -0.02, 0}.Normalize()) })},
		{"move it back", relight(func() { scene.ToSun = nil })},
		{"dim the sky", relight(func() { scene.SkyStrength = new(float32(0.25)) })},
	} {
		compiled := device.PipelinesCompiled()
		must(t, c.change())
		now := s.picture(views)
		if late := device.PipelinesCompiled() - compiled; late > 0 || slices.Equal(now[0].Pix, before[0].Pix) || slices.Equal(now[1].Pix, before[1].Pix) {
			t.Errorf("%s: an eye shows no change, or %d pipelines were compiled", c.name, late)
		}
		t.Run(c.name, func(t *testing.T) {
			requireClose(t, now, newStage(t, scene, shadowed(), livingTestSize).picture(views), 1)
		})
		before = now
	}
}

func TestALargeScenesShadowsFollowOverSeveralFrames(t *testing.T) {
	scene, views := heavyLeaves(), viewsOf(headsettest.Load(t, "quest3"), overGround)
	s := newStage(t, scene, shadowed(), livingTestSize)
	s.draw(views)
	whole := s.pass("shadows").Samples
	scene.ToSun = new(mgl32.Vec3{0.2, 1, 0}.Normalize())
	must(t, s.Scene().LightsChanged())
	var drawn uint64
	for range 8 {
		s.draw(views)
		drawn += min(s.pass("shadows").Samples, 1)
	}
	if last := s.pass("shadows").Samples; drawn < 3 || last > 0 || whole == 0 {
		t.Errorf("the maps were drawn in %d frames, and the last has %d samples", drawn, last)
	}
	requireClose(t, s.picture(views), newStage(t, scene, shadowed(), livingTestSize).picture(views), 1)
}

func TestExposureAndBloomKeepTheHistoryAndTheShadowMaps(t *testing.T) {
	scene, views := dappledPlain(), viewsOf(headsettest.Load(t, "quest3"), overGround)
	wanted := smoothed()
	wanted.Exposure.EV = 0.5
	const frames = 12
	unbroken := newStage(t, scene, wanted, livingTestSize).after(frames, views)
	for name, change := range map[string]func(*Settings){
		"bloom":              func(s *Settings) { s.Bloom = true },
		"a fixed exposure":   func(s *Settings) { s.Exposure.EV = 0.75 },
		"automatic exposure": func(s *Settings) { s.Exposure.Fixed = false },
	} {
		t.Run(name, func(t *testing.T) {
			first := wanted
			change(&first)
			s := newStage(t, scene, first, livingTestSize)
			s.after(frames-1, views)
			s.Configure(wanted)
			if rebuilds := !s.PreparedFor(s.target); rebuilds != (first.Bloom || !first.Exposure.Fixed) {
				t.Errorf("the passes are made again: %v", rebuilds)
			}
			kept := rmsBetween(s.picture(views), unbroken)
			if samples := s.pass("shadows").Samples; samples > 0 {
				t.Errorf("the shadow maps were drawn again, with %d samples", samples)
			}
			s.Restart()
			if afresh := rmsBetween(s.picture(views), unbroken); kept > 1 || afresh < 5 {
				t.Errorf("it is %.2f levels from a run that never changed, and %.2f with no history", kept, afresh)
			}
		})
	}
}

func rmsBetween(a, b []*image.NRGBA) float64 {
	var sum, count float64
	for p := range bothEyes(a[0].Rect.Size()) {
		sum, count = sum+float64(p.codes(a).Sub(p.codes(b)).LenSqr()), count+3
	}
	return math.Sqrt(sum / count)
}

func TestScenesThatDifferOnlyInTheirCountsShareEveryPipeline(t *testing.T) {
	views := viewsOf(headsettest.Load(t, "quest3"), overGround)
	var first [3]int
	for n := range 4 {
		scene := under(nil, scatteredLights(40+50*n), panel(ground, 8, matte(1, 1, 1)))
		for i := range 1 + 70*n {
			morphed := panel(visibility.Facing(mgl32.Vec3{float32(i) / 40, 1, 0}, 0, 0), 0.1, matte(1, 1, 1))
			setMoving(&morphed).Joints = []mgl32.Mat4{mgl32.Ident4()}
			scene.Instances = append(scene.Instances, morphed)
		}
		t.Run("", func(t *testing.T) { newStage(t, scene, Defaults(), image.Pt(16, 16)).picture(views) })
		now := [3]int{device.PipelinesCompiled(), device.Objects(), int(device.Budget().Allocated)}
		if n == 0 {
			first = now
		} else if now != first {
			t.Errorf("after scene %d the device holds %v pipelines, objects and MB, and after the first %v", n, now, first)
		}
	}
}

func TestWhatLastsIsReleasedWithItsSetting(t *testing.T) {
	views, plain := viewsOf(headsettest.Load(t, "quest3"), overGround), everyPixel()
	s := newStage(t, dappledPlain(), plain, livingTestSize)
	s.draw(views)
	before := device.Budget().Allocated
	var with gpu.Budget
	for _, settings := range []Settings{smoothed(), plain} {
		with = device.Budget()
		s.Configure(settings)
		s.draw(views)
	}
	if after := device.Budget().Allocated; after != before || with.Allocated < before+16 {
		t.Errorf("it held %d MB, then %d with shadows and history, and then %d", before, with.Allocated, after)
	}
}

func TestAHiddenWallIsDrawnAsIfItWereNotThere(t *testing.T) {
	hidden, absent, views := cottage(30), cottage(30), allRound(t, origin)[0]
	for n := range sideCount {
		hidden.Instances[n].Hidden = true
	}
	absent.Instances = absent.Instances[sideCount:]
	requireClose(t, newStage(t, hidden, everyPixel(), livingTestSize).picture(views), newStage(t, absent, everyPixel(), livingTestSize).picture(views), 1)
}
