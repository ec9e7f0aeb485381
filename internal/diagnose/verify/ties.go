package verify

import (
	"slices"

	"vrrender/internal/gpu"
	"vrrender/renderer"
)

// lastWins turns every tie in depth the other way, to the surface that is drawn last.
func lastWins(_ *gpu.Scope, _ *renderer.Frame, list []gpu.Pass) []gpu.Pass {
	for n := range list {
		steps := slices.Clone(list[n].Steps)
		for at := range steps {
			if depth := &steps[at].Pipeline.Depth; *depth == gpu.WriteNearer {
				*depth = gpu.WriteAsNear
			}
		}
		list[n].Steps = steps
	}
	return list
}

// untied reports whether a pixel's light owes nothing to the order of the draws, given the same shot with [lastWins].
func (f *footage) untied(frame, eye int) func(n int) bool {
	if f.tiesTurned == nil {
		return everyTexel
	}
	_, first := f.lit(frame, eye)
	_, last := f.tiesTurned.lit(frame, eye)
	return func(n int) bool { return first.same(&last, n) }
}
