package passes

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/gpu"
)

// sunTintsSpec has a texel for each of the shadow maps', as sun_tint.glsl reads it.
func sunTintsSpec(maps *gpu.Image) gpu.ImageSpec {
	return gpu.ImageSpec{
		Name: "sun tints", Size: maps.Size, Layers: maps.Layers, Format: gpu.RGBA16,
		Usage: gpu.ColourAttachment | gpu.Sampled, Sampler: gpu.Sampler{U: gpu.Zero, V: gpu.Zero},
	}
}

// withTints adds what sun_tint.glsl needs.
func (f *Frame) withTints(s Shadows) Shadows {
	s.reads = s.reads.With(gpu.Bindings{"sunTints": cmp.Or(s.tints, f.placeholder)})
	s.constants = s.constants.With(gpu.Constants{"TINTS_SUN": gpu.Flag(s.tints != nil)})
	return s
}

// tintCascade draws the glass and blends that the sun reaches, whenever they or the shadow map in use have changed.
// It takes no notice of the solids that move, or every frame would pay.
func (f *Frame) tintCascade(c *cascadeMap, casters casters) {
	if c.tints == nil {
		return
	}
	changes := f.scene.AnimatesSunTint || f.scene.Has(func(k kind) bool { return k.Moving && k.TintsSun() })
	when := func() bool { return c.shown != nowhere && (changes || c.finishes()) }
	sun := f.sunView(c.tints, casters, when, func() (mgl32.Mat4, uint32, uint32) { return c.shown, 0, 1 })
	sun.draw(gpu.Pass{
		Name: "shadows", When: when,
		Colours: []gpu.Attachment{{Image: c.tints, LoadOp: gpu.Clear}},
		Depth:   gpu.Attachment{Image: c.still, LoadOp: gpu.ReadOnly},
	}, func(k kind) (gpu.Pipeline, bool) {
		return gpu.Pipeline{
			Fragment: "sun_tint.frag", Depth: gpu.TestNearer, Blend: gpu.Screen,
			Constants: opacityConstants(k).With(gpu.Constants{"DENSE": gpu.Flag(k.Dense), "VOLUME": gpu.Flag(k.Volume && k.Transmits)}),
		}, k.TintsSun()
	}, casters.list)
}
