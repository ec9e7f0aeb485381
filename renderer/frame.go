package renderer

import (
	"vrrender/internal/gpu"
	"vrrender/passes"
)

// declare lists a frame's passes, in order, up to the last.
func (r *Renderer) declare(f *passes.Frame) {
	s := r.settings
	f.Cull(s.Culling == CullFrustum)
	if r.Foveated() {
		f.Rates(s.Foveation)
	}
	f.Mask(s.Mask)
	f.Depth()
	f.Geometry()
	if s.Show != passes.Final {
		return
	}
	f.LightLists()
	f.Lighting()
	f.Emission()
}

// last is the pass that writes the picture. It changes nothing else, so it can
// run again into another image, which is how screenshots are taken.
func (r *Renderer) last(output *gpu.Image) gpu.Pass {
	if r.settings.Show != passes.Final {
		return r.frame.Inspect(output, r.settings.Show)
	}
	return r.frame.ToneMap(output)
}
