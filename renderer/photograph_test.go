package renderer

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/capture"
	"vrrender/foveation"
	"vrrender/scenes"
	"vrrender/scenes/sky"
	"vrrender/visibility"
)

func TestAPhotographHasNothingOfTheHeadsetsAndLeavesItsFramesAlone(t *testing.T) {
	size, views := image.Pt(96, 96), viewsOf(headsettest.Load(t, "quest3"), overGround)
	worn := shadowed()
	worn.Mask, worn.Foveation, worn.Insets = true, foveation.High, true
	s := newStage(t, dappledPlain(), worn, size)
	s.CarryProps()
	s.Overlay([]scenes.Prop{{From: overGround.Apply(mgl32.Vec3{-0.2, 0, -0.5}), To: overGround.Apply(mgl32.Vec3{0.2, 0, -0.5}), FromRadius: 0.05, ToRadius: 0.05}}, 0.8)
	before, frames := s.after(2, views), s.statistics().Frames
	got, err := s.Photograph(t.Context(), size, false, views...)
	must(t, err)

	bare := shadowed()
	bare.Mask, bare.Foveation = false, foveation.Off
	requireClose(t, got, newStage(t, dappledPlain(), bare, size).picture(views), 1)
	requireClose(t, s.picture(views), before, 1)
	if counted := s.statistics().Frames; counted != frames+1 {
		t.Errorf("%d frames are counted, want %d", counted, frames+1)
	}
}

func TestAPanoramaHasOneExposureAllRound(t *testing.T) {
	const width = 128
	head := visibility.Facing(mgl32.Vec3{}, 1, 0.5)
	metered := everyPixel()
	metered.Exposure.Fixed = false
	// The meter would give each face of this sky an exposure of its own.
	s := newStage(t, under(skyOf(compass), nil), metered, image.Pt(32, 32))
	s.after(metered.FramesToSettle(), viewsOf(headsettest.Load(t, "quest3"), head))
	ev := s.statistics().Exposure
	around := capture.NewPanorama(head, width)
	faces, err := s.Photograph(t.Context(), around.FaceSize(), false, around.Faces[:]...)
	must(t, err)
	whole, sphere := around.Join(faces), sky.Panorama{Width: width, Height: width / 2}

	fixed := everyPixel()
	fixed.Exposure.EV = ev
	probe := newStage(t, under(skyOf(compass), nil), fixed, image.Pt(9, 9))
	eye := visibility.Eye{Pose: origin, FOV: visibility.FOV{Left: -0.1, Right: 0.1, Up: 0.1, Down: -0.1}}
	for y := 1; y < sphere.Height; y += 15 {
		for x := 0; x < width; x += 8 { // which has every seam
			view := eye.View(visibility.LookAt(mgl32.Vec3{}, mgl32.QuatRotate(1, visibility.Up).Rotate(sphere.Direction(x, y))))
			got, want := whole.NRGBAAt(x, y), probe.picture([]visibility.View{view, view})[0].NRGBAAt(4, 4)
			if off := (mgl32.Vec3{float32(got.R) - float32(want.R), float32(got.G) - float32(want.G), float32(got.B) - float32(want.B)}); off.Len() > 4 {
				t.Fatalf("%d,%d is %v, want %v; see %s", x, y, got, want, keep(t, []*image.NRGBA{whole}))
			}
		}
	}
}
