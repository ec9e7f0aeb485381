package passes

import (
	"vrrender/gbuffer"
	"vrrender/internal/gpu"
	"vrrender/internal/gpuscene"
)

// Occluders is a G-buffer with what was seen last frame drawn into it.
type Occluders struct {
	gBuffer    gbuffer.GBuffer
	rates      Rates
	early      EarlyDraws
	reflective bool
	motion     *gpu.Image
}

// Surfaces is the finished G-buffer, and the draws that made it.
type Surfaces struct {
	gbuffer.GBuffer
	Draws []gpuscene.DrawList
	// Forget, if run ahead of a frame, leaves all to its late draws, as in a first frame.
	Forget []gpu.Pass
	rates  Rates
	// reflective says that reflections are to be traced from it.
	reflective bool
	// motion is that of the solid surfaces, if it was drawn with them.
	motion *gpu.Image
}

// EarlyGeometry starts the G-buffer with what was seen last frame. That is drawn
// from front to back, so nearly every pixel is shaded once with no depth pass.
func (v *ViewSet) EarlyGeometry(mask HiddenArea, rates Rates, early EarlyDraws, reflective, needsMotion bool) Occluders {
	o := Occluders{gBuffer: mask.gBuffer, rates: rates, early: early, reflective: reflective}
	if needsMotion {
		o.motion = v.crowdMotion()
	}
	v.geometry(o, early.list, gpu.DontCare)
	return o
}

// LateGeometry finishes it with what has come into sight.
func (v *ViewSet) LateGeometry(visible Visible) Surfaces {
	o := visible.occluders
	for _, late := range visible.late {
		v.geometry(o, late, gpu.Load)
	}
	return Surfaces{o.gBuffer, append([]gpuscene.DrawList{o.early.list}, visible.late...), o.early.forget, o.rates, o.reflective, o.motion}
}

func (v *ViewSet) geometry(into Occluders, list gpuscene.DrawList, load gpu.LoadOp) {
	pass := gpu.Pass{
		Name:    "gbuffer",
		Colours: into.gBuffer.Attachments(load),
		Depth:   gpu.Attachment{Image: into.gBuffer.Depth},
		Rates:   into.rates.attachment,
	}
	if v.track.jittered {
		pass.Textures = v.frame.scene.OneMipmapEach
	}
	if into.motion != nil {
		pass.Reads, pass.Colours = v.frame.scene.MotionBindings(), append(pass.Colours, gpu.Attachment{Image: into.motion})
	}
	v.draw(pass, func(k kind) (gpu.Pipeline, bool) {
		pipeline := gpu.Pipeline{
			Fragment: "gbuffer.frag",
			Constants: gpu.Constants{
				"CUTOUT": gpu.Flag(k.Cutout()), "TRACES_CLEARCOAT": gpu.Flag(into.reflective && k.SpecularOrClearcoat),
				"ANTI_ALIASED": gpu.Flag(v.track.jittered), "DITHERS_MIPMAPS": gpu.Flag(v.track.jittered),
			},
			Depth: gpu.WriteNearer, CullBack: true,
			FullRate: k.Cutout(), // or a discard would drop a whole block
		}
		if into.motion != nil {
			pipeline.Vertex, pipeline.Fragment, pipeline.Constants["MOVES"] = "moving_mesh.vert", "crowd.frag", gpu.Flag(k.Moving)
		}
		return pipeline, k.Solid()
	}, list)
}
