package passes

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

func TestAMovedCascadeIsDrawnOverSeveralFrames(t *testing.T) {
	bounds := visibility.Box{Min: mgl32.Vec3{-500, 0, -500}, Max: mgl32.Vec3{500, 30, 500}}
	job := shadowJob{cascade: visibility.Cascades(bounds, visibility.Up)[0], cached: true, spread: 5}
	// frames counts those that draw, and notes in which of them the new map goes into use.
	frames := func(x float32, first bool) (drawing, shownAt int) {
		for n := 1; n <= 10; n++ {
			before := job.shown
			if job.advance(mgl32.Vec3{x, 1.7, 0}, first && n == 1); job.drawing() {
				drawing++
			}
			if job.shown != before {
				shownAt = n
			}
		}
		return drawing, shownAt
	}
	for n, c := range []struct {
		name string
		x    float32
		want int
	}{{"the first frame", 0, 1}, {"a step", 1, 0}, {"a walk", 4.5, 5}, {"a jump", 60, 1}} {
		if drawing, shownAt := frames(c.x, n == 0); drawing != c.want || shownAt != c.want {
			t.Errorf("%s draws in %d frames and shows in frame %d, want %d", c.name, drawing, shownAt, c.want)
		}
	}
}
