package passes

import "vrrender/internal/gpu"

const transmissionPass = "transmission"

// Transmission draws the surfaces that light passes through from back to front, and the BLEND surfaces among them.
// At each pixel the nearest three are drawn over a picture of all that is behind them, which they may bend and blur.
func (v *ViewSet) Transmission(solid SolidLight, surfaces Surfaces, illumination Illumination) Light {
	light := v.separateUnlit(solid, surfaces)
	light.fragments = v.newFragments()
	if !v.frame.scene.Has(isGlass) {
		return light
	}
	spec := surfaces.Depth.ImageSpec
	spec.Name, spec.Usage = "depth with glass", spec.Usage|gpu.CopyDestination
	light.glassDepth = v.frame.scope.Transient(spec)
	v.add(gpu.Copying(transmissionPass, surfaces.Depth, light.glassDepth))
	surfaces.Depth = light.glassDepth
	for n, layer := range v.peelGlass(surfaces) {
		v.blend(transmissionPass, layer, light, surfaces, illumination)
		pass := gpu.Pass{Name: transmissionPass, Reads: illumination.inFront.With(gpu.Bindings{"glassLayer": layer}), Colours: light.attachments()}
		if n == 0 {
			v.deepGlass(pass, surfaces, illumination)
		}
		pass.Reads, pass.Depth = pass.Reads.With(v.backdrops(layer, light, surfaces)), gpu.Attachment{Image: surfaces.Depth}
		v.drawForward(pass, gpu.Pipeline{
			Fragment: "glass.frag", Constants: gpu.Constants{"HAS_UNLIT": gpu.Flag(light.lit != nil)}, Depth: gpu.WriteNearer,
		}, isGlass, surfaces, illumination)
	}
	return light
}

func isGlass(k kind) bool { return k.Transmits }

// peelGlass finds the layers that glass_keys.glsl describes, the farthest first.
func (v *ViewSet) peelGlass(surfaces Surfaces) (layers []*gpu.Image) {
	all := gpu.Bindings{}
	for _, name := range []string{"third", "second", "nearest"} {
		spec := v.imageSpec(name+" glass", 1, gpu.R32Uint, gpu.Storage)
		spec.Sampler.U, spec.Sampler.V = gpu.Clamp, gpu.Clamp
		layer := v.frame.scope.Transient(spec)
		all[name], layers = layer, append(layers, layer)
	}
	v.add(gpu.Pass{Name: transmissionPass, Reads: gpu.Bindings{"depth": surfaces.Depth}, Writes: all, Steps: v.overPixels("glass_clear.comp", nil, 1)})
	v.draw(gpu.Pass{Name: transmissionPass, Writes: all, Depth: surfaces.Test()}, func(k kind) (gpu.Pipeline, bool) {
		return gpu.Pipeline{Fragment: "glass_sort.frag", Constants: v.coverage(k), Depth: gpu.TestNearer, CullBack: true}, isGlass(k)
	}, surfaces.Draws...)
	return layers
}

// deepGlass draws the glass behind a pass's layer, in any order.
func (v *ViewSet) deepGlass(pass gpu.Pass, surfaces Surfaces, illumination Illumination) {
	pass.Depth = surfaces.Test()
	for _, blend := range []gpu.BlendMode{gpu.Multiply, gpu.Add} {
		v.drawForward(pass, gpu.Pipeline{
			Fragment: "glass_deep.frag", Constants: gpu.Constants{"TINTS": gpu.Flag(blend == gpu.Multiply)}, Depth: gpu.TestNearer, Blend: blend,
		}, isGlass, surfaces, illumination)
	}
}

// backdrops copies the light that is behind a layer, with mipmaps.
func (v *ViewSet) backdrops(layer *gpu.Image, light Light, surfaces Surfaces) gpu.Bindings {
	blurred := func(from *gpu.Image, onlyLit bool) *gpu.Image {
		if from == nil {
			return v.frame.placeholder
		}
		spec := v.imageSpec(from.Name+" behind "+layer.Name, 1, lightFormat, gpu.Storage|gpu.CopyDestination)
		spec.Levels = gpu.AllLevels(spec.Size)
		backdrop := v.frame.scope.Transient(spec)
		v.add(v.copyingVisible(transmissionPass, from, surfaces, v.frame.scope.Level(backdrop, 0), onlyLit))
		v.add(gpu.Mipmapping(transmissionPass, backdrop))
		return backdrop
	}
	return gpu.Bindings{"backdrop": blurred(light.Image, false), "litBackdrop": blurred(light.lit, true)}
}
