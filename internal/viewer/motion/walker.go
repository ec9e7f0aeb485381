package motion

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/scenes/raycast"
	"vrrender/visibility"
)

// Walker gives a window's camera the floors and walls that a wearer has.
type Walker struct {
	ground ground
	// left is where the last step ended.
	left mgl32.Vec3
}

// Step returns where a level stride takes the eyes.
func (w *Walker) Step(index *raycast.Index, eyes, stride mgl32.Vec3, elapsed time.Duration) mgl32.Vec3 {
	if w.ground.index != index || eyes != w.left {
		w.ground = ground{index: index, adrift: true}
	}
	if stride != (mgl32.Vec3{}) || w.ground.gap != 0 {
		r := newRoom()
		r.origin, r.head.Position = eyes.Sub(visibility.Up.Mul(scenes.EyeHeight)), visibility.Up.Mul(scenes.EyeHeight)
		// A slow frame's stride is taken in steps, or it would miss the stairs.
		const mostSteps = 16
		steps := min(int(stride.Len()/girth)+1, mostSteps)
		for n := 0; n < steps && stride != (mgl32.Vec3{}); n++ {
			w.ground.walk(&r, stride.Mul(1/float32(steps)))
		}
		w.ground.settle(&r, float32(elapsed.Seconds()))
		eyes = r.eyes()
	}
	w.left = eyes
	return eyes
}
