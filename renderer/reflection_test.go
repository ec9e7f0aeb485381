package renderer

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/visibility"
)

func TestAMarkerBehindTheHeadLandsInAMirrorWhereItsImageShould(t *testing.T) {
	// At the image's distance a pixel is 2 cm wide, and the eyes are 6 cm apart.
	const halfSide, margin = 0.2, 0.015
	size, mirror := image.Pt(256, 256), visibility.Facing(mgl32.Vec3{0, 0, -0.8}, 0.15, -0.1)
	// The image faces the same way as the mirror, and lies as far behind it as the marker does in front.
	imageAt := mirror.Mul(visibility.Facing(mgl32.Vec3{0.4, 0.2, -1.3}, 0, 0))
	markerAt := mirror.Mul(visibility.Facing(mgl32.Vec3{0.4, 0.2, 1.3}, math.Pi, 0))
	settings := everyPixel()
	settings.Reflections = true
	for name, c := range map[string]struct {
		material *scenes.Material
		want     mgl32.Vec3
	}{
		"glowing": {luminous(mgl32.Vec3{2, 1, 0}), mgl32.Vec3{2, 1, 0}},
		"unlit":   {unlit(0.5, 0.25, 0), mgl32.Vec3{0.5, 0.25, 0}.Mul(1.2)},
		"moved":   {luminous(mgl32.Vec3{0, 1, 2}), mgl32.Vec3{0, 1, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			marker, arrive := panel(markerAt, halfSide, c.material), func() {}
			if name == "moved" {
				arrive = arriving(&marker)
			}
			s := newStage(t, under(blackSky, nil, panel(mirror, 0.7, finished(neutral(1), 0, 1)), marker), settings, size)
			views := viewsOf(headsettest.Load(t, "canted"), origin)
			s.draw(views)
			arrive()
			light := s.radiance(views)
			s.restart(everyPixel())
			without := s.radiance(views)
			var counts [2]int
			for p := range bothEyes(size) {
				if _, on := p.meets(views, size, imageAt, halfSide-margin); on {
					requireLight(t, p, light(p), c.want, 0.03)
					counts[p.eye] += gpu.Flag(without(p).Len() == 0)
				} else if _, near := p.meets(views, size, imageAt, halfSide+margin); !near {
					requireLight(t, p, light(p), neutral(0), 0)
				}
			}
			requireEnough(t, "that show the marker by reflection alone", counts)
		})
	}
}

func TestMetalInAClosedRoomShowsTheRoomAndNotTheSky(t *testing.T) {
	const halfSide = 0.2
	roughnesses := []float32{0, 0.1, 0.25, 0.36, 0.6, 1}
	place := func(n int) visibility.Pose { return ahead(float32(n%3-1)*0.45, float32(n/3)*0.45-0.3, 1) }
	scene := under(skyOf(func(mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{50, 0, 0} }), nil, room(chamber, luminous(mgl32.Vec3{0, 1, 0}))...)
	for n, roughness := range roughnesses {
		scene.Instances = append(scene.Instances, panel(place(n), halfSide, finished(neutral(1), roughness, 1)))
	}
	scene.Instances[len(scene.Instances)-2].Material.Clearcoat = &scenes.Clearcoat{Strength: 1, Roughness: 0.05}
	s, views := settledStage(t, scene, traced(fewRounds)), allRound(t, origin)[0]
	light := s.radiance(views)
	s.restart(shadowed())
	without := s.radiance(views)
	for n := range roughnesses {
		var counts [2]int
		for p := range bothEyes(roomTestSize) {
			if _, on := p.meets(views, roomTestSize, place(n), 0.95*halfSide); on {
				requireLight(t, p, light(p), mgl32.Vec3{0, 1 / (1 - highlight), 0}, 0.05)
				counts[p.eye] += gpu.Flag(without(p).X() > 40)
			}
		}
		requireEnough(t, "that would show the sky", counts)
	}
}

// The lantern fills under a hundredth of the lobe, so a texel whose one ray in sixteen meets it would be far too bright.
func TestAFarLanternLeavesNoBrightSquareOnAGlossySurface(t *testing.T) {
	const luminance = 1000
	size, settings := image.Pt(256, 256), everyPixel()
	settings.Reflections = true
	lantern := panel(visibility.Facing(mgl32.Vec3{0, 0, 9}, math.Pi, 0), 0.15, luminous(neutral(luminance)))
	s := newStage(t, under(blackSky, nil, panel(ahead(0, 0, 1), 3, finished(neutral(1), 0.34, 1)), lantern), settings, size)
	light := s.radiance(viewsOf(headsettest.Load(t, "quest3"), origin))
	for p := range bothEyes(size) {
		if got := light(p).X(); !(got < luminance/100) {
			t.Fatalf("%+v has a luminance of %v", p, got)
		}
	}
}
