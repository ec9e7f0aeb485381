package renderer

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/visibility"
)

// shineFrom has a sun follow a motion, and returns the way to aim it.
func shineFrom(sun *scenes.Light) func(toSun mgl32.Vec3) {
	motion := new(scenes.Motion)
	aim := func(toSun mgl32.Vec3) { motion.Transform = visibility.LookAt(mgl32.Vec3{}, toSun.Mul(-1)).Matrix() }
	sun.Motion = motion
	aim(sun.Direction.Mul(-1))
	return aim
}

// courtyardAt is the scene as it is after some seconds, with nothing animated.
func courtyardAt(seconds float32) *scenes.Scene {
	scene := courtyard()
	scene.Lights[0] = sunFrom(mgl32.Vec3{seconds, 1, 0.3}, 3-seconds)
	scene.Lights[1].Intensity[1] = 2 * seconds
	scene.Instances[mover].Hidden = seconds > 0.5
	m := scene.Instances[screen].Material
	m.BaseColour[0], m.Emissive[2] = seconds, seconds/4
	m.BaseColourTexture = scene.Instances[roof].Material.BaseColourTexture
	m.BaseColourTexture.Transform, m.Alpha, m.AlphaCutoff = new(mgl32.Translate2D(seconds/4, 0)), scenes.Masked, 0.5
	return scene
}

// livelyCourtyard is animated to be the same.
func livelyCourtyard() *scenes.Scene {
	scene := courtyardAt(0)
	sun, lamp, m := &scene.Lights[0], &scene.Lights[1], scene.Instances[screen].Material
	aim := shineFrom(sun)
	sun.Beam, lamp.Beam = &scenes.Beam{Intensity: sun.Intensity}, &scenes.Beam{Intensity: lamp.Intensity, Range: lamp.Range}
	m.Animated, m.MayGlow = true, true
	setMoving(&scene.Instances[screen])
	scene.Animations = append(scene.Animations, func(time float64) {
		seconds := float32(time)
		aim(mgl32.Vec3{seconds, 1, 0.3})
		sun.Beam.Intensity, lamp.Beam.Intensity[1] = neutral(3-seconds), 2*seconds
		scene.Instances[mover].Motion.Hidden = seconds > 0.5
		m.BaseColour[0], m.Emissive[2], *m.BaseColourTexture.Transform = seconds, seconds/4, mgl32.Translate2D(seconds/4, 0)
	})
	return scene
}

func TestAnimatedValuesShowAsIfLoadedSoAndAllocateNothing(t *testing.T) {
	scene, views := livelyCourtyard(), viewsOf(headsettest.Load(t, "quest3"), overGround)
	s := newStage(t, scene, shadowed(), livingTestSize)
	frames := 1 // the first is right at once, and after it the sky takes a while
	for _, seconds := range []float32{1, 0.25} {
		scene.Animate(float64(seconds))
		requireClose(t, s.after(frames, views), newStage(t, courtyardAt(seconds), shadowed(), livingTestSize).picture(views), 1)
		frames = 16
	}
	seconds, compiled := 0.0, device.PipelinesCompiled()
	if allocations := testing.AllocsPerRun(1, func() {
		for range 17 {
			seconds += 0.03
			scene.Animate(seconds)
			s.draw(views)
		}
	}); allocations != 0 || device.PipelinesCompiled() != compiled {
		t.Errorf("17 frames allocate %v times, and compile %d pipelines", allocations, device.PipelinesCompiled()-compiled)
	}
}

func TestBouncedLightFollowsAnAnimatedLampAndStaysSettled(t *testing.T) {
	spreading := (&Renderer{device: device}).lightQuality().Spreading
	beam, settings, views := &scenes.Beam{Intensity: neutral(1)}, traced(spreading+10), allRound(t, origin)[0]
	settings.Show = passes.Bounced
	settled := func(lamp scenes.Light) *stage {
		lamp.Kind, lamp.Position = scenes.Point, mgl32.Vec3{0, 0.5, 0}
		s := newStage(t, under(blackSky, []scenes.Light{lamp}, room(chamber, matte(0.3, 0.3, 0.3))...), settings, image.Pt(16, 16))
		must(t, s.Settle(t.Context()))
		return s
	}
	s := settled(scenes.Light{Intensity: beam.Intensity, Beam: beam})
	s.parameters.LightRays = math.MaxInt32 // a round in each frame
	before := s.picture(views)
	for _, intensity := range []float32{0.8, 0.6, 0.5} {
		beam.Intensity = neutral(intensity)
		if s.draw(views); !s.Settled() || !s.lasting.FollowsAnimation() {
			t.Fatalf("while the lamp dims, settled is %v and following %v", s.Settled(), s.lasting.FollowsAnimation())
		}
	}
	got, want := s.after(20, views), settled(scenes.Light{Intensity: beam.Intensity}).picture(views)
	if left, whole := rmsBetween(got, want), rmsBetween(before, want); !(left < whole/5) || s.lasting.FollowsAnimation() {
		t.Errorf("%.1f levels of %.1f are left, and following is %v", left, whole, s.lasting.FollowsAnimation())
	}
}
