package renderer

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/visibility"
)

// glowing gives off a luminance of one.
func glowing(albedo mgl32.Vec3) *scenes.Material {
	material := matte(albedo.Elem())
	material.Emissive = neutral(1)
	return material
}

// reflectance is all that a rough dielectric gives back of even light.
func reflectance(albedo float32) float32 { return albedo + highlight*(1-albedo) }

func TestAGlowingRoomReachesTheSumOfItsBounces(t *testing.T) {
	albedo := mgl32.Vec3{0.2, 0.5, 0.8}
	var want mgl32.Vec3
	for c, a := range albedo {
		want[c] = 1 / (1 - reflectance(a))
	}
	s := settledStage(t, placed(askew, under(blackSky, nil, room(chamber, glowing(albedo))...)), traced(0))
	off := func(light mgl32.Vec3) float32 { return shareOff(light, want) }
	got := s.worst(allRound(t, askew), off)
	s.restart(shadowed())
	if without := s.worst(allRound(t, askew)[:1], off); !(got.value < 0.05) || without.value < 0.7 {
		t.Errorf("the share by which it misses %v is %+v, and %+v with no bounces", want, got, without)
	}
}

// neighbours is the sealed chamber, and east of it a yard that has its lights and is open to the sky.
func neighbours(doubleSided bool, surround float32, lights ...scenes.Light) *scenes.Scene {
	paint := matte(0.7, 0.7, 0.7)
	paint.DoubleSided = doubleSided
	yard := between(chamber.Max.X()+wallThickness, -1.2, -2, 4.5, 1.3, 2)
	return under(evenSky(surround), lights, slices.Concat(room(chamber, paint), room(yard, paint, westSide, highSide))...)
}

// requireSealed wants every pixel in the chamber to have under a thousandth of the light on its wall's far side.
func requireSealed(t *testing.T, s *stage, at visibility.Pose, without func(*Settings)) {
	t.Helper()
	beyond := s.radiance(allRound(t, at.Mul(visibility.Facing(mgl32.Vec3{3, 0, 0}, 0, 0)))[1])(eyePixel{0, roomTestSize.X / 2, roomTestSize.Y / 2}).Y()
	share := func(light mgl32.Vec3) float32 { return largestOf(light) / beyond }
	inside := allRound(t, at)
	leak := s.worst(inside, share)
	if !(leak.value < 1e-3) {
		t.Errorf("of the %v cd/m² beyond the wall, the share inside is %+v; see %s", beyond, leak, keep(t, s.picture(inside[leak.view])))
	}
	settings := s.settings
	without(&settings)
	s.restart(settings)
	if open := s.worst(inside[1:2], share); open.value < 0.01 {
		t.Errorf("with nothing to stop the light, the share inside is only %+v", open)
	}
}

func TestASealedRoomBesideALitOneStaysDark(t *testing.T) {
	turned := visibility.Facing(mgl32.Vec3{-0.61, 0.13, 3.3}, 0.79, 0)
	for _, c := range []struct {
		name        string
		at          visibility.Pose
		doubleSided bool
	}{{"square", origin, false}, {"square and double-sided", origin, true}, {"turned and double-sided", turned, true}, {"askew", askew, false}, {"askew and double-sided", askew, true}} {
		t.Run(c.name, func(t *testing.T) {
			lamp := scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{2.2, -0.6, 0.9}, Intensity: mgl32.Vec3{0, 200, 200}}
			sun := sunFrom(mgl32.Vec3{0.7, 1, 0.3}, 300)
			sun.Intensity[2] = 0 // so a leak's colour tells where it is from
			scene := neighbours(c.doubleSided, 20, sun, lamp)
			// The backs of these face as the wall's far side does, and some share its cells.
			for n, gap := range []float32{0.02, 0.05, 0.1} {
				scene.Instances = append(scene.Instances, block(between(1, -1.2, float32(n)-1.4, chamber.Max.X()-gap, 0.6, float32(n)-0.6), matte(0.7, 0.7, 0.7))...)
			}
			s := settledStage(t, placed(c.at, scene), traced(fewRounds))
			requireSealed(t, s, c.at, func(s *Settings) { s.GI = false })
		})
	}
}

// cottage is the chamber with a window to the east, on a lawn. A garden wall hides the far lawn from the window.
func cottage(lawn float32) *scenes.Scene {
	paint, east := matte(0.6, 0.6, 0.6), chamber.Max.X()
	return under(evenSky(2), []scenes.Light{sunFrom(mgl32.Vec3{1, 1.2, 0.3}, 20)}, slices.Concat(
		block(between(east, -1.2, -2, east+wallThickness, -0.4, 2), paint),
		room(chamber, paint, eastSide),
		room(between(-4, -1.3, -4, 4, 1.5, 4), matte(0.5, 0.3, 0.2), lowSide, highSide),
		[]scenes.Instance{panel(groundAt(mgl32.Vec3{0, -1.28, 0}), lawn/2, matte(0.2, 0.5, 0.1))},
	)...)
}

