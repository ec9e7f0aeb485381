package gpuscene

import (
	"context"

	"vrrender/internal/diagnose/bug"
	"vrrender/internal/gpu"
	"vrrender/scenes/prepare"
)

// detail is the work on the levels of detail, which goes on beside the frames.
type detail struct {
	// work is nil once they are in use, or if there are to be none. done is nil until it has begun.
	work func(context.Context) (*prepare.Drawables, error)
	done chan struct{}
	stop func()
	made drawables
	err  error
}

// DetailIsDue reports whether there are levels of detail yet to be taken up.
func (s *Scene) DetailIsDue() bool { return s.detail.work != nil }

// BeginDetail starts to make and upload them, unless it has, and returns a channel that is closed when they are ready.
func (s *Scene) BeginDetail() <-chan struct{} {
	if d := &s.detail; d.done == nil {
		var ctx context.Context
		ctx, d.stop = context.WithCancel(context.Background())
		d.done = make(chan struct{})
		go func() {
			defer close(d.done)
			d.err = bug.Catch(func() error { return d.make(ctx, s.scope.Device) })
		}()
	}
	return s.detail.done
}

func (d *detail) make(ctx context.Context, device *gpu.Device) error {
	tables, err := d.work(ctx)
	if err != nil {
		return err
	}
	var uploads []gpu.Upload
	d.made, uploads = uploadDrawables(device, tables)
	d.made.scope.Upload(ctx, uploads...)
	return d.made.scope.Err()
}

func (d *detail) release() {
	if d.done != nil {
		d.stop()
		<-d.done
	}
	if d.made.scope != nil {
		d.made.scope.Release()
	}
	*d = detail{}
}

// TakeDetail puts the levels, which must be ready, in the place of the full meshes alone. It waits for the GPU,
// and the passes must then record their commands again. If there was no room for them, the scene goes without and says so.
func (s *Scene) TakeDetail() error {
	defer s.detail.release()
	if s.detail.err != nil {
		s.Shortfall = "the scene has no levels of detail: " + s.detail.err.Error()
		return nil
	}
	made := &s.detail.made
	for name, buffer := range made.buffers {
		*s.drawables.buffers[name] = *buffer
	}
	s.Lists, s.drawables.scope, made.scope = made.lists, made.scope, s.drawables.scope
	return s.remakeListBuffers()
}
