package passes

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/gpu"
	"vrrender/internal/gpuscene"
	"vrrender/shaders"
	"vrrender/visibility"
)

// Culling says what is left undrawn.
type Culling int

// The kinds of culling.
const (
	CullNothing Culling = shaders.CullNothing
	// CullFrustum leaves out what neither eye's frustum touches.
	CullFrustum Culling = shaders.CullFrustum
	// CullOcclusion also leaves out what is hidden from both eyes, by two-phase occlusion culling, and draws the rest from front to back.
	CullOcclusion Culling = shaders.CullOcclusion
)

func (c Culling) String() string {
	return [...]string{CullNothing: "off", CullFrustum: "frustum", CullOcclusion: "occlusion"}[c]
}

// EarlyDraws are what is drawn before any depth is known.
type EarlyDraws struct {
	list gpuscene.DrawList
	// memory is what occlusion culling keeps from frame to frame. Any other kind lists all that is to be drawn.
	memory gpu.Bindings
	forget []gpu.Pass
}

// Visible is what the views may see beyond the occluders.
type Visible struct {
	occluders Occluders
	late      []gpuscene.DrawList
}

// EarlyDraws lists what was seen last frame, if culling is by occlusion, and else all that it leaves.
func (v *ViewSet) EarlyDraws(culling Culling) EarlyDraws {
	f, scene := v.frame, v.frame.scene
	list := scene.NewDrawList(f.scope, "early draws", v.regions())
	if scene.Chunks == 0 {
		return EarlyDraws{list: list}
	}
	if culling != CullOcclusion {
		v.cullFrustum("cull", nil, int(culling), f.newKept(), list)
		return EarlyDraws{list: list}
	}
	kept, chunks := f.newKept(), f.perItem("chunks of candidates", gpu.SizeOf[shaders.Chunk], func() int { return 1 + f.candidateChunks() })
	queue := f.perItem("candidates whose boxes are seen", gpu.SizeOf[uint32], func() int { return 1 + scene.Draws })
	memory := kept.With(gpu.Bindings{
		"queue":           queue,
		"spare":           f.storage("spare indices taken, and triangles listed", gpu.SizeOf[uint32](2)),
		"candidateChunks": chunks,
		"candidates":      f.perItem("candidates", gpu.SizeOf[shaders.Candidate], f.candidates),
		"places":          f.perItem("candidates' places", gpu.SizeOf[[shaders.Regions]uint32], f.candidates),
		"sets":            f.perItem("sets of triangles", gpu.SizeOf[[shaders.Regions]shaders.TriangleSets], func() int { return min(f.candidates(), shaders.CandidatesWithSets) }),
		"visibility":      f.perItem("visibility", gpu.SizeOf[uint32], func() int { return scene.ClusterInstances }),
	})
	forget := []gpu.Pass{list.Empty("cull"), gpu.Zeroing("cull", queue, gpu.SizeOf[uint32](1)), gpu.Zeroing("cull", kept["kept"].(*gpu.Buffer), gpu.WholeBuffer)}
	listsAreNew := f.listsAreNew()
	for _, pass := range forget {
		f.add(pass.Only(listsAreNew))
	}
	v.trim(list, scene.PartBindings().With(memory))
	return EarlyDraws{list, memory, forget}
}

// trim strikes from a list what is now at another level of detail, and the triangles that can give no pixel in either eye. It withholds those that were hidden.
func (v *ViewSet) trim(list gpuscene.DrawList, all gpu.Bindings) {
	f := v.frame
	v.add(gpu.Pass{
		Name:   "cull",
		Reads:  all,
		Writes: only(all, "indices", "spare", "visibility", "sets").With(gpu.Bindings{"draws": list.Draws}),
		Steps:  f.overQueue("trim.comp", gpu.Constants{"SUBPIXEL_BITS": int(f.scope.Device.Limits.SubPixelPrecisionBits)}, v.regions()),
	})
}

