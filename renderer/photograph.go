package renderer

import (
	"cmp"
	"context"
	"image"

	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/passes"
	"vrrender/visibility"
)

// Photograph returns a still picture for each view: at full rate, with nothing laid over it, and at the last frame's exposure.
// No statistic counts its frames. The display's own must be prepared again afterwards.
func (r *Renderer) Photograph(ctx context.Context, size image.Point, bloom bool, views ...visibility.View) (pictures []*image.NRGBA, err error) {
	if err := cmp.Or(r.requireFrame(), r.Finish()); err != nil {
		return nil, err
	}
	still := r.settings
	still.Foveation, still.Mask, still.Bloom = foveation.Off, false, bloom && still.Bloom
	if !still.Exposure.Fixed {
		if still.Exposure.EV, err = r.frame.Exposure.EV(r.device); err != nil {
			return nil, err
		}
		still.Exposure.Fixed = true
	}
	scope := r.device.NewScope()
	defer scope.Release()
	defer r.stepAside(still)()
	target := gpu.Target{Image: scope.Image(gpu.ImageSpec{Name: "photograph", Size: size, Layers: 1, Format: gpu.RGBA8SRGB, Usage: gpu.ColourAttachment})}
	if err = scope.Err(); err == nil && !r.device.IsSoftware() { // where that would take minutes
		err = r.Settle(ctx)
	}
	for n := 0; err == nil && n < len(views); n++ {
		for frame := 0; err == nil && frame < still.FramesToSettle(); frame++ {
			err = cmp.Or(ctx.Err(), r.Render(views[n:n+1], target, 0))
		}
		if err == nil {
			var picture []*image.NRGBA
			picture, err = r.Screenshot()
			pictures = append(pictures, picture...)
		}
	}
	return pictures, cmp.Or(err, r.Finish())
}

// stepAside leaves the display's frames for some with other settings, and returns the way back.
func (r *Renderer) stepAside(settings Settings) (back func()) {
	use := func(settings Settings, state displayState) {
		r.displayState, r.frame = state, nil
		r.Configure(settings)
	}
	shown, display := r.settings, r.displayState
	use(settings, displayState{parameters: passes.Parameters{LightRays: display.parameters.LightRays}})
	return func() { use(shown, display) }
}
