package passes

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// nowhere is the transform of a map that holds no point.
var nowhere = mgl32.Mat4{12: 4, 15: 1}

// shadowJob decides when a cascade is drawn. A large one would make a frame late,
// so it is drawn aside, a slice of the casters each frame, while the old map stays in use.
type shadowJob struct {
	cached bool
	// finest says that it is the nearest of those that follow the head.
	finest bool
	shadowPlan
	// next takes the plan's place once that has been drawn.
	next    shadowPlan
	outdone bool

	slicing
	// shown and texel are those of the map in use.
	shown mgl32.Mat4
	texel float32
}

// shadowPlan is what a cascade is for one sun and one state of the scene.
type shadowPlan struct {
	cascade visibility.Cascade
	// spread is how many frames it takes to draw, or zero if this sun has no use for it.
	spread uint32
	// urgent says that the plan is to be in use in the coming frame.
	urgent bool
}

// slicing is how far a drawing has come that takes several frames.
type slicing struct{ slice, slices uint32 }

func (s *slicing) drawing() bool  { return s.slice < s.slices }
func (s *slicing) starts() bool   { return s.drawing() && s.slice == 0 }
func (s *slicing) finishes() bool { return s.slice+1 == s.slices }

// repeat goes on to the next slice, or begins again with so many.
func (s *slicing) repeat(slices uint32) {
	if s.slice++; !s.drawing() {
		*s = slicing{0, slices}
	}
}

func (j *shadowJob) used() bool { return j.spread > 0 }

func (j *shadowJob) replan(plan shadowPlan) { j.next, j.outdone = plan, true }

func (j *shadowJob) advance(head mgl32.Vec3) {
	j.slice = min(j.slice+1, j.slices)
	// Otherwise a drawing is finished first, so that a scene which keeps changing still gets new maps.
	if j.outdone && (j.next.urgent || !j.drawing()) {
		j.shadowPlan, j.outdone, j.slice = j.next, false, j.slices
	}
	if !j.used() {
		j.shown = nowhere
		return
	}
	if !j.drawing() && (j.cascade.Follow(head) || !j.cached) {
		j.slice, j.slices = 0, j.spread
		// After a jump, the finest map cannot wait: the shadows nearby would be seen to sharpen.
		left := j.shown.Mul4x1(head.Vec4(1)).Vec2().Len() > 0.5
		if j.urgent || !j.cached || left && j.finest {
			j.slices, j.urgent = 1, false
		}
	}
	if j.finishes() {
		j.shown, j.texel = j.cascade.WorldToClip(), j.cascade.Texel()
	}
}
