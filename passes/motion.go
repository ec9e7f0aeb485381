package passes

import "vrrender/internal/gpu"

// A crowd has over this many moving triangles, and they are most of its scene.
const smallestCrowd = 100_000

// crowdMotion returns an image for the G-buffer's passes to draw motion into, if that costs less than drawing what moves twice. Otherwise it is nil.
func (v *ViewSet) crowdMotion() *gpu.Image {
	if scene := v.frame.scene; scene.MovingTriangles <= max(smallestCrowd, scene.Triangles/2) || scene.IsCut() { // caps would keep the motion behind them
		return nil
	}
	return v.stillMotion("motion", "motion")
}

func (v *ViewSet) stillMotion(name, pass string) *gpu.Image {
	motion := v.image(name, 1, gpu.RGBA16F, gpu.ColourAttachment|gpu.Storage)
	v.add(gpu.Pass{Name: pass, Writes: gpu.Bindings{"motion": motion}, Steps: v.overCapacity("motion_clear.comp", nil)})
	return motion
}

// motion draws how far the surfaces that move have come since the last frame, or returns nil
// if none do. All other motion follows from depth and the head's.
func (v *ViewSet) motion(surfaces Surfaces) *gpu.Image {
	lacksMotion := func(k kind) bool { return k.Moving }
	if v.moved != nil || !v.frame.scene.Has(lacksMotion) {
		return v.moved
	}
	if v.moved = surfaces.motion; v.moved == nil {
		v.moved = v.stillMotion("motion", "motion")
	} else {
		lacksMotion = kind.SeeThrough // even one that stands still, to cover the crowd behind it
	}
	if !v.frame.scene.Has(lacksMotion) {
		return v.moved
	}
	v.draw(gpu.Pass{
		Name:    "motion",
		Reads:   v.frame.scene.MotionBindings(),
		Colours: []gpu.Attachment{{Image: v.moved}},
		Depth:   surfaces.Test(),
	}, func(k kind) (gpu.Pipeline, bool) {
		return gpu.Pipeline{Vertex: "motion.vert", Fragment: "motion.frag", Depth: gpu.TestEqual, CullBack: true}, lacksMotion(k)
	}, surfaces.Draws...)
	return v.moved
}
