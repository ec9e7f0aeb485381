package renderer

import (
	"vrrender/internal/gpu"
	"vrrender/passes"
)

// declare lists a frame's passes, in order, up to those that write the display's image.
func (r *Renderer) declare(f *passes.Frame) {
	s := r.settings
	final := s.Show == passes.Final
	if s.Exposure.Fixed {
		f.Expose(s.Exposure.EV)
	} else {
		f.Expose(f.LikelyExposure())
	}
	if final && s.AntiAliasing == TAA {
		f.Jitter()
	}

	f.Rates(s.Foveation)
	f.Mask(s.Mask)
	f.EarlyGeometry()
	f.Cull(s.Culling)
	f.LateGeometry()
	if final && s.AmbientOcclusion || s.Show == passes.Occlusion {
		f.AmbientOcclusion()
	}
	if !final {
		return
	}

	f.Shadows(s.Shadows, s.CacheShadows)
	f.Lighting()
	f.Emission()
	f.Transparency()
	if s.AntiAliasing == TAA {
		f.AntiAlias()
	}
	if !s.Exposure.Fixed {
		f.Meter()
	}
	if s.Bloom {
		f.Bloom()
	}
}

// last lists the passes that write the picture. They change nothing else, so they
// can run again into another image, which is how screenshots are taken.
func (r *Renderer) last(output *gpu.Image) []gpu.Pass {
	if r.settings.Show != passes.Final {
		return r.frame.Inspect(output, r.settings.Show)
	}
	return r.frame.ToneMap(output)
}
