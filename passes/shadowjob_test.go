package passes

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

func TestAMovedCascadeIsDrawnOverSeveralFrames(t *testing.T) {
	bounds := visibility.Box{Min: mgl32.Vec3{-500, 0, -500}, Max: mgl32.Vec3{500, 30, 500}}
	job := shadowJob{cached: true, finest: true}
	plan := shadowPlan{cascade: visibility.AppendCascades(nil, visibility.Sunlit{All: bounds, Casters: bounds}, visibility.Up)[0], spread: 5}
	// frames counts those that draw, and notes in which of them the new map goes into use.
	frames := func(x float32) (drawing, shownAt int) {
		for n := 1; n <= 10; n++ {
			before := job.shown
			if job.advance(mgl32.Vec3{x, 1.7, 0}); job.drawing() {
				drawing++
			}
			if job.shown != before {
				shownAt = n
			}
		}
		return drawing, shownAt
	}
	plan.urgent = true
	job.replan(plan)
	for _, c := range []struct {
		name string
		x    float32
		want int
	}{{"the first frame", 0, 1}, {"a step", 1, 0}, {"a walk", 4.5, 5}, {"a jump", 60, 1}} {
		if drawing, shownAt := frames(c.x); drawing != c.want || shownAt != c.want {
			t.Errorf("%s draws in %d frames and shows in frame %d, want %d", c.name, drawing, shownAt, c.want)
		}
	}
}

func TestASunThatKeepsMovingStillGetsNewMaps(t *testing.T) {
	bounds := visibility.Box{Min: mgl32.Vec3{-10, 0, -10}, Max: mgl32.Vec3{10, 3, 10}}
	job, changes := shadowJob{cached: true}, 0
	for frame := range 20 {
		job.replan(shadowPlan{cascade: visibility.AppendCascades(nil, visibility.Sunlit{All: bounds, Casters: bounds}, mgl32.Vec3{float32(frame), 20, 1}.Normalize())[0], spread: 5})
		before := job.shown
		if job.advance(mgl32.Vec3{}); job.shown != before {
			changes++
		}
	}
	if changes != 4 {
		t.Errorf("%d maps of five frames each were finished in 20", changes)
	}
}
