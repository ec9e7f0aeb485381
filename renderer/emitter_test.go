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

const emitterLuminance = 10_000

// A surfel's own rays would meet this one once in some thousands.
func TestASmallBrightEmitterLightsTheFloorEvenly(t *testing.T) {
	glass := clearGlass()
	glass.Emissive = neutral(emitterLuminance)
	for name, material := range map[string]*scenes.Material{
		"solid": luminous(neutral(emitterLuminance)), "blended": seeThrough(luminous(neutral(2*emitterLuminance)), 0.5), "glass": glass,
		"dense": seeThrough(luminous(neutral(emitterLuminance/0.8)), 0.8),
	} {
		t.Run(name, func(t *testing.T) { requireEvenFloor(t, material) })
	}
}

func requireEvenFloor(t *testing.T, material *scenes.Material) {
	const height, halfSide = 2.5, 0.02
	downlight := panel(visibility.Facing(mgl32.Vec3{0, height, 0}, 0, math.Pi/2), halfSide, material)
	settings, size := with(everyPixel(), passes.Bounced), image.Pt(48, 48)
	settings.GI, settings.LightRounds = true, 16
	s := newStage(t, under(blackSky, nil, panel(ground, 3, matte(0, 0, 0)), downlight), settings, size)
	must(t, s.Settle(t.Context()))
	views := viewsOf(headsettest.Load(t, "quest3"), overGround)
	light := s.radiance(views)
	var counts [2]int
	for p := range bothEyes(size) {
		if point, on := p.meets(views, size, ground, 2); on {
			squared := point.LenSqr() + height*height
			requireLight(t, p, light(p), neutral(emitterLuminance*4*halfSide*halfSide*height*height/(math.Pi*squared*squared)), 0.12)
			counts[p.eye]++
		}
	}
	requireEnough(t, "on the floor", counts)
}