// overQueue runs a workgroup for each queued candidate, in each of some layers.
func (f *Frame) overQueue(shader string, constants gpu.Constants, layers int) []gpu.Step {
	const mostWorkgroups = 8192 // which then take several each
	return compute(shader, constants, func(c *gpu.Commands) { c.Dispatch(min(f.scene.Draws, mostWorkgroups), 1, layers) })
}

// listsAreNew returns a test for the first frame, and for the one in which the levels of detail come.
func (f *Frame) listsAreNew() func() bool {
	had, changed := f.scene.DetailIsDue(), false
	f.eachFrame(func(*Parameters) { had, changed = f.scene.DetailIsDue(), had != f.scene.DetailIsDue() })
	return func() bool { return f.begun == 1 || changed }
}

// Cull tests the scene against the occluders' depth: parts, then their clusters' boxes, then those clusters' triangles.
// It lists what must still be drawn, and keeps all that is seen to be the next frame's occluders.
func (v *ViewSet) Cull(occluders Occluders) Visible {
	f, early := v.frame, occluders.early
	if early.memory == nil {
		return Visible{occluders: occluders}
	}
	late, next := f.scene.NewDrawList(f.scope, "late draws", v.regions()), f.scene.NewDrawList(f.scope, "early draws of every other frame", v.regions())
	f.eachFrame(func(*Parameters) { early.list.Swap(next) })
	all := f.scene.PartBindings().With(early.memory).With(gpu.Bindings{"pyramid": v.depthPyramid(occluders.gBuffer.Depth)})
	v.add(gpu.Pass{Name: "cull", Reads: all, Writes: only(all, "kept", "tallies", "visibility"), Steps: f.overParts("cull_parts.comp", gpu.Constants{"SECTION": gpu.Flag(f.scene.IsCut())})})
	v.sum("cull", nil, all, 1)
	all = all.With(gpu.Bindings{"lateDraws": late.Draws, "lateCounts": late.Counts, "nextDraws": next.Draws, "nextCounts": next.Counts})
	listed := only(all, "candidates", "candidateChunks", "queue", "spare", "lateCounts", "nextCounts")
	v.add(gpu.Pass{Name: "cull", Reads: all, Writes: listed, Steps: f.overParts("list_candidates.comp", nil)})
	v.testCandidates(all)
	v.sortDraws(all)
	return Visible{occluders, []gpuscene.DrawList{late}}
}

// cullFrustum fills a list, in the order of the parts, with what the views' frusta touch.
func (v *ViewSet) cullFrustum(name string, when func() bool, culling int, kept gpu.Bindings, list gpuscene.DrawList) {
	f := v.frame
	all := f.scene.PartBindings().With(kept)
	for region := range v.regions() {
		constants := gpu.Constants{"REGION": region}
		v.add(gpu.Pass{Name: name, When: when, Reads: all, Writes: kept, Steps: f.overParts("cull_frustum.comp", constants.With(gpu.Constants{"CULLING": culling, "SECTION": gpu.Flag(f.scene.IsCut() && culling != shaders.CullNothing)}))})
		v.sum(name, when, all, 1)
		v.add(gpu.Pass{Name: name, When: when, Reads: all, Writes: gpu.Bindings{"draws": list.Draws, "counts": list.Counts}, Steps: f.overParts("list_draws.comp", constants)})
	}
}

// sum turns rows of tallies into the sums of those before each. A single row is of the chunks of parts.
func (v *ViewSet) sum(name string, when func() bool, all gpu.Bindings, rows int) {
	v.add(gpu.Pass{
		Name: name, When: when, Writes: only(all, "tallies"),
		Reads: gpu.Bindings{"candidateChunks": cmp.Or(all["candidateChunks"], all["kept"])}, // which the parts' sum names but does not read
		Steps: inRows("sort_sum.comp", gpu.Constants{"OF_PARTS": gpu.Flag(rows == 1)}, rows),
	})
}

