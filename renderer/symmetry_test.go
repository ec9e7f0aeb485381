package renderer

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/scenes"
	"vrrender/scenes/atrium"
	"vrrender/visibility"
)

// strolling is a head that walks and turns from a scene's start, at a number of frames from it.
func strolling(scene *scenes.Scene, frames int) visibility.Pose {
	n := float32(frames)
	return visibility.LookAt(scene.Start.Position, scene.Start.LookAt).Mul(visibility.Facing(mgl32.Vec3{0.006 * n, 0, -0.012 * n}, 0.011*n, 0.003*n))
}

func TestExchangingTheEyesExchangesThePictures(t *testing.T) {
	scene, size := atrium.New(), image.Pt(131, 140)
	usual, exchanged := newStage(t, scene, Defaults(), size), newStage(t, scene, Defaults(), size)
	for _, name := range []string{"quest3", "canted"} {
		for frame := range 5 {
			views := viewsOf(headsettest.Load(t, name), strolling(scene, 3*frame))
			want := usual.picture(views)
			slices.Reverse(views)
			slices.Reverse(want)
			requireSame(t, exchanged.picture(views), want, everywhere)
		}
	}
}
