package passes

import (
	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/shaders"
)

// Props draws the controllers and pointers of the frame's parameters into finished regions, if any
// are carried. They move with the hands, so they stay out of the history, and out of the exposure.
func (v *ViewSet) Props(painted Painted, surfaces Surfaces, carried bool) Painted {
	if !carried {
		return painted
	}
	props, count := gpu.NewStream[shaders.Prop](v.frame.scope, "props", scenes.MaxProps, gpu.StorageBuffer), 0
	v.frame.eachFrame(func(p *Parameters) {
		if count = min(len(p.Props), scenes.MaxProps); count == 0 {
			return
		}
		// All are sent, however few are used, so that the frame's commands stay the same.
		all := props.Write(scenes.MaxProps)
		for n, prop := range p.Props[:count] {
			all[n] = shaders.Prop{From: prop.From.Vec4(prop.FromRadius), To: prop.To.Vec4(prop.ToRadius), Colour: prop.Colour.Vec4(1)}
		}
	})
	v.add(gpu.Pass{
		Name:    "props",
		When:    func() bool { return count > 0 },
		Reads:   gpu.Bindings{"props": props.Buffer},
		Colours: []gpu.Attachment{{Image: painted.image}},
		Depth:   gpu.Attachment{Image: surfaces.Depth},
		Steps: []gpu.Step{{
			Pipeline: gpu.Pipeline{Vertex: "props.vert", Fragment: "props.frag", Depth: gpu.WriteNearer, CullBack: true},
			Record:   func(c *gpu.Commands) { v.drawInRegions(c, scenes.MaxProps*shaders.PropVertices) },
		}},
	})
	return painted
}
