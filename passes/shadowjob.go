package passes

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// shadowJob decides when a cascade is drawn. A large one would make a frame late,
// so it is drawn aside, a slice of the casters each frame, while the old map stays in use.
type shadowJob struct {
	cascade visibility.Cascade
	layer   int
	cached  bool
	spread  uint32

	slice, slices uint32
	shown         mgl32.Mat4
}

func (j *shadowJob) drawing() bool  { return j.slice < j.slices }
func (j *shadowJob) starts() bool   { return j.drawing() && j.slice == 0 }
func (j *shadowJob) finishes() bool { return j.slice+1 == j.slices }

func (j *shadowJob) advance(head mgl32.Vec3, first bool) {
	j.slice = min(j.slice+1, j.slices)
	if !j.drawing() && (j.cascade.Follow(head) || !j.cached) {
		j.slice, j.slices = 0, j.spread
		// After a jump, the finest map cannot wait: the shadows nearby would be seen to sharpen.
		left := j.shown.Mul4x1(head.Vec4(1)).Vec2().Len() > 0.5
		if first || !j.cached || left && j.layer == 0 {
			j.slices = 1
		}
	}
	if j.finishes() {
		j.shown = j.cascade.WorldToClip()
	}
}
