package passes

import "vrrender/internal/gpu"

// veils draws the motion of the BLEND surfaces that lie before a pixel's depth, being too faint to
// have given it. It also returns the image that is to keep them for the next frame. Both are nil in a scene with no blends.
func (v *ViewSet) veils(surfaces Surfaces) (now, previous *gpu.Image) {
	if !v.frame.scene.Has(kind.Blends) {
		return nil, nil
	}
	previous = v.frame.lasting.veils.get(v.frame, v.track, func(s *gpu.Scope) *gpu.Image {
		return s.Image(v.imageSpec("previous veils", 1, gpu.RGBA16F, gpu.CopyDestination))
	})
	now = v.stillMotion("veils", "taa")
	v.draw(gpu.Pass{
		Name:    "taa",
		Reads:   v.frame.scene.MotionBindings(),
		Colours: []gpu.Attachment{{Image: now}},
		Depth:   surfaces.Test(),
	}, func(k kind) (gpu.Pipeline, bool) {
		return gpu.Pipeline{
			Vertex: "moving_mesh.vert", Fragment: "veil.frag", Constants: gpu.Constants{"MOVES": gpu.Flag(k.Moving)},
			Depth: gpu.TestNearer, CullBack: true, Blend: gpu.Add,
		}, k.Blends()
	}, surfaces.Draws...)
	return now, previous
}
