package gpuscene

import (
	"maps"

	"vrrender/internal/gpu"
	"vrrender/internal/vk"
	"vrrender/visibility"
)

// DrawList holds indirect draws for the instances that survived culling.
type DrawList struct {
	// Drawn is the number of those instances.
	Drawn int

	scene  *Scene
	stream *gpu.Stream[vk.DrawIndexedIndirectCommand]
	draws  []vk.DrawIndexedIndirectCommand
	// ends has, for each batch, the end of its draws.
	ends []int
}

// NewDrawList returns an empty list with room for the whole scene.
func (s *Scene) NewDrawList(scope *gpu.Scope, name string) *DrawList {
	return &DrawList{
		scene:  s,
		stream: gpu.NewStream[vk.DrawIndexedIndirectCommand](scope, name, s.InstanceCount(), vk.BufferUsageIndirectBufferBit),
		draws:  make([]vk.DrawIndexedIndirectCommand, 0, s.InstanceCount()),
		ends:   make([]int, len(s.instances.batches)),
	}
}

// Fill lists the instances whose boxes pass a test. Their order never changes,
// so neither does the winner where two surfaces meet at one depth.
func (l *DrawList) Fill(visible func(visibility.Box) bool) {
	objects := l.scene.instances.objects
	l.draws, l.Drawn = l.draws[:0], 0
	for b, batch := range l.scene.instances.batches {
		var last *object // in the last draw, if the next instance could join it
		for n := batch.first; n < batch.end; n++ {
			o := &objects[n]
			if !visible(o.bounds) {
				last = nil
				continue
			}
			if last == nil || last.mesh != o.mesh || last.material != o.material {
				l.draws = append(l.draws, vk.DrawIndexedIndirectCommand{
					IndexCount: uint32(o.mesh.indexCount), FirstIndex: uint32(o.mesh.firstIndex),
					VertexOffset: int32(o.mesh.firstVertex), FirstInstance: uint32(n),
				})
			}
			l.draws[len(l.draws)-1].InstanceCount++
			l.Drawn++
			last = o
		}
		l.ends[b] = len(l.draws)
	}
	copy(l.stream.Write(len(l.draws)), l.draws)
}

// Draw completes a pass with the steps that draw the list. For each kind of
// instance, choose gives the pipeline's own settings, or false to leave that kind out.
func (l *DrawList) Draw(pass gpu.Pass, choose func(Kind) (gpu.Pipeline, bool)) gpu.Pass {
	m := &l.scene.meshes
	pass.Reads = pass.Reads.With(l.scene.Bindings())
	pass.Textures = l.scene.Textures
	pass.Uses = append(pass.Uses, gpu.Use{Resource: l.stream.Buffer, Access: gpu.DrawArguments})
	for _, buffer := range []*gpu.Buffer{m.positions, m.attributes, m.extras, m.indices} {
		pass.Uses = append(pass.Uses, gpu.Use{Resource: buffer, Access: gpu.VertexInput})
	}
	pass.Steps = []gpu.Step{{Record: func(c *gpu.Commands) {
		c.BindVertices(m.positions, m.attributes, m.extras)
		c.BindIndices(m.indices)
	}}}
	for b, batch := range l.scene.instances.batches {
		pipeline, wanted := choose(batch.kind)
		if !wanted {
			continue
		}
		constants := gpu.Constants{"HAS_EXTRAS": gpu.Flag(m.hasExtras)}
		maps.Copy(constants, pipeline.Constants)
		pipeline.Vertex, pipeline.Vertices, pipeline.Constants = "mesh.vert", m.layouts(), constants
		pipeline.CullBack, pipeline.Clockwise = !batch.kind.doubleSided, batch.kind.mirrored
		pass.Steps = append(pass.Steps, gpu.Step{Pipeline: pipeline, Record: func(c *gpu.Commands) { l.drawBatch(c, b) }})
	}
	return pass
}

func (l *DrawList) drawBatch(c *gpu.Commands, batch int) {
	first := 0
	if batch > 0 {
		first = l.ends[batch-1]
	}
	c.DrawIndirect(l.stream.Buffer, first, l.ends[batch]-first)
}
