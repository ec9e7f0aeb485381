package verify

import (
	"context"

	"vrrender/passes"
	"vrrender/renderer"
	"vrrender/scenes/prepare"
)

// checkCulling compares each kind of culling, up to the chosen one, with none.
func (v *verifier) checkCulling(ctx context.Context) (report Report, err error) {
	if v.Settings.Culling == passes.CullNothing {
		return Report{unexercised("culling", "cull", turnedOff)}, nil
	}
	scope := v.device.NewScope()
	defer scope.Release()
	s := shot{settings: v.held(), eyes: bothEyes, path: v.tour(), tap: tapLight}
	// These take time, and can show nothing that depth and plain lighting do not. Reflections stay: they show what is culled.
	s.settings.Shadows, s.settings.AmbientOcclusion, s.settings.Bloom = false, false, false
	s.settings.Culling = passes.CullNothing
	whole, err := v.film(ctx, scope, s)
	if err != nil {
		return nil, err
	}
	// Only occlusion culling sorts the draws.
	turned := s
	turned.pins = []renderer.Probe{lastWins}
	if whole.tiesTurned, err = v.film(ctx, scope, turned); err != nil {
		return nil, err
	}
	allowed := identical
	if v.renderer.Scene().Has(prepare.Kind.SeeThrough) { // layers are added up in the order of their draws
		allowed = rounding
	}
	for s.settings.Culling < v.Settings.Culling {
		s.settings.Culling++
		culled, err := v.film(ctx, scope, s)
		if err != nil {
			return nil, err
		}
		report = append(report, compareLight(s.settings.Culling.String()+" culling", "cull", allowed, culled, whole, everywhere))
	}
	return report, nil
}
