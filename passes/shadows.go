package passes

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/gpu"
	"vrrender/internal/gpuscene"
	"vrrender/internal/vk"
	"vrrender/scenes"
	"vrrender/visibility"
)

// casterBias and the lift in shadow.glsl together clear the filter's reach of two texels.
const casterBias = 1.5

// castersPerFrame is about how many triangles a frame spends on a cascade that has moved.
const castersPerFrame = 100_000

var (
	shadowMapSize = image.Pt(visibility.ShadowMapSize, visibility.ShadowMapSize)
	clipToTexture = mgl32.Translate3D(0.5, 0.5, 0).Mul4(mgl32.Scale3D(0.5, 0.5, 1))
)

type shadows struct {
	maps     *gpu.Image
	cascades int
}

// Shadows draws the sun's shadow maps, which both eyes share. If cached, a map is drawn only when it moves.
func (f *Frame) Shadows(on, cached bool) {
	spec := gpu.ImageSpec{
		Name: "sun shadow maps", Size: image.Pt(1, 1), Layers: 1, Format: vk.FormatD16Unorm, Sampler: gpu.Smooth,
		Usage: vk.ImageUsageDepthStencilAttachmentBit | vk.ImageUsageSampledBit | vk.ImageUsageTransferSrcBit | vk.ImageUsageTransferDstBit,
	}
	spec.Sampler.Shadow = true
	var cascades []visibility.Cascade
	if on && f.scene.Chunks() > 0 && f.scene.Sun.Illuminance != (mgl32.Vec3{}) {
		cascades = visibility.Cascades(f.scene.Bounds, f.scene.Sun.Toward)
		spec.Size, spec.Layers = shadowMapSize, len(cascades)
	}
	if f.scene.Bounds.Span() > 100 { // a deep scene needs the precision, and a shallow one draws faster without it
		spec.Format = vk.FormatD32Sfloat
	}
	f.shadows = shadows{f.scope.Image(spec), len(cascades)}
	if len(cascades) == 0 {
		return
	}
	casters := f.scene.NewDrawList(f.scope, "shadow casters")
	for n := range cascades {
		share := float64(cascades[n].Texel() / cascades[len(cascades)-1].Texel())
		job := &shadowJob{cascade: cascades[n], layer: n, cached: cached, spread: 1 + uint32(share*share*float64(f.scene.TriangleCount)/castersPerFrame)}
		f.drawCascade(job, casters, n < len(cascades)-1)
	}
}

// shadowJob decides when a cascade is drawn. A large one would make a frame late,
// so it is drawn aside, a slice of the casters each frame, while the old map stays in use.
type shadowJob struct {
	cascade visibility.Cascade
	layer   int
	cached  bool
	spread  uint32

	slice, slices uint32
	shown         mgl32.Mat4
}

func (j *shadowJob) drawing() bool  { return j.slice < j.slices }
func (j *shadowJob) starts() bool   { return j.drawing() && j.slice == 0 }
func (j *shadowJob) finishes() bool { return j.slice+1 == j.slices }

func (j *shadowJob) advance(head mgl32.Vec3, first bool) {
	j.slice = min(j.slice+1, j.slices)
	if !j.drawing() && (j.cascade.Follow(head) || !j.cached) {
		j.slice, j.slices = 0, j.spread
		// After a jump, the finest map cannot wait: the shadows nearby would be seen to sharpen.
		left := j.shown.Mul4x1(head.Vec4(1)).Vec2().Len() > 0.5
		if first || !j.cached || left && j.layer == 0 {
			j.slices = 1
		}
	}
	if j.finishes() {
		j.shown = j.cascade.WorldToClip()
	}
}

func (f *Frame) drawCascade(job *shadowJob, casters gpuscene.DrawList, moves bool) {
	// The sun's view takes the first eye's place in uniforms of its own, so the eyes' shaders serve it too.
	view := gpu.NewStream[uniforms](f.scope, fmt.Sprintf("sun view %d", job.layer), 1, vk.BufferUsageUniformBufferBit)
	f.eachFrame(func(m *Moment) error {
		job.advance(m.uniforms.head, f.isFirst())
		m.uniforms.worldToCascade[job.layer], m.uniforms.cascadeTexel[job.layer] = clipToTexture.Mul4(job.shown), job.cascade.Texel()
		if job.drawing() {
			view.Write(1)[0] = uniforms{
				eyes: [MaxViews]eyeUniforms{{worldToClip: job.cascade.WorldToClip()}},
				size: [2]int32{visibility.ShadowMapSize, visibility.ShadowMapSize}, slice: job.slice, slices: job.slices,
			}
		}
		return nil
	})
	add := func(when func() bool, pass gpu.Pass) {
		pass.Name, pass.When, pass.Area = "shadows", when, func() image.Point { return shadowMapSize }
		pass.Reads = pass.Reads.With(gpu.Bindings{"frame": view.Buffer})
		f.add(pass)
	}

	layer := f.scope.Layer(f.shadows.maps, job.layer)
	canvas := layer
	if moves {
		spec := layer.ImageSpec
		spec.Name += ", being drawn"
		canvas = f.scope.Image(spec)
	}
	add(job.starts, gpu.Pass{Depth: gpu.Attachment{Image: canvas, Start: gpu.Clear}})
	add(job.drawing, casters.Empty("shadows"))
	add(job.drawing, gpu.Pass{
		Reads:  f.scene.CullingBindings(),
		Writes: gpu.Bindings{"draws": casters.Draws, "counts": casters.Counts},
		Steps:  f.overChunks("cull_casters.comp", nil),
	})
	add(job.drawing, f.scene.Draw(gpu.Pass{Depth: gpu.Attachment{Image: canvas}}, casterPipeline, casters))
	if moves {
		add(job.finishes, gpu.Pass{
			Uses:  []gpu.Use{{Resource: canvas, Access: gpu.CopyFrom}, {Resource: layer, Access: gpu.CopyTo}},
			Steps: []gpu.Step{{Record: func(c *gpu.Commands) { c.CopyImage(canvas, layer) }}},
		})
	}
}

// casterPipeline draws both faces, since a wall with only an inside must still keep the sun out.
func casterPipeline(kind gpuscene.Kind) (gpu.Pipeline, bool) {
	pipeline := gpu.Pipeline{Depth: gpu.WriteNearer, SlopeBias: casterBias}
	if kind.Alpha == scenes.Masked {
		pipeline.Fragment = "shadow_cutout.frag"
	}
	return pipeline, !isGlass(kind)
}
