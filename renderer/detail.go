package renderer

import (
	"cmp"
	"context"
)

func (r *Renderer) awaitsDetail() bool { return r.settings.LOD && r.scene.DetailIsDue() }

// followWithDetail comes before each frame. The first is drawn without levels of detail. Where somebody
// watches, they come when they are ready, and elsewhere in the second, so that a run gives the same pixels each time.
func (r *Renderer) followWithDetail() error {
	if !r.awaitsDetail() || r.parameters.Views == nil {
		return nil
	}
	if r.period == 0 {
		return r.waitForDetail(context.Background())
	}
	select {
	case <-r.scene.BeginDetail():
		return r.takeDetail()
	default:
		return nil
	}
}

func (r *Renderer) waitForDetail(ctx context.Context) error {
	if !r.awaitsDetail() {
		return nil
	}
	select {
	case <-r.scene.BeginDetail():
		return r.takeDetail()
	case <-ctx.Done():
		return nil
	}
}

func (r *Renderer) takeDetail() error {
	if r.sequence != nil {
		r.sequence.Invalidate()
	}
	r.drawn = false // the lists of the last frame go
	return cmp.Or(r.Finish(), r.scene.TakeDetail())
}
