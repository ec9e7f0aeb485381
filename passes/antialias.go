package passes

import (
	"cmp"

	"vrrender/internal/gpu"
)

// Picture is finished light, with the samples that it was made from.
type Picture struct {
	image *gpu.Image
	light Light
}

// AntiAlias blends the light of jittered views into each view's own history.
func (v *ViewSet) AntiAlias(light Light, surfaces Surfaces, ambient Ambient, exposure Exposure) Picture {
	if !v.track.jittered {
		return Picture{light.Image, light}
	}
	history := v.frame.lasting.history.get(v.frame, v.track, func(s *gpu.Scope) *gpu.Image {
		return s.Image(v.imageSpec("history", 1, lightFormat, gpu.CopyDestination))
	})
	// Copying back costs little, and a second history to swap with could share its memory with nothing.
	resolved := v.image("anti-aliased picture", 1, lightFormat, gpu.Storage)
	motion := v.motion(surfaces)
	veils, previousVeils := v.veils(surfaces)
	v.add(gpu.Pass{
		Name: "taa",
		Reads: gpu.Bindings{
			"light": light.Image, "depth": surfaces.Depth, "history": history, "motion": cmp.Or(motion, v.frame.placeholder),
			"imageDepth": cmp.Or(ambient.imageDepth, v.frame.placeholder), "rates": surfaces.rates.image, "exposure": exposure.buffer,
			"veils": cmp.Or(veils, v.frame.placeholder), "previousVeils": cmp.Or(previousVeils, v.frame.placeholder),
		},
		Writes: gpu.Bindings{"resolved": resolved},
		Steps: v.overPixels("taa.comp", surfaces.rates.constants.With(gpu.Constants{
			"HAS_MOTION": gpu.Flag(motion != nil), "HAS_MIRRORS": gpu.Flag(ambient.imageDepth != nil), "HAS_VEILS": gpu.Flag(veils != nil),
		}), 1),
	})
	v.add(gpu.Copying("taa", resolved, history))
	if veils != nil {
		v.add(gpu.Copying("taa", veils, previousVeils))
	}
	return Picture{history, light}
}
