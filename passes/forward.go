package passes

import (
	"vrrender/internal/gpu"
	"vrrender/scenes"
)

// Forward lights again, in full, the solid surfaces whose materials the G-buffer cannot hold.
func (v *ViewSet) Forward(light SolidLight, surfaces Surfaces, illumination Illumination) SolidLight {
	if v.frame.scene.Has(kind.ForwardShaded) {
		v.drawForward(gpu.Pass{
			Name:    "forward",
			Reads:   illumination.onSolid,
			Colours: []gpu.Attachment{{Image: light.image}},
			Depth:   surfaces.Test(),
			Rates:   surfaces.rates.attachment,
		}, gpu.Pipeline{Fragment: "forward.frag", Depth: gpu.TestEqual}, kind.ForwardShaded, surfaces, illumination)
	}
	return light
}

// drawForward adds a pass whose fragment shader includes forward.glsl, for the chosen kinds.
func (v *ViewSet) drawForward(pass gpu.Pass, pipeline gpu.Pipeline, chosen func(kind) bool, surfaces Surfaces, illumination Illumination) {
	pass.Reads = illumination.reads.With(illumination.bounce.reads).With(pass.Reads)
	pipeline.CullBack = true
	constants := illumination.constants.With(pipeline.Constants)
	v.draw(pass, func(k kind) (gpu.Pipeline, bool) {
		pipeline.Constants = constants.With(v.coverage(k)).With(gpu.Constants{
			"TRACES_CLEARCOAT": gpu.Flag(surfaces.reflective && k.SpecularOrClearcoat),
			"BOUNCES":          gpu.Flag(illumination.bounce.on), "IN_GBUFFER": gpu.Flag(k.Solid()),
			"SPECULAR_OR_CLEARCOAT": gpu.Flag(k.SpecularOrClearcoat), "UNLIT": gpu.Flag(k.Unlit), "TRANSMITS": gpu.Flag(k.Transmits),
			"SHEEN": gpu.Flag(k.Sheen), "IRIDESCENT": gpu.Flag(k.Iridescent), "ANISOTROPIC": gpu.Flag(k.Anisotropic), "TRANSLUCENT": gpu.Flag(k.Translucent),
		})
		return pipeline, chosen(k)
	}, surfaces.Draws...)
}

// coverage is the constants on which all passes must agree to draw the same fragments of a kind.
func (v *ViewSet) coverage(k kind) gpu.Constants {
	constants := gpu.Constants{"ANTI_ALIASED": gpu.Flag(v.track.jittered), "VOLUME": gpu.Flag(k.Volume)}
	if k.Transmits {
		constants["CUTOUT"], constants["BLENDS"] = gpu.Flag(k.Cutout()), gpu.Flag(k.Alpha == scenes.Blended)
	}
	return constants
}
