package renderer

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/scenes"
)

// Under an even sky, with nothing that could be seen, every effect must leave an even picture of any shape.
func TestScenesWithNothingToSeeShowTheSkyAtAnySize(t *testing.T) {
	noTriangles := *square
	noTriangles.Indices = nil
	glass := matte(1, 1, 1)
	glass.Transmission = &scenes.Transmission{Share: 1}
	lamp := []scenes.Light{{Kind: scenes.Point, Intensity: neutral(1), Range: 5}}
	views := viewsOf(headsettest.Load(t, "quest3"), origin)
	views[0].Mask, views[1].Mask = nil, nil
	settings := Defaults()
	settings.Exposure = Exposure{Fixed: true, EV: 2}
	var want mgl32.Vec3

	for name, instances := range map[string][]scenes.Instance{
		"empty":        nil,
		"no triangles": {{Mesh: &noTriangles, Material: matte(1, 1, 1), Transform: ahead(0, 0, 1).Matrix()}},
		"a speck":      {panel(ahead(0, 0, 0), 1e-30, matte(1, 1, 1))},
		"shrunk to a point": {
			panel(ahead(0, 0, 1), 0, matte(1, 1, 1)), panel(ahead(0, 0, 1), 0, glass), panel(ahead(0, 0, 1), 0, seeThrough(matte(1, 1, 1), 0.5)),
		},
	} {
		s := newStage(t, under(evenSky(1), lamp, instances...), settings, image.Pt(1, 1))
		scope := device.NewScope()
		t.Cleanup(scope.Release)
		spec := s.target.Image.ImageSpec
		for _, spec.Size = range []image.Point{{1, 1}, {1, 67}, {131, 3}} {
			s.target = gpu.Target{Image: scope.Image(spec)}
			eyes := s.after(2, views)
			if want == (mgl32.Vec3{}) {
				want = eyePixel{}.codes(eyes)
			}
			for p := range bothEyes(spec.Size) {
				if got := p.codes(eyes); got.Len() == 0 || largestOf(got.Sub(want)) > 2 {
					t.Fatalf("%s at %v: %+v is %v, want %v", name, spec.Size, p, got, want)
				}
			}
		}
	}
}
