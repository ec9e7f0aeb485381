package headset

import (
	"errors"
	"slices"

	"vrrender/internal/gpu"
	"vrrender/internal/native/xr"
)

// Each list has the best first.
var (
	// smoothFormats take linear light and keep enough of it in the shadows.
	smoothFormats = []gpu.Format{gpu.RGBA8SRGB, gpu.BGRA8SRGB, gpu.RGBA16F}
	// The panel would rather have bands than two bits of alpha.
	linearEyeFormats   = []gpu.Format{gpu.RGBA16, gpu.RGB10A2, gpu.RGBA8, gpu.BGRA8}
	linearPanelFormats = []gpu.Format{gpu.RGBA16, gpu.RGBA8, gpu.BGRA8, gpu.RGB10A2}

	depthFormats = []gpu.Format{gpu.D32F, gpu.D32FS8, gpu.D24, gpu.D24S8, gpu.D16}
)

// formats are those of the swapchains. Those that the runtime does not take are undefined.
type formats struct{ colour, panel, depth, motion, motionDepth gpu.Format }

func chooseFormats(s *session) (formats, error) {
	offered, err := xr.EnumerateSwapchainFormats(s.handle)
	if err != nil {
		return formats{}, err
	}
	best := func(lists ...[]gpu.Format) gpu.Format {
		for _, format := range slices.Concat(lists...) {
			if slices.Contains(offered, int64(format)) {
				return format
			}
		}
		return gpu.NoFormat
	}
	chosen := formats{colour: best(smoothFormats, linearEyeFormats), panel: best(smoothFormats, linearPanelFormats)}
	if chosen.colour == gpu.NoFormat {
		return formats{}, errors.New("the OpenXR runtime offers no image format that vrrender can draw in: update it")
	}
	if !slices.Contains(smoothFormats, chosen.colour) {
		s.say("the OpenXR runtime offers neither sRGB nor 16-bit float images: shadows may show bands")
	}
	if s.instance.has(xr.KHRCompositionLayerDepthExtensionName) {
		chosen.depth = best(depthFormats)
	}
	if chosen.motionDepth = best(depthFormats); chosen.motionDepth != gpu.NoFormat && s.instance.views.covers(s.instance.views.motion) {
		chosen.motion = best([]gpu.Format{gpu.RGBA16F})
	}
	return chosen, nil
}
