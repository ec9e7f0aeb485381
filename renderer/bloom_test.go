package renderer

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

func blooming() Settings {
	settings := everyPixel()
	settings.Bloom, settings.Mask = true, true
	return settings
}

// leftOf hides all that is left of a place on the z = -1 plane.
func leftOf(x float32) *visibility.Mask {
	return triangleMask(mgl32.Vec2{x, -9}, mgl32.Vec2{x, 9}, mgl32.Vec2{-9, 0})
}

func TestHaloIsRoundAndStaysInItsEye(t *testing.T) {
	size, views := image.Pt(256, 256), squareViews(0, nil)
	for eye := range views {
		s := newStage(t, under(evenSky(0.02), nil, lampBefore(views[eye], 0.05, 500)), blooming(), size)
		with := s.picture(views)
		s.restart(everyPixel())
		without := s.picture(views)
		requireClose(t, with[1-eye:][:1], without[1-eye:][:1], 1)
		inner := float32(256)
		for _, radius := range []int{12, 20, 32} {
			var ring []float32
			for _, p := range []eyePixel{{eye, 128 + radius, 128}, {eye, 127 - radius, 128}, {eye, 128, 128 + radius}, {eye, 128, 127 - radius}} {
				ring = append(ring, p.codes(with).Y()-p.codes(without).Y())
			}
			if least, most := slices.Min(ring), slices.Max(ring); least < 3 || most-least > 3 || most >= inner {
				t.Errorf("eye %d gains %v at %d pixels from the lamp; see %s", eye, ring, radius, keep(t, with))
			}
			inner = slices.Min(ring)
		}
	}
}

func TestBloomLeavesAnEvenPictureAloneUpToTheMask(t *testing.T) {
	views, settings := squareViews(0, topLeft), blooming()
	s := newStage(t, under(evenSky(0.3), nil), settings, image.Pt(203, 197))
	with := s.picture(views)
	settings.Bloom = false
	s.restart(settings)
	requireClose(t, with, s.picture(views), 1)
}

// roomWithLamps has a lamp for each of squareViews, from 0.62 to 0.82 left of its middle.
func roomWithLamps(luminance float32) *scenes.Scene {
	scene := under(evenSky(0.5), nil, panel(groundAt(mgl32.Vec3{0, -0.5, 0}), 10, matte(0.5, 0.5, 0.5)), panel(ahead(0, 0, 1.2), 10, matte(0.8, 0.4, 0.2)))
	for _, view := range squareViews(0, nil) {
		if luminance > 0 {
			scene.Instances = append(scene.Instances, panel(view.Pose.Mul(ahead(-0.72, -0.35, 1)), 0.1, luminous(neutral(luminance))))
		}
	}
	return scene
}

func TestLampUnderTheMaskChangesNothing(t *testing.T) {
	size, settings := image.Pt(101, 99), Defaults()
	settings.GI = false // by which the lamps light the room
	with, without := newStage(t, roomWithLamps(1e6), settings, size), newStage(t, roomWithLamps(0), settings, size)
	narrow, wide := leftOf(-0.61), leftOf(-0.43)
	for _, views := range [][]visibility.View{
		squareViews(0, narrow), squareViews(0, narrow), squareViews(-0.03, narrow), squareViews(0, wide),
		squareViews(0.1, wide), squareViews(0.05, wide), squareViews(0, narrow), squareViews(-0.1, narrow),
	} {
		requireSame(t, with.picture(views), without.picture(views), everywhere)
		if a, b := with.statistics().Exposure, without.statistics().Exposure; a != b {
			t.Fatalf("EV is %v with the lamps, and %v without", a, b)
		}
	}
	if bare := squareViews(0, nil); slices.Equal(with.picture(bare)[1].Pix, without.picture(bare)[1].Pix) {
		t.Error("the lamps do not show without the mask either")
	}
}

func TestLampLeavesNothingOnceTheMaskCoversIt(t *testing.T) {
	size, settings := image.Pt(101, 99), blooming()
	settings.AntiAliasing = TAA
	with, without := newStage(t, roomWithLamps(1e6), settings, size), newStage(t, roomWithLamps(0), settings, size)
	mask := leftOf(-0.6)
	for _, seen := range [][]visibility.View{squareViews(0, nil), squareViews(0.3, mask)} {
		with.after(3, seen)
		without.after(3, seen)
		// The pixels beside the lamp keep the trace of it that the filter gave them while it was in sight.
		requireClose(t, with.picture(squareViews(0, mask)), without.picture(squareViews(0, mask)), 6)
	}
}
