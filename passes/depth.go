package passes

import "vrrender/internal/gpu"

// SubmitDepth returns the passes that put the picture's depth into a display's image, for
// its compositor to reproject by. They draw and do not copy, as the formats may differ.
func (v *ViewSet) SubmitDepth(surfaces Surfaces, output *gpu.Image) []gpu.Pass {
	steps := fullscreen("depth.frag", gpu.Constants{"APART": gpu.Flag(v.layout.Apart)})
	steps[0].Pipeline.Depth, steps[0].Pipeline.Stencil = gpu.WriteAlways, gpu.IgnoreStencil
	pass := v.inOutput(output, gpu.Pass{
		Name:  "submit depth",
		Reads: gpu.Bindings{"depth": surfaces.Depth},
		Depth: gpu.Attachment{Image: output, LoadOp: gpu.DontCare},
		Steps: steps,
	})
	return append([]gpu.Pass{pass}, v.labelDepth(output)...)
}
