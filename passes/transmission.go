package passes

import "vrrender/internal/gpu"

// Transmission draws the surfaces that light passes through, each view's over its own picture of what is solid.
func (v *ViewSet) Transmission(solid SolidLight, surfaces Surfaces, illumination Illumination) Light {
	light := v.separateUnlit(solid, surfaces)
	isGlass := func(k kind) bool { return k.Transmits }
	if !v.frame.scene.Has(isGlass) {
		return light
	}
	backdrop := func(name string, onlyLit bool) *gpu.Image {
		spec := v.imageSpec(name, 1, lightFormat, gpu.Storage|gpu.CopyDestination)
		spec.Levels = gpu.AllLevels(spec.Size)
		blurred := v.frame.scope.Transient(spec)
		v.add(v.copyingVisible("transmission", solid.image, surfaces, v.frame.scope.Level(blurred, 0), onlyLit))
		v.add(gpu.Mipmapping("transmission", blurred))
		return blurred
	}
	light.backdrops = gpu.Bindings{"backdrop": backdrop("light behind glass", false)}
	if light.lit != nil {
		light.backdrops["litBackdrop"] = backdrop("lit part behind glass", true)
	}
	v.drawForward(gpu.Pass{
		Name:    "transmission",
		Reads:   illumination.inFront.With(light.backdrops),
		Colours: light.attachments(),
		Depth:   gpu.Attachment{Image: surfaces.Depth},
	}, gpu.Pipeline{Fragment: "forward.frag", Depth: gpu.WriteNearer}, func(k kind) bool { return isGlass(k) && !k.Blends() }, surfaces, illumination)
	return light
}
