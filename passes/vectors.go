package passes

import (
	"cmp"
	"image"

	"vrrender/internal/gpu"
)

// SubmitMotion puts how far each surface has moved in the picture, and its depth, into a display's
// images, from which its compositor makes the frames in between.
func (v *ViewSet) SubmitMotion(surfaces Surfaces, output gpu.MotionTarget) {
	motion := v.motion(surfaces)
	steps := fullscreen("vectors.frag", gpu.Constants{"HAS_MOTION": gpu.Flag(motion != nil), "Y_UP": gpu.Flag(output.YUp)})
	steps[0].Pipeline.Vertex, steps[0].Pipeline.Depth, steps[0].Pipeline.Stencil = "vectors.vert", gpu.WriteAlways, gpu.IgnoreStencil
	v.add(gpu.Pass{
		Name:    "submit motion",
		Reads:   gpu.Bindings{"depth": surfaces.Depth, "motion": cmp.Or(motion, v.frame.placeholder)},
		Colours: []gpu.Attachment{{Image: output.Vectors, LoadOp: gpu.DontCare}},
		Depth:   gpu.Attachment{Image: output.Depth, LoadOp: gpu.DontCare},
		Area:    func() image.Point { return output.Vectors.Size },
		Steps:   steps,
	})
}
