package passes

import "vrrender/internal/gpu"

// ToneMap returns the last pass of a frame, which fits Light into a display's image.
func (f *Frame) ToneMap(output *gpu.Image) gpu.Pass {
	return f.withUniforms(gpu.Pass{
		Name:    "tonemap",
		Reads:   gpu.Bindings{"light": f.Light},
		Colours: []gpu.Attachment{{Image: output, Start: gpu.Clear}},
		Depth:   f.GBuffer.Test(),
		Rates:   f.rates,
		Steps:   fullscreen("tonemap.frag", nil),
	})
}
