package passes

import "vrrender/internal/gpu"

// hostMesh is unindexed triangles that the CPU makes, and seldom replaces.
type hostMesh[Vertex any] struct {
	name string
	// format is that of a vertex's one attribute.
	format gpu.Format
	scope  *gpu.Scope
	buffer *gpu.Buffer // on the host, and never rewritten, so it needs no barrier
	count  int
}

// newHostMesh returns an empty one, which lasts as long as the frame's passes.
func newHostMesh[Vertex any](f *Frame, name string, format gpu.Format) *hostMesh[Vertex] {
	m := &hostMesh[Vertex]{name: name, format: format, scope: f.scope.Device.NewScope()}
	f.scope.Defer(func() { m.scope.Release() })
	return m
}

// replace leaves the old buffer to the frames in flight.
func (m *hostMesh[Vertex]) replace(vertices []Vertex, sequence *gpu.Sequence) error {
	sequence.Retire(m.scope)
	m.scope, m.buffer, m.count = m.scope.Device.NewScope(), nil, len(vertices)
	if m.count > 0 {
		m.buffer = m.scope.Buffer(m.name, gpu.SizeOf[Vertex](m.count), gpu.VertexBuffer, gpu.OnHost)
		copy(gpu.As[Vertex](m.buffer.Bytes), vertices)
	}
	return m.scope.Err()
}

func (m *hostMesh[Vertex]) steps(pipeline gpu.Pipeline, draw func(c *gpu.Commands, vertices int)) []gpu.Step {
	pipeline.Vertices = []gpu.VertexLayout{{Stride: gpu.SizeOf[Vertex](1), Attributes: []gpu.Attribute{{Format: m.format}}}}
	return []gpu.Step{{Pipeline: pipeline, Record: func(c *gpu.Commands) {
		if m.count > 0 {
			c.BindVertices(m.buffer)
			draw(c, m.count)
		}
	}}}
}