func TestLightIndoorsOwesNothingToTheLawnsSize(t *testing.T) {
	views := allRound(t, origin)
	small := settledStage(t, cottage(30), traced(0))
	want := small.patches(views)
	got := settledStage(t, cottage(300), traced(0)).patches(views)
	small.restart(shadowed())
	if apart, without := mostApart(got, want), mostApart(small.patches(views), want); !(apart < 0.05) || without < 0.5 {
		t.Errorf("a wider lawn changes a patch by a share of %.3f, and having no bounces by %.3f", apart, without)
	}
}

func TestBouncedLightFallsOnWhatMovesAndOnGlass(t *testing.T) {
	const halfSide = 0.25
	around, grey := 1/(1-reflectance(0)), reflectance(0.5)
	frosted := matte(0.5, 0.5, 0.5)
	frosted.Transmission = &scenes.Transmission{Share: 0.25}
	things := []struct {
		name     string
		material *scenes.Material
		at       visibility.Pose
		want     float32
	}{
		{"moving", matte(0.5, 0.5, 0.5), ahead(0.2, 0.45, 1), around * grey},
		{"blended", seeThrough(matte(0.5, 0.5, 0.5), 0.8), ahead(-0.35, -0.3, 1), around * (0.8*grey + 0.2)},
		{"transmitting", frosted, ahead(0.35, -0.3, 1), around * grey}, // what passes is tinted as what is scattered
	}
	scene := under(blackSky, nil, room(chamber, glowing(neutral(0)))...)
	for _, thing := range things {
		scene.Instances = append(scene.Instances, panel(thing.at, halfSide, thing.material))
	}
	moving := &scene.Instances[len(scene.Instances)-len(things)]
	arrive := arriving(moving)
	moving.Motion.Bounds = chamber
	s, views := settledStage(t, scene, traced(fewRounds)), allRound(t, origin)[0]
	arrive()
	light := s.radiance(views)
	s.restart(shadowed())
	without := s.radiance(views)
	for _, thing := range things {
		t.Run(thing.name, func(t *testing.T) {
			var counts [2]int
			for p := range bothEyes(roomTestSize) {
				if _, on := p.meets(views, roomTestSize, thing.at, 0.9*halfSide); on {
					requireLight(t, p, light(p), neutral(thing.want), 0.05)
					counts[p.eye] += gpu.Flag(without(p).Y() < thing.want/2)
				}
			}
			requireEnough(t, "that are dark with no bounces", counts)
		})
	}
}

func TestBouncedLightOwesNothingToTheExposure(t *testing.T) {
	views, size := allRound(t, origin)[0], image.Pt(16, 16)
	var first [][][]mgl32.Vec3
	for _, exposure := range []Exposure{{Fixed: true, EV: -3}, {Fixed: true, EV: 7}, {}} {
		scene, settings := cottage(30), traced(2)
		// An unlit colour is brighter at a higher EV. This one is behind the head.
		scene.Instances = append(scene.Instances, panel(visibility.Facing(mgl32.Vec3{0, 0, 1.9}, 3.14, 0), 1, unlit(1, 1, 1)))
		settings.Exposure = exposure
		s := newStage(t, scene, settings, size)
		for s.draw(views); !s.Settled(); {
			s.draw(views)
		}
		s.draw(views)
		eyes, err := s.Luminance()
		must(t, err)
		if first == nil {
			first = eyes
		}
		var lit [2]int
		for p := range bothEyes(size) {
			requireLight(t, p, eyes[p.eye][p.y][p.x], first[p.eye][p.y][p.x], 0.01)
			lit[p.eye] += gpu.Flag(eyes[p.eye][p.y][p.x].Y() > 0.2)
		}
		requireEnough(t, "lit", lit)
	}
}

func TestLightSettlesAfterAChangeAsIfLoadedSo(t *testing.T) {
	scene, views := cottage(30), allRound(t, origin)
	s := settledStage(t, scene, traced(0))
	before := s.patches(views)
	for _, c := range []struct {
		name   string
		change func()
	}{
		{"move the sun", func() {
			scene.ToSun = new(mgl32.Vec3{-1, 1.5, -0.4}.Normalize())
			must(t, s.Scene().LightsChanged())
		}},
		{"hide the wall under the window", func() {
			for n := range sideCount {
				scene.Instances[n].Hidden = true
				must(t, s.Scene().InstanceChanged(n))
			}
		}},
	} {
		compiled := device.PipelinesCompiled()
		c.change()
		if s.draw(views[0]); s.Settled() {
			t.Errorf("%s: the light has settled in one frame", c.name)
		}
		must(t, s.Settle(t.Context()))
		got := s.patches(views)
		late := device.PipelinesCompiled() - compiled
		want := settledStage(t, scene, traced(0)).patches(views)
		if apart, was := mostApart(got, want), mostApart(before, want); !(apart < 0.05) || was < 0.2 || late > 0 {
			t.Errorf("%s: a patch is a share of %.3f from a fresh load, and was %.3f; %d pipelines were compiled", c.name, apart, was, late)
		}
		before = got
	}
}

