package passes

import (
	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/shaders"
)

// A prop's rank says what it shows over.
const (
	overScene = 1 + iota
	overPanel
)

func rankOf(prop scenes.Prop) float32 {
	switch {
	case prop.InFront:
		return overPanel
	case prop.OverScene:
		return overScene
	}
	return 0
}

// Props draws the controllers and pointers of the frame's parameters into finished regions, if any
// are carried. They move with the hands, so they stay out of the history, and out of the exposure.
func (v *ViewSet) Props(painted Painted, surfaces Surfaces, carried bool) Painted {
	if !carried {
		return painted
	}
	props, count, inFront := gpu.NewStream[shaders.Prop](v.frame.scope, "props", scenes.MaxProps, gpu.StorageBuffer), 0, false
	v.frame.eachFrame(func(p *Parameters) {
		if count, inFront = min(len(p.Props), scenes.MaxProps), false; count == 0 {
			return
		}
		// All are sent, however few are used, so that the frame's commands stay the same.
		all := props.Write(scenes.MaxProps)
		for n, prop := range p.Props[:count] {
			all[n] = shaders.Prop{From: prop.From.Vec4(prop.FromRadius), To: prop.To.Vec4(prop.ToRadius), Colour: prop.Colour.Vec4(rankOf(prop))}
			inFront = inFront || prop.InFront
		}
	})
	draw := func(c *gpu.Commands) { v.drawInRegions(c, scenes.MaxProps*shaders.PropVertices) }
	v.add(gpu.Pass{
		Name:    "props",
		When:    func() bool { return count > 0 },
		Reads:   gpu.Bindings{"props": props.Buffer},
		Colours: []gpu.Attachment{{Image: painted.image}},
		Depth:   gpu.Attachment{Image: surfaces.Depth},
		// The first step puts some in place of the scene's depth, and the second sorts them all.
		Steps: []gpu.Step{
			{Pipeline: gpu.Pipeline{
				Vertex: "props.vert", Fragment: "props.frag", Depth: gpu.WriteAlways, CullBack: true, Constants: gpu.Constants{"LEAST_RANK": overScene},
			}, Record: draw},
			{Pipeline: gpu.Pipeline{Vertex: "props.vert", Fragment: "props.frag", Depth: gpu.WriteNearer, CullBack: true}, Record: draw},
		},
	})
	painted.overlays = append(painted.overlays, v.lift(props.Buffer).Only(func() bool { return inFront }))
	return painted
}

// lift leaves alpha in a display's image only where there are props in front of the panel, so that a compositor can lay them over it.
func (v *ViewSet) lift(props *gpu.Buffer) gpu.Pass {
	steps := fullscreen("lift.frag", gpu.Constants{"CLEARS": 1})
	steps[0].Pipeline.Blend = gpu.Multiply
	return gpu.Pass{
		Name:  "lift",
		Reads: gpu.Bindings{"props": props},
		Steps: append(steps, gpu.Step{
			Pipeline: gpu.Pipeline{
				Vertex: "props.vert", Fragment: "lift.frag", Blend: gpu.Add, CullBack: true,
				Constants: gpu.Constants{"LEAST_RANK": overPanel, "IN_PICTURE": gpu.Flag(!v.layout.Apart)},
			},
			Record: func(c *gpu.Commands) { v.drawInOutput(c, scenes.MaxProps*shaders.PropVertices) },
		}),
	}
}