func (v *ViewSet) depthPyramid(depth *gpu.Image) *gpu.Buffer {
	first, second := tiles(v.capacity.Layer, 4), tiles(v.capacity.Layer, 16)
	pyramid := v.frame.storage("depth pyramid", gpu.SizeOf[float32](v.count*(first.X*first.Y+(shaders.PyramidLevels-1)*second.X*second.Y)))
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

func (v *ViewSet) testCandidates(all gpu.Bindings) {
	v.add(overCandidates("cull_boxes.comp", nil, all, only(all, "visibility", "queue", "sets")))
	v.add(gpu.Pass{
		Name:   "cull",
		Reads:  all,
		Writes: only(all, "visibility", "sets"),
		Steps:  v.frame.overQueue("cull_triangles.comp", nil, v.count*v.regions()),
	})
	v.add(gpu.Pass{Name: "cull", Reads: all, Writes: only(all, "indices", "sets"), Steps: v.frame.overQueue("trim_late.comp", nil, v.regions())})
}

func (v *ViewSet) sortDraws(all gpu.Bindings) {
	f, rows := v.frame, v.regions()*shaders.SortRows
	tallies := gpu.Bindings{"tallies": f.perItem("sorting tallies", gpu.SizeOf[uint32], func() int { return rows * (f.candidateChunks() + 1) })}
	all = all.With(tallies)
	inRegions := func(shader string, writes gpu.Bindings) {
		pass := overCandidates(shader, gpu.Constants{"REGION": shaders.Wide}, all, writes)
		if v.layout.HasInset() {
			pass.Steps = append(pass.Steps, overCandidates(shader, gpu.Constants{"REGION": shaders.Inset}, all, writes).Steps...)
		}
		v.add(pass)
	}
	inRegions("sort_count.comp", tallies)
	v.sum("cull", nil, all, rows)
	inRegions("sort_place.comp", only(all, "places", "spare", "lateDraws", "lateCounts", "nextDraws", "nextCounts"))
}

// distanceSteps spreads the steps that draws are sorted into over the distances at which the scene lies.
func distanceSteps(bounds visibility.Box, head mgl32.Vec3) (firstOctave, stepsPerOctave float32) {
	firstOctave = max(min(1, bounds.Span()/16), float32(math.Sqrt(float64(bounds.SquaredDistance(&head)))))
	farthest := head.Sub(bounds.Centre()).Len() + bounds.Span()/2
	return firstOctave, shaders.DistanceSteps / float32(math.Log2(float64(1+farthest/firstOctave)))
}

// newKept makes what cull_parts.glsl writes.
func (f *Frame) newKept() gpu.Bindings {
	return gpu.Bindings{
		"kept":    f.perItem("clusters kept of each part", gpu.SizeOf[uint32], func() int { return f.scene.Chunks * shaders.ChunkSize }),
		"tallies": f.perItem("tallies of those", gpu.SizeOf[uint32], func() int { return f.scene.Chunks + 1 }),
	}
}

func (f *Frame) perItem(name string, sizeOf func(count int) int, count func() int) *gpu.Buffer {
	return f.scene.ListBuffer(f.scope, name, gpu.IndirectBuffer, func() int { return sizeOf(count()) })
}

// candidateChunks is the most that there can be: each chunk of parts may leave one partly empty.
func (f *Frame) candidateChunks() int { return f.scene.Draws/shaders.ChunkSize + f.scene.Chunks }

func (f *Frame) candidates() int { return f.candidateChunks() * shaders.ChunkSize }

func (f *Frame) overParts(shader string, constants gpu.Constants) []gpu.Step {
	return compute(shader, constants, func(c *gpu.Commands) { dispatchInRows(c, f.scene.Chunks) })
}

// overCandidates runs a workgroup for each chunk of them.
func overCandidates(shader string, constants gpu.Constants, all, writes gpu.Bindings) gpu.Pass {
	chunks := all["candidateChunks"].(*gpu.Buffer)
	return gpu.Pass{
		Name: "cull", Reads: all, Writes: writes, Uses: []gpu.Use{{Resource: chunks, Access: gpu.DrawArguments}},
		Steps: compute(shader, constants, func(c *gpu.Commands) { c.DispatchIndirect(chunks) }),
	}
}

func only(all gpu.Bindings, names ...string) gpu.Bindings {
	some := gpu.Bindings{}
	for _, name := range names {
		some[name] = all[name]
	}
	return some
}
