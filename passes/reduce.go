package passes

import "vrrender/internal/gpu"

const reduction = 4

// Reduced is the lit and visible part of a picture, at a quarter of its size.
type Reduced struct{ image *gpu.Image }

// Reduce makes it, if the meter or the bloom wants it.
func (v *ViewSet) Reduce(picture Picture, surfaces Surfaces, wanted bool) Reduced {
	if !wanted {
		return Reduced{}
	}
	reduced := v.reducedPicture("reduced picture", reduction)
	reads, constants := v.unlitInputs(picture.light)
	v.add(gpu.Pass{
		Name:   "reduce",
		Reads:  gpu.Bindings{"picture": picture.image, "lit": reads["lit"], "depth": surfaces.Depth},
		Writes: gpu.Bindings{"reduced": reduced},
		Steps:  v.overPicture("reduce.comp", constants, reduction),
	})
	return Reduced{reduced}
}
