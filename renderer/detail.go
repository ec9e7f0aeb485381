package renderer

import (
	"cmp"
	"context"
)

func (r *Renderer) awaitsDetail() bool { return r.settings.LOD && r.scene.DetailIsDue() }

// detailFrame is how many frames go without levels of detail where nobody watches. A shorter
// run never waits for them, and a longer one gives the same pixels each time.
const detailFrame = 16

func (r *Renderer) detailIsOverdue() bool {
	return r.awaitsDetail() && r.period == 0 && r.rendered >= detailFrame
}

// AwaitFrame does the next frame's waiting for levels of detail, unless ctx ends first. The last frame stays as it is.
func (r *Renderer) AwaitFrame(ctx context.Context) {
	if r.detailIsOverdue() {
		r.detailIsMade(ctx)
	}
}

// detailIsMade waits until it is, or ctx ends.
func (r *Renderer) detailIsMade(ctx context.Context) bool {
	select {
	case <-r.scene.BeginDetail():
		return true
	case <-ctx.Done():
		return false
	}
}

// followWithDetail comes before each frame. The levels are begun after the first, and where somebody watches they come when they are ready.
func (r *Renderer) followWithDetail() error {
	if !r.awaitsDetail() || r.rendered == 0 {
		return nil
	}
	if r.detailIsOverdue() {
		return r.waitForDetail(context.Background())
	}
	select {
	case <-r.scene.BeginDetail():
		if r.period > 0 {
			return r.takeDetail()
		}
	default:
	}
	return nil
}

func (r *Renderer) waitForDetail(ctx context.Context) error {
	if r.awaitsDetail() && r.detailIsMade(ctx) {
		return r.takeDetail()
	}
	return nil
}

func (r *Renderer) takeDetail() error {
	if r.sequence != nil {
		r.sequence.Invalidate()
	}
	r.drawn = false // the lists of the last frame go
	return cmp.Or(r.Finish(), r.scene.TakeDetail())
}