// polishedCottage has a polished floor and a mirror.
func polishedCottage() *scenes.Scene {
	scene := cottage(30)
	scene.Instances = append(scene.Instances,
		panel(groundAt(mgl32.Vec3{0, -1.19, -0.5}), 1.4, finished(neutral(0.3), 0.2, 0)), panel(ahead(-0.5, 0, 1.95), 0.6, finished(neutral(0.9), 0, 1)))
	return scene
}

func TestASettledViewStandsStill(t *testing.T) {
	scene, settings := polishedCottage(), Defaults()
	settings.LightRounds = fewRounds
	size := image.Pt(96, 96)
	s := newStage(t, scene, settings, size)
	must(t, s.Settle(t.Context()))
	views := viewsOf(headsettest.Load(t, "quest3"), visibility.Facing(mgl32.Vec3{-0.5, 0, 1}, -0.4, -0.3))
	last := s.after(convergence, views)
	for frame := range passes.JitterPhases {
		now := s.picture(views)
		// TAA's jitter moves the pixels on edges by more, whatever the light does.
		var mean, moved float32
		for p := range bothEyes(size) {
			change, share := largestOf(p.codes(now).Sub(p.codes(last))), 1/float32(2*size.X*size.Y)
			mean, moved = mean+change*share, moved+float32(gpu.Flag(change > 1))*share
		}
		if mean > 0.5 || moved > 0.04 {
			t.Errorf("frame %d changes by %.2f levels, and by more than one in a share of %.3f; see %s", frame, mean, moved, keep(t, append(now, last...)))
		}
		last = now
	}
	settings.AntiAliasing, settings.Exposure = NoAntiAliasing, Exposure{Fixed: true}
	s.restart(settings)
	requireSame(t, s.picture(views), s.after(3, views), everywhere)
}

// A polished floor shows the ceiling in the one, and the mean of that and the dark walls in the other.
func TestTheLightsDebugViewsShowWhatArrives(t *testing.T) {
	scene := under(blackSky, nil, room(chamber, matte(0, 0, 0))...)
	scene.Instances[lowSide*sideCount+highSide].Material = finished(neutral(0), 0, 0)
	scene.Instances[highSide*sideCount+lowSide].Material = glowing(neutral(0))
	// The form factor of a rectangle from under its middle.
	half := chamber.HalfSize()
	a, b := float64(half.X()/half.Y()/2), float64(half.Z()/half.Y()/2)
	term := func(a, b float64) float64 { return a / math.Hypot(1, a) * math.Atan(b/math.Hypot(1, a)) }
	down := allRound(t, origin)[5]
	for show, want := range map[passes.Show]float32{passes.Bounced: float32(2 / math.Pi * (term(a, b) + term(b, a))), passes.Reflected: 1} {
		light := settledStage(t, scene, with(traced(16), show)).radiance(down)
		for eye := range down {
			p := pixelOf(down, eye, roomTestSize, mgl32.Vec3{0, chamber.Min.Y(), 0})
			requireLight(t, p, light(p), neutral(want), 0.08)
		}
	}
}

func TestTheLightFollowsTheShadowsSettings(t *testing.T) {
	lamp := scenes.Light{Kind: scenes.Point, Position: mgl32.Vec3{2.2, -0.6, 0.9}, Intensity: neutral(200)}
	for name, c := range map[string]struct {
		light   scenes.Light
		without func(*Settings)
	}{
		"lamp": {lamp, func(s *Settings) { s.LampShadows = false }},
		"sun":  {sunFrom(mgl32.Vec3{0.7, 1, 0.3}, 300), func(s *Settings) { s.Shadows = false }},
	} {
		t.Run(name, func(t *testing.T) {
			settings, views := with(traced(24), passes.Bounced), allRound(t, origin)[:1]
			before := settings
			c.without(&before)
			s := settledStage(t, neighbours(false, 0, c.light), before)
			leak := s.worst(views, largestOf).value
			s.Configure(settings)
			s.draw(views[0])
			must(t, s.Settle(t.Context()))
			if left := s.worst(views, largestOf).value; !(left < 0.02*leak) {
				t.Errorf("of %v cd/m² in the sealed room, %v is left", leak, left)
			}
		})
	}
}

