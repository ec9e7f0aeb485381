package gpuscene

import (
	"cmp"

	"vrrender/internal/gpu"
)

// listBuffers are the buffers of one scope whose sizes follow the scene's lists.
type listBuffers struct {
	scope   *gpu.Scope
	buffers map[*gpu.Buffer]func() *gpu.Buffer
}

// ListBuffer creates a buffer that is made again, with no content, when the levels of detail lengthen the lists.
func (s *Scene) ListBuffer(scope *gpu.Scope, name string, usage gpu.BufferUsage, bytes func() int) *gpu.Buffer {
	own, known := s.listBuffers[scope]
	if !known {
		own = listBuffers{scope.Device.NewScope(), map[*gpu.Buffer]func() *gpu.Buffer{}}
		s.listBuffers[scope] = own
		scope.Defer(func() {
			own.scope.Release()
			delete(s.listBuffers, scope)
		})
	}
	create := func() *gpu.Buffer { return own.scope.Buffer(name, bytes(), usage|gpu.StorageBuffer, gpu.OnDevice) }
	buffer := create()
	own.buffers[buffer] = create
	scope.Require(own.scope)
	return buffer
}

func (s *Scene) remakeListBuffers() (err error) {
	for _, own := range s.listBuffers {
		own.scope.Release()
		for buffer, create := range own.buffers {
			*buffer = *create()
		}
		err = cmp.Or(err, own.scope.Err())
	}
	return err
}
