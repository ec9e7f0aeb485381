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
	Occlusion
)

func (s Show) String() string {
	return [...]string{"final", "albedo", "normal", "depth", "mask", "rate", "material", "ao"}[s]
}

// Inspect returns the passes that put a debug view into a display's image.
func (f *Frame) Inspect(output *gpu.Image, show Show) []gpu.Pass {
	pass := gpu.Pass{
		Name:  "inspect",
		Reads: f.surfaceBindings(),
		Steps: fullscreen("inspect.frag", joined(f.rates.constants, gpu.Constants{"SHOW": int(show), "SOFTWARE_FOVEATION": gpu.Flag(f.rates.software)})),
	}
	if show == Rate {
		pass.Rates = f.rates.attachment
	}
	return f.present(output, pass)
}
