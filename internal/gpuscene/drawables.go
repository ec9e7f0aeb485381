package gpuscene

import (
	"cmp"
	"context"

	"vrrender/internal/diagnose/bug"
	"vrrender/internal/gpu"
	"vrrender/scenes/prepare"
)

// drawables are the buffers that the levels of detail replace.
type drawables struct {
	scope   *gpu.Scope
	lists   prepare.Lists
	buffers map[string]*gpu.Buffer
}

func uploadDrawables(device *gpu.Device, d *prepare.Drawables) (drawables, []gpu.Upload) {
	u := &uploader{scope: device.NewScope()}
	buffers := map[string]*gpu.Buffer{
		"indices": tableWithRoom(u, "indices", d.Indices, d.SpareIndices, gpu.IndexBuffer), "clusters": table(u, "clusters", d.Clusters, 0),
		"groups": table(u, "groups of clusters", d.Groups, 0), "choices": table(u, "choices of clusters", d.Choices, 0),
		"bundles": table(u, "bundles", d.Bundles, 0), "parts": table(u, "parts", d.Parts, 0), "partChunks": table(u, "chunks of parts", d.PartChunks, 0),
	}
	return drawables{u.scope, d.Lists, buffers}, u.uploads
}

// PartBindings are what parts.glsl reads, and the triangles themselves.
func (s *Scene) PartBindings() gpu.Bindings {
	all := s.CullingBindings()
	for name, buffer := range s.drawables.buffers {
		all[name] = buffer
	}
	return all
}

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
func (s *Scene) TakeDetail() (err error) {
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
	for _, room := range s.rooms {
		room.scope.Release()
		for buffer, create := range room.buffers {
			*buffer = *create()
		}
		err = cmp.Or(err, room.scope.Err())
	}
	return err
}

// room is the buffers of one scope whose sizes follow the scene's lists.
type room struct {
	scope   *gpu.Scope
	buffers map[*gpu.Buffer]func() *gpu.Buffer
}

// ListBuffer creates a buffer that is made again, with no content, when the levels of detail lengthen the lists.
func (s *Scene) ListBuffer(scope *gpu.Scope, name string, usage gpu.BufferUsage, bytes func() int) *gpu.Buffer {
	r, known := s.rooms[scope]
	if !known {
		r = room{scope.Device.NewScope(), map[*gpu.Buffer]func() *gpu.Buffer{}}
		s.rooms[scope] = r
		scope.Defer(func() {
			r.scope.Release()
			delete(s.rooms, scope)
		})
	}
	create := func() *gpu.Buffer { return r.scope.Buffer(name, bytes(), usage|gpu.StorageBuffer, gpu.OnDevice) }
	buffer := create()
	r.buffers[buffer] = create
	scope.Require(r.scope)
	return buffer
}
