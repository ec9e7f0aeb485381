package verify

import (
	"slices"

	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/renderer"
)

// pinDrawOrder forgets what the last frame saw, which would be drawn first and depends on the
// eyes and the mask. All is then drawn in order from the head, so ties in depth fall the same way.
func pinDrawOrder(_ *gpu.Scope, frame *renderer.Frame, list []gpu.Pass) []gpu.Pass {
	return slices.Concat(frame.Surfaces.Forget, list)
}

// pinRates gives one eye the shading rates of both, on a device that has one rate image for the two.
func (v *verifier) pinRates(scope *gpu.Scope, frame *renderer.Frame, list []gpu.Pass) []gpu.Pass {
	first := slices.IndexFunc(list, func(p gpu.Pass) bool { return p.Rates != nil })
	if first < 0 || v.device.LayeredRates {
		return list
	}
	rates, texel := list[first].Rates, v.device.RateTexel
	shared := scope.Buffer("rates of both eyes", rates.Size.X*rates.Size.Y, 0, gpu.OnHost)
	if scope.Err() != nil {
		return list
	}
	both := foveation.LayerMap{Map: foveation.Map{Rings: v.Settings.Rings()}}
	both.Update(frame.Eyes.Layout(), texel, v.views(v.moved(0, 0), bothEyes)...)
	both.Write(gpu.As[foveation.Rate](shared.Bytes), foveation.Coarsest(v.device.MaxFragment))
	return slices.Insert(list, first, gpu.Filling("pin rates", rates, shared))
}
