package verify

import (
	"context"

	"vrrender/internal/gpu"
	"vrrender/renderer"
)

// imageNames is a set of a frame's images.
type imageNames map[string]bool

// perEyeImages are those that passes write with one layer for one view and two for
// two. One frame alone would not tell them from, say, the shadow maps of two cascades.
func (v *verifier) perEyeImages(ctx context.Context) (imageNames, error) {
	perEye, matches := imageNames{}, map[string]int{}
	v.renderer.Configure(v.held())
	for views := 1; views <= len(bothEyes); views++ {
		v.renderer.Attach(func(_ *gpu.Scope, _ *renderer.Frame, list []gpu.Pass) []gpu.Pass {
			for _, pass := range list {
				for _, output := range pass.Outputs() {
					if i, ok := output.(*gpu.Image); ok && i.Layers == views && matches[i.Name] == views-1 {
						matches[i.Name], perEye[i.Name] = views, views == len(bothEyes)
					}
				}
			}
			return list
		})
		if err := v.renderer.Prepare(ctx, gpu.Target{Image: new(gpu.StandIn(v.target(views)))}); err != nil {
			return nil, err
		}
	}
	return perEye, nil
}
