package passes

import (
	"cmp"

	"vrrender/internal/gpu"
)

const reduction = 4

// Reduced is the lit and visible part of a picture, at a quarter of its size.
type Reduced struct{ image *gpu.Image }

// Reduce makes it, if the meter or the bloom wants it.
func (v *ViewSet) Reduce(picture Picture, surfaces Surfaces, ambient Ambient, wanted bool) Reduced {
	if !wanted {
		return Reduced{}
	}
	reduced := v.reducedPicture("reduced picture", reduction)
	reads, constants := v.unlitInputs(picture.light)
	reflects := ambient.imageDepth != nil && picture.light.lit != nil
	if !reflects {
		ambient = Ambient{} // so that those images need not live this long
	}
	v.add(gpu.Pass{
		Name: "reduce",
		Reads: gpu.Bindings{
			"picture": picture.image, "lit": reads["lit"], "depth": surfaces.Depth,
			"glossy": cmp.Or(ambient.glossy, v.frame.placeholder), "imageDepth": cmp.Or(ambient.imageDepth, v.frame.placeholder),
		},
		Writes: gpu.Bindings{"reduced": reduced},
		Steps:  v.overPicture("reduce.comp", constants.With(gpu.Constants{"REFLECTS": gpu.Flag(reflects)}), reduction),
	})
	return Reduced{reduced}
}
