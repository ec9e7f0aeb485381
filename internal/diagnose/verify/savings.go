package verify

import (
	"context"
	"fmt"

	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/passes"
	"vrrender/renderer"
	"vrrender/scenes/prepare"
)

const (
	maskCheck   = "mask"
	litImage    = "lit image"
	tracedLight = "traced light"
	turnedOff   = "it is turned off"
	// tracedReach is how many pixels away bounced light and reflections read the G-buffer, to find faces, blur and enlarge.
	tracedReach = 16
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
	return Report{v.compareInset(maskCheck, pass, identical, on, off, visible, reachOf(settings))}, nil
}

// reachOf is how far a pixel's light depends on the surfaces at others.
func reachOf(s renderer.Settings) int { return tracedReach * gpu.Flag(s.GI || s.Reflections) }

func (v *verifier) filmOnAndOff(ctx context.Context, scope *gpu.Scope, settings renderer.Settings, tap func(*footage, []gpu.Pass) []gpu.Pass, turnOff func(*renderer.Settings)) (on, off *footage, err error) {
	s := shot{settings: settings, eyes: bothEyes, path: v.still(), tap: tap}
	if on, err = v.film(ctx, scope, s); err != nil {
		return nil, nil, err
	}
	turnOff(&s.settings)
	off, err = v.film(ctx, scope, s)
	return on, off, err
}

// region says which of an eye's pixels to compare.
type region func(eye int) func(n int) bool

func everywhere(int) func(int) bool { return everyTexel }

// compareInset compares one frame in a region less a margin, which in a small picture may be all of it.
func (v *verifier) compareInset(check, pass string, t tolerance, got, want *footage, whole region, margin int) Row {
	showsSurface := func(within region) bool {
		return inAnyEye(func(eye int) bool {
			depth, _ := got.lit(0, eye)
			inside := within(eye)
			return anyTexel(depth, func(n int) bool { return depth.drawn(n) && inside(n) })
		})
	}
	inner := v.inset(whole, margin)
	if !showsSurface(inner) && showsSurface(whole) {
		return unexercised(check, pass, "no surface is clear of the margin at this size")
	}
	return compareLight(check, pass, t, got, want, inner)
}

// inset leaves out of a region the pixels that have one outside it within a margin, across and down.
func (v *verifier) inset(whole region, margin int) region {
	return func(eye int) func(int) bool {
		holds, width, count := whole(eye), v.Size.X, v.Size.X*v.Size.Y
		for _, axis := range []struct{ stride, length int }{{1, width}, {width, v.Size.Y}} {
			lost := make([]bool, count)
			for n := range count {
				if at := n / axis.stride % axis.length; !holds(n) {
					for step := max(-margin, -at); step <= min(margin, axis.length-1-at); step++ {
						lost[n+step*axis.stride] = true
					}
				}
			}
			holds = func(n int) bool { return !lost[n] }
		}
		return holds
	}
}

// compareLight compares the depth and the lit image of every frame, where got's mask leaves them visible.
func compareLight(check, pass string, t tolerance, got, want *footage, within region) Row {
	var comparisons []*comparison
	anyDrawn := false
	for frame := range got.path {
		lights := &comparison{name: fmt.Sprintf("light in frame %d", frame+1)}
		depths := &comparison{name: fmt.Sprintf("depth in frame %d", frame+1)}
		for _, eye := range bothEyes {
			gotDepth, gotLight := got.lit(frame, eye)
			wantDepth, wantLight := want.lit(frame, eye)
			inside := within(eye)
			counts := func(n int) bool { return gotDepth.visible(n) && inside(n) }
			untied := want.untied(frame, eye)
			lights.eyes = append(lights.eyes, pair{gotLight, wantLight, func(n int) bool { return counts(n) && untied(n) }})
			depths.eyes = append(depths.eyes, pair{gotDepth, wantDepth, counts})
			anyDrawn = anyDrawn || anyTexel(wantDepth, func(n int) bool { return wantDepth.drawn(n) && counts(n) })
		}
		comparisons = append(comparisons, lights, depths)
	}
	if !anyDrawn {
		return nothingInView(check, pass)
	}
	return judge(check, pass, t, comparisons...)
}

func inAnyEye(holds func(eye int) bool) bool { return holds(0) || holds(1) }
