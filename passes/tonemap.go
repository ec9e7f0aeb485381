package passes

import (
	"cmp"

	"vrrender/internal/gpu"
)

// ToneMap returns the passes that fit the picture into a display's image.
func (f *Frame) ToneMap(output *gpu.Image) []gpu.Pass {
	reads, constants := f.unlit()
	return f.present(output, gpu.Pass{
		Name:  "tonemap",
		Reads: reads.With(gpu.Bindings{"picture": f.picture, "bloom": cmp.Or(f.bloom, f.unread), "exposure": f.exposure.Buffer}),
		Steps: fullscreen("tonemap.frag", joined(constants, gpu.Constants{"BLOOM": gpu.Flag(f.bloom != nil)})),
	})
}
