package passes

import "vrrender/internal/gpu"

// Show chooses between the finished picture and the debug views of inspect.frag.
type Show int

// The views.
const (
	Final Show = iota
	Albedo
	Normal
	Depth
	Mask
	Rate
	Material
)

func (s Show) String() string {
	return [...]string{"final", "albedo", "normal", "depth", "mask", "rate", "material"}[s]
}

// Inspect returns the last pass of a frame that shows a debug view.
func (f *Frame) Inspect(output *gpu.Image, show Show) gpu.Pass {
	return f.withUniforms(gpu.Pass{
		Name:    "inspect",
		Reads:   f.GBuffer.Bindings(),
		Colours: []gpu.Attachment{{Image: output, Start: gpu.Clear}},
		Depth:   f.GBuffer.Test(),
		Rates:   f.rates,
		Steps:   fullscreen("inspect.frag", gpu.Constants{"SHOW": int(show)}),
	})
}
