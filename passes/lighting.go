package passes

import "vrrender/internal/gpu"

const lightFormat = gpu.RGBA16F

// SolidLight is the light of the sky and of what is solid: linear, pre-exposed, and undefined where hidden.
type SolidLight struct{ image *gpu.Image }

// Lighting lights the G-buffer, or shows one part of its light, and draws the sky where it is empty.
func (v *ViewSet) Lighting(surfaces Surfaces, illumination Illumination, show Show) SolidLight {
	light, rates := v.image("light", 1, lightFormat, gpu.ColourAttachment), surfaces.rates
	reads := illumination.reads.With(illumination.onSolid).With(surfaces.Bindings())
	if show.IsFinished() {
		show = Final
	}
	constants := illumination.constants.With(gpu.Constants{"SUN_DISC": gpu.Flag(v.frame.scene.Sky.LacksSun), "SHOW": int(show)})
	v.add(gpu.Pass{
		Name:    "lighting",
		Reads:   reads,
		Colours: []gpu.Attachment{{Image: light, LoadOp: gpu.DontCare}},
		Depth:   surfaces.Test(),
		Rates:   rates.attachment,
		Steps:   fullscreen("lighting.frag", constants),
	})
	return SolidLight{light}
}

// Alone leaves out all that would be drawn over it.
func (s SolidLight) Alone() Light { return Light{Image: s.image} }
