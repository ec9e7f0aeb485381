package passes

import (
	"vrrender/internal/gpu"
	"vrrender/shaders"
)

// Transparency blends BLEND materials into the light, whatever order they are drawn in. It draws them
// twice: to learn each pixel's fragments, then to light each by how much of it shows through those in front.
func (v *ViewSet) Transparency(light Light, surfaces Surfaces, illumination Illumination) Light {
	if !v.frame.scene.Has(kind.Blends) {
		return light
	}
	fragments := gpu.Bindings{"fragments": v.frame.scope.Image(gpu.ImageSpec{
		Name: "OIT fragments", Size: v.capacity.Layer, Layers: v.count * shaders.FragmentSlots, Format: gpu.R32Uint,
		Usage: gpu.Storage | gpu.Sampled | gpu.CopySource,
	})}
	v.add(gpu.Pass{Name: "transparency", Writes: fragments, Steps: v.overCapacity("oit_clear.comp", nil)})
	v.draw(gpu.Pass{
		Name:    "transparency",
		Writes:  fragments,
		Colours: light.attachments(),
		Depth:   surfaces.Test(),
	}, func(k kind) (gpu.Pipeline, bool) {
		return gpu.Pipeline{
			Fragment: "oit_sort.frag", Constants: gpu.Constants{"ANTI_ALIASED": gpu.Flag(v.track.jittered)},
			Depth: gpu.TestNearer, CullBack: true, Blend: gpu.Dim,
		}, k.Blends()
	}, surfaces.Draws...)
	v.drawForward(gpu.Pass{
		Name:    "transparency",
		Reads:   illumination.inFront.With(light.backdrops).With(fragments),
		Colours: light.attachments(),
		Depth:   surfaces.Test(),
	}, gpu.Pipeline{Fragment: "oit_light.frag", Depth: gpu.TestNearer, Blend: gpu.Add}, kind.Blends, surfaces, illumination)
	return light
}
