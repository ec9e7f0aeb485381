package passes

import (
	"vrrender/internal/gpu"
	"vrrender/shaders"
)

// Show chooses between the finished picture and the debug views of inspect.frag.
type Show int

// The views.
const (
	Final     Show = shaders.ShowFinal
	Albedo    Show = shaders.ShowAlbedo
	Normal    Show = shaders.ShowNormal
	Depth     Show = shaders.ShowDepth
	Mask      Show = shaders.ShowMask
	Rate      Show = shaders.ShowRate
	Material  Show = shaders.ShowMaterial
	Occlusion Show = shaders.ShowAmbientOcclusion
	// Bounced and Reflected show the light that arrives from all round, for matte surfaces and for highlights.
	Bounced   Show = shaders.ShowBounced
	Reflected Show = shaders.ShowReflected
)

func (s Show) String() string {
	return [...]string{
		Final: "final", Albedo: "albedo", Normal: "normal", Depth: "depth", Mask: "mask", Rate: "rate", Material: "material", Occlusion: "ao",
		Bounced: "gi", Reflected: "reflections",
	}[s]
}

// IsLit says that the view is of light, and not of the G-buffer.
func (s Show) IsLit() bool { return s == Final || s == Bounced || s == Reflected }

// Inspect paints a debug view.
func (v *ViewSet) Inspect(surfaces Surfaces, occlusion AmbientOcclusion, show Show) Painted {
	painted := v.newPainted(true)
	pass := gpu.Pass{
		Name:    "inspect",
		Reads:   surfaces.Bindings().With(gpu.Bindings{"ambientOcclusion": occlusion.image}),
		Colours: []gpu.Attachment{{Image: painted.image, LoadOp: gpu.Clear}},
		Depth:   surfaces.Test(),
		Steps:   fullscreen("inspect.frag", gpu.Constants{"SHOW": int(show)}),
	}
	if show == Rate {
		pass.Rates = surfaces.rates.attachment
	}
	v.add(pass)
	return painted
}
