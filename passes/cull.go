package passes

import (
	"vrrender/internal/gpu"
	"vrrender/internal/gpuscene"
	"vrrender/shaders"
)

// Culling says what is left undrawn.
type Culling int

// The kinds of culling.
const (
	CullNothing Culling = shaders.CullNothing
	// CullFrustum leaves out what neither eye's frustum touches.
	CullFrustum Culling = shaders.CullFrustum
	// CullOcclusion also leaves out what is hidden from both eyes.
	CullOcclusion Culling = shaders.CullOcclusion
)

func (c Culling) String() string {
	return [...]string{CullNothing: "off", CullFrustum: "frustum", CullOcclusion: "occlusion"}[c]
}

// Visible is what the views may see beyond the occluders.
type Visible struct {
	occluders Occluders
	late      gpuscene.DrawList
	forget    []gpu.Pass
}

// Cull tests the whole scene against the occluders' depth. It lists what must
// still be drawn, and keeps all that is seen to be the next frame's occluders.
//
// Every kind of culling finds what is seen, and so draws that in the same order.
// The picture is then the same for each, even where two surfaces tie in depth.
func (v *ViewSet) Cull(occluders Occluders, culling Culling) Visible {
	f := v.frame
	late := f.scene.NewDrawList(f.scope, "late draws")
	if f.scene.Chunks == 0 {
		return Visible{occluders: occluders, late: late}
	}
	next := f.scene.NewDrawList(f.scope, "draws seen in odd frames")
	f.eachFrame(func(*Parameters) { occluders.drawn.Swap(next) })
	bytes := gpu.SizeOf[uint32](f.scene.Chunks * shaders.ChunkSize)
	visibility := f.storage("visibility", bytes)
	v.testVisibility(culling, v.depthPyramid(occluders.gBuffer.Depth), visibility)
	v.sortDraws(visibility, late, next)
	return Visible{occluders, late, []gpu.Pass{occluders.drawn.Empty("forget"), gpu.Zeroing("forget", visibility, bytes)}}
}

// cullFrustum fills a list with what the views' frusta touch, in some frames.
func (v *ViewSet) cullFrustum(name string, when func() bool, list gpuscene.DrawList) {
	v.add(list.Empty(name).Only(when))
	v.add(gpu.Pass{
		Name:   name,
		When:   when,
		Reads:  v.frame.scene.CullingBindings(),
		Writes: gpu.Bindings{"draws": list.Draws, "counts": list.Counts},
		Steps:  inRows("cull_frustum.comp", nil, v.frame.scene.Chunks),
	})
}

func (v *ViewSet) depthPyramid(depth *gpu.Image) *gpu.Buffer {
	cells := tiles(v.capacity.Layer, 4)
	pyramid := v.frame.storage("depth pyramid", gpu.SizeOf[float32](v.count*shaders.PyramidLevels*cells.X*cells.Y))
	for level := range shaders.PyramidLevels {
		v.add(gpu.Pass{
			Name:   "cull",
			Reads:  gpu.Bindings{"depth": depth},
			Writes: gpu.Bindings{"pyramid": pyramid},
			Steps:  v.overPixels("pyramid.comp", gpu.Constants{"LEVEL": level}, 4<<(2*level)),
		})
	}
	return pyramid
}

func (v *ViewSet) testVisibility(culling Culling, pyramid, visibility *gpu.Buffer) {
	const mostWorkgroups = 8192 // which then take several cluster instances each
	scene := v.frame.scene
	candidates := scene.Chunks * shaders.ChunkSize
	queue := v.frame.storage("cluster instances whose boxes are seen", gpu.SizeOf[uint32](1+candidates))
	reads := scene.CullingBindings().With(gpu.Bindings{"pyramid": pyramid})
	v.add(gpu.Zeroing("cull", queue, gpu.SizeOf[uint32](1)))
	v.add(gpu.Pass{
		Name:   "cull",
		Reads:  reads,
		Writes: gpu.Bindings{"visibility": visibility, "queue": queue},
		Steps:  inRows("cull_boxes.comp", gpu.Constants{"CULLING": int(culling)}, scene.Chunks),
	})
	v.add(gpu.Pass{
		Name:   "cull",
		Reads:  reads.With(gpu.Bindings{"queue": queue}),
		Writes: gpu.Bindings{"visibility": visibility},
		Steps:  compute("cull_triangles.comp", nil, func(c *gpu.Commands) { c.Dispatch(min(candidates, mostWorkgroups), 1, v.count) }),
	})
}

func (v *ViewSet) sortDraws(visibility *gpu.Buffer, late, next gpuscene.DrawList) {
	chunks := v.frame.scene.Chunks
	tallies := gpu.Bindings{"tallies": v.frame.storage("sorting tallies", gpu.SizeOf[uint32](shaders.SortRows*(chunks+1)))}
	reads := v.frame.scene.CullingBindings().With(gpu.Bindings{"visibility": visibility})
	v.add(gpu.Pass{Name: "cull", Reads: reads, Writes: tallies, Steps: inRows("sort_count.comp", nil, chunks)})
	v.add(gpu.Pass{Name: "cull", Writes: tallies, Steps: inRows("sort_sum.comp", nil, shaders.SortRows)})
	v.add(gpu.Pass{
		Name:   "cull",
		Reads:  reads.With(tallies),
		Writes: gpu.Bindings{"lateDraws": late.Draws, "lateCounts": late.Counts, "nextDraws": next.Draws, "nextCounts": next.Counts},
		Steps:  inRows("sort_place.comp", nil, chunks),
	})
}
