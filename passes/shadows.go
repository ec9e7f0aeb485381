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
		Usage: vk.ImageUsageDepthStencilAttachmentBit | vk.ImageUsageSampledBit,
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
		f.cascade(n, &cascades[n], casters, cached)
	}
}

func (f *Frame) cascade(n int, cascade *visibility.Cascade, casters gpuscene.DrawList, cached bool) {
	// The sun's view takes the first eye's place in uniforms of its own, so the eyes' shaders serve it too.
	view := gpu.NewStream[uniforms](f.scope, fmt.Sprintf("sun view %d", n), 1, vk.BufferUsageUniformBufferBit)
	var due bool
	f.eachFrame(func(m *Moment) error {
		due = cascade.Follow(m.uniforms.head) || !cached
		toClip := cascade.WorldToClip()
		m.uniforms.worldToCascade[n], m.uniforms.cascadeTexel[n] = clipToTexture.Mul4(toClip), cascade.Texel()
		if due {
			view.Write(1)[0] = uniforms{eyes: [MaxViews]eyeUniforms{{worldToClip: toClip}}, size: [2]int32{visibility.ShadowMapSize, visibility.ShadowMapSize}}
		}
		return nil
	})
	for _, pass := range []gpu.Pass{
		casters.Empty("shadows"),
		{
			Name:   "shadows",
			Reads:  f.scene.CullingBindings(),
			Writes: gpu.Bindings{"draws": casters.Draws, "counts": casters.Counts},
			Steps:  f.overChunks("cull_casters.comp", nil),
		},
		f.scene.Draw(gpu.Pass{
			Name:  "shadows",
			Depth: gpu.Attachment{Image: f.scope.Layer(f.shadows.maps, n), Start: gpu.Clear},
			Area:  func() image.Point { return shadowMapSize },
		}, casterPipeline, casters),
	} {
		pass.Reads = pass.Reads.With(gpu.Bindings{"frame": view.Buffer})
		pass.When = func() bool { return due }
		f.add(pass)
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
