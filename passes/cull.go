package passes

import (
	"vrrender/internal/gpu"
	"vrrender/internal/gpuscene"
)

// Culling says what is left undrawn.
type Culling int

// The kinds of culling, as in cull_boxes.comp.
const (
	CullNothing Culling = iota
	// CullFrustum leaves out what neither eye's frustum touches.
	CullFrustum
	// CullOcclusion also leaves out what is hidden from both eyes.
	CullOcclusion
)

func (c Culling) String() string { return [...]string{"off", "frustum", "occlusion"}[c] }

// As in pyramid.glsl and sorting.glsl.
const (
	pyramidLevels = 5
	sortRows      = 64
)

// Cull tests the whole scene against the depth that Early left. It lists in Late
// what must still be drawn, and keeps all that is seen for the next frame's Early.
//
// Every kind of culling finds what is seen, and so draws that in the same order.
// The picture is then the same for each, even where two surfaces tie in depth.
func (f *Frame) Cull(kind Culling) {
	chunks := f.scene.Chunks()
	if chunks == 0 {
		return
	}
	next := f.scene.NewDrawList(f.scope, "draws seen in odd frames")
	f.eachFrame(func(*Moment) error {
		f.Early.Swap(next)
		return nil
	})
	verdictBytes := gpu.SizeOf[uint32](chunks * gpuscene.ChunkSize)
	verdicts := f.storage("culling verdicts", verdictBytes)
	f.Forget = []gpu.Pass{f.Early.Empty("forget"), gpu.Zeroing("forget", verdicts, verdictBytes)}
	f.judge(kind, f.depthPyramid(), verdicts)
	f.sortDraws(verdicts, next)
}

func (f *Frame) depthPyramid() *gpu.Buffer {
	cells := tiles(f.capacity, 4)
	pyramid := f.storage("depth pyramid", gpu.SizeOf[float32](f.views*pyramidLevels*cells.X*cells.Y))
	for level := range pyramidLevels {
		f.add(gpu.Pass{
			Name:   "cull",
			Reads:  gpu.Bindings{"depth": f.GBuffer.Depth},
			Writes: gpu.Bindings{"pyramid": pyramid},
			Steps:  f.overEyes("pyramid.comp", gpu.Constants{"LEVEL": level}, 4<<(2*level)),
		})
	}
	return pyramid
}

func (f *Frame) judge(kind Culling, pyramid, verdicts *gpu.Buffer) {
	const mostWorkgroups = 8192 // which then take several parts each
	parts := f.scene.Chunks() * gpuscene.ChunkSize
	queue := f.storage("parts whose boxes are seen", gpu.SizeOf[uint32](1+parts))
	reads := f.scene.CullingBindings().With(gpu.Bindings{"pyramid": pyramid})
	constants := gpu.Constants{"EYES": f.views, "CULLING": int(kind)}
	f.add(gpu.Zeroing("cull", queue, gpu.SizeOf[uint32](1)))
	f.add(gpu.Pass{
		Name:   "cull",
		Reads:  reads,
		Writes: gpu.Bindings{"verdicts": verdicts, "queue": queue},
		Steps:  f.overChunks("cull_boxes.comp", constants),
	})
	f.add(gpu.Pass{
		Name:   "cull",
		Reads:  reads.With(gpu.Bindings{"queue": queue}),
		Writes: gpu.Bindings{"verdicts": verdicts},
		Steps:  compute("cull_triangles.comp", constants, func(c *gpu.Commands) { c.Dispatch(min(parts, mostWorkgroups), 1, f.views) }),
	})
}

func (f *Frame) sortDraws(verdicts *gpu.Buffer, next gpuscene.DrawList) {
	chunks := f.scene.Chunks()
	tallies := gpu.Bindings{"tallies": f.storage("sorting tallies", gpu.SizeOf[uint32](sortRows*(chunks+1)))}
	reads := f.scene.CullingBindings().With(gpu.Bindings{"verdicts": verdicts})
	f.add(gpu.Pass{Name: "cull", Reads: reads, Writes: tallies, Steps: f.overChunks("sort_count.comp", nil)})
	f.add(gpu.Pass{
		Name:   "cull",
		Writes: tallies,
		Steps:  compute("sort_sum.comp", gpu.Constants{"CHUNKS": chunks}, func(c *gpu.Commands) { c.Dispatch(sortRows, 1, 1) }),
	})
	f.add(gpu.Pass{
		Name:   "cull",
		Reads:  reads.With(tallies),
		Writes: gpu.Bindings{"lateDraws": f.Late.Draws, "lateCounts": f.Late.Counts, "nextDraws": next.Draws, "nextCounts": next.Counts},
		Steps:  f.overChunks("sort_place.comp", nil),
	})
}

// overChunks runs a compute shader with a thread for each part of the scene.
func (f *Frame) overChunks(shader string, constants gpu.Constants) []gpu.Step {
	return inRows(shader, joined(constants, gpu.Constants{"CHUNKS": f.scene.Chunks()}), f.scene.Chunks())
}
