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
func (s Show) IsLit() bool { return s.IsFinished() || s == Bounced || s == Reflected }

// IsFinished says that the view has the whole picture.
func (s Show) IsFinished() bool { return s == Final || s == Rate }

// Inspect paints a debug view.
func (v *ViewSet) Inspect(surfaces Surfaces, occlusion AmbientOcclusion, show Show) Painted {
	painted := v.newPainted(true)
	v.add(gpu.Pass{
		Name:    "inspect",
		Reads:   surfaces.Bindings().With(gpu.Bindings{"ambientOcclusion": occlusion.image}),
		Colours: []gpu.Attachment{{Image: painted.image, LoadOp: gpu.Clear}},
		Depth:   surfaces.Test(),
		Steps:   fullscreen("inspect.frag", gpu.Constants{"SHOW": int(show)}),
	})
	return painted
}

// TintByRate colours the finished picture by how coarsely each part is shaded.
func (v *ViewSet) TintByRate(painted Painted, surfaces Surfaces, on bool) Painted {
	if on {
		steps := fullscreen("rate_tint.frag", nil)
		steps[0].Pipeline.Blend = gpu.Over
		v.add(gpu.Pass{Name: "rate tint", Colours: []gpu.Attachment{{Image: painted.image}}, Depth: surfaces.Test(), Rates: surfaces.rates.attachment, Steps: steps})
	}
	return painted
}
