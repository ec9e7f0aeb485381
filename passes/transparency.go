package passes

import (
	"cmp"

	"vrrender/internal/gpu"
	"vrrender/shaders"
)

// Transparency draws the BLEND surfaces that no glass covers. Then the see-through surfaces that the eye
// would follow give their depth to their pixels, so that anti-aliasing and a compositor follow them too.
func (v *ViewSet) Transparency(light Light, surfaces Surfaces, illumination Illumination) Light {
	name := transmissionPass
	if v.frame.scene.Has(kind.Blends) {
		name = "transparency"
	} else if light.glassDepth == nil {
		return light
	}
	glazed := surfaces
	glazed.Depth = cmp.Or(light.glassDepth, surfaces.Depth)
	v.blend(name, nil, light, glazed, illumination)
	v.draw(gpu.Pass{Name: name, Depth: gpu.Attachment{Image: surfaces.Depth}}, func(k kind) (gpu.Pipeline, bool) {
		return gpu.Pipeline{
			Fragment: "followed_depth.frag", Constants: v.coverage(k).With(gpu.Constants{"TRANSMITS": gpu.Flag(k.Transmits)}), Depth: gpu.WriteNearer, CullBack: true,
		}, k.SeeThrough()
	}, surfaces.Draws...)
	return light
}

// blend adds the BLEND surfaces behind a layer of glass, or with none all that are left, whatever order they are drawn in.
// It draws them twice: to learn each pixel's fragments, then to light each by how much of it shows through those in front.
func (v *ViewSet) blend(name string, glass *gpu.Image, light Light, surfaces Surfaces, illumination Illumination) {
	if light.fragments == nil {
		return
	}
	fragments := gpu.Bindings{"fragments": light.fragments}
	layer, behind := gpu.Bindings{"glassLayer": cmp.Or(glass, v.frame.integerPlaceholder)}, gpu.Constants{"BEHIND_GLASS": gpu.Flag(glass != nil)}
	v.add(gpu.Pass{Name: name, Writes: fragments, Steps: v.overCapacity("oit_clear.comp", nil)})
	v.draw(gpu.Pass{
		Name:    name,
		Reads:   layer,
		Writes:  fragments,
		Colours: light.attachments(),
		Depth:   surfaces.Test(),
	}, func(k kind) (gpu.Pipeline, bool) {
		return gpu.Pipeline{
			Fragment: "oit_sort.frag", Constants: behind.With(gpu.Constants{"ANTI_ALIASED": gpu.Flag(v.track.jittered)}),
			Depth: gpu.TestNearer, CullBack: true, Blend: gpu.Dim,
		}, k.Blends()
	}, surfaces.Draws...)
	v.drawForward(gpu.Pass{
		Name:    name,
		Reads:   illumination.inFront.With(layer).With(fragments),
		Colours: light.attachments(),
		Depth:   surfaces.Test(),
	}, gpu.Pipeline{Fragment: "oit_light.frag", Constants: behind, Depth: gpu.TestNearer, Blend: gpu.Add}, kind.Blends, surfaces, illumination)
}

// newFragments creates what oit.glsl keeps, if the scene needs it.
func (v *ViewSet) newFragments() *gpu.Image {
	if !v.frame.scene.Has(kind.Blends) {
		return nil
	}
	return v.frame.scope.Image(gpu.ImageSpec{
		Name: "OIT fragments", Size: v.capacity.Layer, Layers: v.count * shaders.FragmentSlots, Format: gpu.R32Uint,
		Usage: gpu.Storage | gpu.Sampled | gpu.CopySource,
	})
}
