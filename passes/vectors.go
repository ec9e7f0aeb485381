package passes

import (
	"cmp"
	"image"

	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/shaders"
)

// SubmitMotion puts how far each surface has moved in the picture, and its depth, into a display's
// images, from which its compositor makes the frames in between. It comes while the picture is still in use,
// since what it draws on the way could otherwise take the memory that a screenshot reads.
func (v *ViewSet) SubmitMotion(surfaces Surfaces, output gpu.MotionTarget) {
	if output.Vectors == nil {
		return
	}
	motion := v.motion(surfaces)
	layout, load := foveation.Apart(output.Apart.Wide, output.Apart.Inset).LayOut(cmp.Or(output.Apart.Wide, output.Vectors.Size)), gpu.DontCare
	if layout.Apart {
		load = gpu.Clear // for what lies between them
	}
	var steps []gpu.Step
	for region, part := range layout.Regions() {
		if part.Empty() {
			continue
		}
		steps = append(steps, gpu.Step{
			Pipeline: gpu.Pipeline{
				Vertex: "vectors.vert", Fragment: "vectors.frag", Depth: gpu.WriteAlways, Stencil: gpu.IgnoreStencil,
				Constants: gpu.Constants{"HAS_MOTION": gpu.Flag(motion != nil), "Y_UP": gpu.Flag(output.YUp), "OF_INSET": gpu.Flag(region == shaders.Inset)},
			},
			Record: func(c *gpu.Commands) { c.DrawInto(part, 3) },
		})
	}
	v.add(gpu.Pass{
		Name:    "submit motion",
		Reads:   gpu.Bindings{"depth": surfaces.Depth, "motion": cmp.Or(motion, v.frame.placeholder)},
		Colours: []gpu.Attachment{{Image: output.Vectors, LoadOp: load}},
		Depth:   gpu.Attachment{Image: output.Depth, LoadOp: load},
		Area:    func() image.Point { return output.Vectors.Size },
		Steps:   steps,
	})
}
