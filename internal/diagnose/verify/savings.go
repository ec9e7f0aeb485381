package verify

import (
	"context"
	"fmt"

	"vrrender/internal/gpu"
	"vrrender/renderer"
)

const (
	maskCheck   = "mask"
	litImage    = "lit image"
	tracedLight = "traced light"
	turnedOff   = "it is turned off"
	// tracedReach is how many pixels away bounced light and reflections read the G-buffer, to find faces, blur and enlarge.
	tracedReach = 16
)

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

// compareEroded compares one frame in a region less a margin, which in a small picture may be all of it.
func (v *verifier) compareEroded(check, pass string, t tolerance, got, want *footage, whole region, margin int) Row {
	showsSurface := func(within region) bool {
		return inAnyEye(func(eye int) bool {
			depth, _ := got.lit(0, eye)
			inside := within(eye)
			return anyTexel(depth, func(n int) bool { return depth.drawn(n) && inside(n) })
		})
	}
	inner := v.erode(whole, margin)
	if !showsSurface(inner) && showsSurface(whole) {
		return unexercised(check, pass, "no surface is clear of the margin at this size")
	}
	return compareLight(check, pass, t, got, want, inner)
}

// erode leaves out of a region the pixels that have one outside it within a margin, across and down.
func (v *verifier) erode(whole region, margin int) region {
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
