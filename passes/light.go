package passes

import "vrrender/internal/gpu"

// Light is the light of all that a view sees, ready for what can be seen through to be drawn over it.
type Light struct {
	Image *gpu.Image
	// lit is its lit part, as unlit.glsl describes it, or nil if the scene has nothing unlit.
	lit *gpu.Image
	// fragments sorts BLEND surfaces, if there are any.
	fragments *gpu.Image
	// glassDepth is the depth of the solid surfaces and the glass, if there is any.
	glassDepth *gpu.Image
}

// separateUnlit keeps the lit part apart from here on, if something may be seen through onto an unlit colour.
func (v *ViewSet) separateUnlit(solid SolidLight, surfaces Surfaces) Light {
	switch scene := v.frame.scene; {
	case !scene.Has(func(k kind) bool { return k.Unlit }):
		return Light{Image: solid.image}
	case !scene.Has(kind.SeeThrough):
		return Light{Image: solid.image, lit: solid.image}
	}
	lit := v.image("lit part", 1, lightFormat, gpu.Storage|gpu.ColourAttachment)
	v.add(v.copyingVisible("separate unlit", solid.image, surfaces, lit, true))
	return Light{Image: solid.image, lit: lit}
}

func (v *ViewSet) copyingVisible(name string, light *gpu.Image, surfaces Surfaces, to *gpu.Image, onlyLit bool) gpu.Pass {
	return gpu.Pass{
		Name:   name,
		Reads:  gpu.Bindings{"light": light, "depth": surfaces.Depth},
		Writes: gpu.Bindings{"backdrop": to},
		Steps:  v.overCapacity("backdrop.comp", gpu.Constants{"ONLY_LIT": gpu.Flag(onlyLit)}),
	}
}

// attachments are for the passes that draw what can be seen through.
func (l Light) attachments() []gpu.Attachment {
	if l.lit == nil {
		return []gpu.Attachment{{Image: l.Image}}
	}
	return []gpu.Attachment{{Image: l.Image}, {Image: l.lit}}
}

// unlitInputs are what unlit.glsl needs.
func (v *ViewSet) unlitInputs(l Light) (gpu.Bindings, gpu.Constants) {
	if l.lit == nil {
		return gpu.Bindings{"light": v.frame.placeholder, "lit": v.frame.placeholder}, nil
	}
	return gpu.Bindings{"light": l.Image, "lit": l.lit}, gpu.Constants{"HAS_UNLIT": 1}
}
