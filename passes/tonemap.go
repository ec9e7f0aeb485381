package passes

import "vrrender/internal/gpu"

// ToneMap fits the picture into a display's range.
func (v *ViewSet) ToneMap(picture Picture, surfaces Surfaces, bloom Bloom, exposure Exposure) Painted {
	painted := v.newPainted(false)
	reads, constants := v.unlitInputs(picture.light)
	v.add(gpu.Pass{
		Name:   "tonemap",
		Reads:  reads.With(gpu.Bindings{"picture": picture.image, "depth": surfaces.Depth, "bloom": bloom.image, "exposure": exposure.buffer}),
		Writes: gpu.Bindings{"regions": painted.image},
		Steps:  v.overPixels("tonemap.comp", constants.With(gpu.Constants{"BLOOM": gpu.Flag(bloom.on), "SHARPENS": gpu.Flag(v.track.jittered)}), 1),
	})
	return painted
}
