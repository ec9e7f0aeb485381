package passes

import "vrrender/internal/gpu"

// motion draws how far the surfaces that move have come since the last frame, or returns nil
// if none do. All other motion follows from depth and the head's.
func (v *ViewSet) motion(surfaces Surfaces) *gpu.Image {
	moves := func(k kind) bool { return k.Moving }
	if v.moved != nil || !v.frame.scene.Has(moves) {
		return v.moved
	}
	motion := v.image("motion", 1, gpu.RGBA16F, gpu.ColourAttachment|gpu.Storage)
	v.add(gpu.Pass{Name: "motion", Writes: gpu.Bindings{"motion": motion}, Steps: v.overCapacity("motion_clear.comp", nil)})
	v.draw(gpu.Pass{
		Name:    "motion",
		Reads:   v.frame.scene.MotionBindings(),
		Colours: []gpu.Attachment{{Image: motion}},
		Depth:   surfaces.Test(),
	}, func(k kind) (gpu.Pipeline, bool) {
		return gpu.Pipeline{Vertex: "motion.vert", Fragment: "motion.frag", Depth: gpu.TestEqual, CullBack: true}, moves(k)
	}, surfaces.Draws...)
	v.moved = motion
	return motion
}
