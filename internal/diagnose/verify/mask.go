package verify

import (
	"context"

	"vrrender/foveation"
	"vrrender/renderer"
)

// checkMask compares the pixels that the mask leaves with the same pixels unmasked.
func (v *verifier) checkMask(ctx context.Context) (report Report, err error) {
	if !v.Settings.Mask {
		return Report{unexercised(maskCheck, litImage, turnedOff)}, nil
	}
	settings := v.held()
	// By design occlusion ignores hidden surfaces, and the mask's edge is shaded at full rate.
	settings.AmbientOcclusion, settings.Foveation = false, foveation.Off
	if reachOf(settings) > 0 { // traced light ignores them too, so the edge itself is compared without it
		if report, err = v.compareMasked(ctx, tracedLight, settings); err != nil {
			return nil, err
		}
	}
	settings.GI, settings.Reflections = false, false
	toTheEdge, err := v.compareMasked(ctx, litImage, settings)
	return append(toTheEdge, report...), err
}

func (v *verifier) compareMasked(ctx context.Context, pass string, settings renderer.Settings) (Report, error) {
	scope := v.device.NewScope()
	defer scope.Release()
	on, off, err := v.filmOnAndOff(ctx, scope, settings, tapLightBehindGlass, func(s *renderer.Settings) { s.Mask = false })
	if err != nil {
		return nil, err
	}
	visible := func(eye int) func(int) bool {
		depth, _ := on.lit(0, eye)
		return depth.visible
	}
	if !inAnyEye(func(eye int) bool {
		depth, _ := on.lit(0, eye)
		return anyTexel(depth, func(n int) bool { return !depth.visible(n) })
	}) {
		return Report{unexercised(maskCheck, pass, "the headset's mask hides nothing")}, nil
	}
	return Report{v.compareEroded(maskCheck, pass, identical, on, off, visible, reachOf(settings))}, nil
}