func TestEightFramesAfterATeleportAreAsAStillView(t *testing.T) {
	scene, settings, size := polishedCottage(), Defaults(), image.Pt(96, 96)
	settings.LightRounds, settings.Exposure = fewRounds, Exposure{Fixed: true, EV: 1}
	s, headset := newStage(t, scene, settings, size), headsettest.Load(t, "quest3")
	must(t, s.Settle(t.Context()))
	outside := s.after(8, viewsOf(headset, visibility.Facing(mgl32.Vec3{3, 0, 3}, 2, 0)))
	views := viewsOf(headset, visibility.Facing(mgl32.Vec3{-0.5, 0, 1}, -0.4, -0.3))
	arrived, still := s.after(8, views), s.after(convergence, views)
	apart, moved := meanCodesApart(arrived, still, size), meanCodesApart(outside, still, size)
	if t.Logf("%.2f levels apart", apart); !(apart < 2) || moved < 20 {
		t.Errorf("it is %.2f levels from the still view, and the view before it %.2f; see %s", apart, moved, keep(t, append(arrived, still...)))
	}
}

func TestAWalkKeepsEachWallsLightAndLeavesNoTrail(t *testing.T) {
	settings, size := Defaults(), image.Pt(96, 96)
	settings.LightRounds, settings.Exposure, settings.Foveation = fewRounds, Exposure{Fixed: true, EV: 1}, foveation.Off
	s, headset := newStage(t, polishedCottage(), settings, size), headsettest.Load(t, "quest3")
	must(t, s.Settle(t.Context()))
	points := []mgl32.Vec3{{0.8, 0.6, -2}, {-1.5, 0.5, -1.4}, {0.3, 1.3, -1.5}, {0.7, -0.6, -2}}
	var views []visibility.View
	var walked []*image.NRGBA
	last := map[[2]int]mgl32.Vec3{}
	for step := range 24 { // at 1.4 m/s and 72 Hz, looking about
		views = viewsOf(headset, visibility.Facing(mgl32.Vec3{-0.5 + 0.01*float32(step), 0, 1.3 - 0.017*float32(step)}, 0.01*float32(step)-0.15, -0.1))
		walked = s.picture(views)
		for eye := range views {
			for n, point := range points {
				now := pixelOf(views, eye, size, point).codes(walked)
				if change := largestOf(now.Sub(last[[2]int{eye, n}])); step > 0 && change > 3 || now.Len() < 20 {
					t.Errorf("in step %d, eye %d sees %v as %v, a change of %v levels; see %s", step, eye, point, now, change, keep(t, walked))
				}
				last[[2]int{eye, n}] = now
			}
		}
	}
	still := s.after(convergence, views)
	if apart := meanCodesApart(walked, still, size); !(apart < 2) {
		t.Errorf("the walk ends %.2f levels from the still view; see %s", apart, keep(t, append(walked, still...)))
	}
}

func meanCodesApart(a, b []*image.NRGBA, size image.Point) (mean float32) {
	for p := range bothEyes(size) {
		mean += largestOf(p.codes(a).Sub(p.codes(b))) / float32(2*size.X*size.Y)
	}
	return mean
}

// A glowing floor lights the wall less the higher it is, so a break in the surfels' blend shows as a step.
func TestAPicturesEdgeDrawsNoSeamAlongItsWall(t *testing.T) {
	size, views := image.Pt(200, 200), viewsOf(headsettest.Load(t, "quest3"), visibility.Facing(mgl32.Vec3{0, 0.5, 0.6}, 0, 0))
	settings := with(traced(fewRounds), passes.Bounced)
	settings.AmbientOcclusion = false
	steepest := func(pictures ...scenes.Instance) (steps [2]float32) {
		scene := under(blackSky, nil, slices.Concat(pictures, block(between(-15, 0, -0.1, 15, 30, 0), matte(0, 0, 0)), block(between(-3, -0.1, 0, 3, 0, 0.6), luminous(neutral(1))))...)
		s := newStage(t, scene, settings, size)
		must(t, s.Settle(t.Context()))
		light := s.radiance(views)
		for eye := range views {
			for height := float32(0.35); height < 0.65; height += 0.01 {
				at := func(y float32) float32 { return light(pixelOf(views, eye, size, mgl32.Vec3{0.08, y, 0})).Y() }
				steps[eye] = max(steps[eye], mgl32.Abs(at(height+0.03)/at(height)-1))
			}
		}
		return steps
	}
	bare, hung := steepest(), steepest(block(between(-1, 0.5, 0, 0, 1.5, 0.022), matte(0, 0, 0))...)
	for eye := range views {
		if !(hung[eye] < 1.2*bare[eye]) {
			t.Errorf("in eye %d the light steps by a share of %.3f beside the picture, and by %.3f without it", eye, hung[eye], bare[eye])
		}
	}
}
