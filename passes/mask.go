package passes

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/gbuffer"
	"vrrender/internal/gpu"
	"vrrender/shaders"
	"vrrender/visibility"
)

// HiddenArea is an empty G-buffer, whose stencil marks what the lenses hide.
type HiddenArea struct {
	gBuffer gbuffer.GBuffer
	mesh    *maskMesh
}

// Mask clears depth and stencil and, if on, stamps each view's hidden-area mesh into its own layer.
// It also stamps the parts of a layer that no region shows.
func (v *ViewSet) Mask(on bool) HiddenArea {
	f := v.frame
	mask := HiddenArea{gbuffer.New(f.scope, v.capacity.Layer, v.count), &maskMesh{scope: f.scope.Device.NewScope()}}
	f.scope.Defer(func() { mask.mesh.scope.Release() })
	if on {
		f.updates = append(f.updates, mask.mesh.update)
	}
	stamp := gpu.Pipeline{Depth: gpu.WriteNearer, Stencil: gpu.StampHidden}
	regions := stamp
	regions.Vertex = "region_mask.vert"
	v.add(gpu.Pass{
		Name:  "mask",
		Depth: gpu.Attachment{Image: mask.gBuffer.Depth, LoadOp: gpu.Clear},
		Steps: append(mask.mesh.steps(stamp, v.drawInRegions), gpu.Step{Pipeline: regions, Record: v.stampUnshown}),
	})
	return mask
}

// stampUnshown draws region_mask.vert's instances.
func (v *ViewSet) stampUnshown(c *gpu.Commands) {
	const quad = 6
	if !v.layout.HasInset() {
		return
	}
	if !v.layout.Apart {
		v.drawInRegions(c, quad*shaders.InsetSides)
	}
	c.Clip(image.Rectangle{Max: v.layout.Layer})
	c.DrawInstance(quad*shaders.Gaps, shaders.Regions)
}

// maskMesh holds the triangles of all eyes and then of their insets, each corner tagged in Z with its place in that order.
type maskMesh struct {
	masks   [shaders.Regions * shaders.MaxViews]*visibility.Mask
	scope   *gpu.Scope
	corners *gpu.Buffer // on the host, and never rewritten, so it needs no barrier
	count   int
}

func (mesh *maskMesh) update(p *Parameters) error {
	var masks [shaders.Regions * shaders.MaxViews]*visibility.Mask
	for n, view := range p.Views {
		masks[n], masks[shaders.MaxViews+n] = view.Mask, view.Inset.Mask
	}
	if masks == mesh.masks {
		return nil
	}
	var corners []mgl32.Vec3
	for view, mask := range masks {
		if mask == nil {
			continue
		}
		for _, index := range mask.Indices {
			corners = append(corners, mask.Vertices[index].Vec3(float32(view)))
		}
	}
	p.Sequence.Retire(mesh.scope)
	scope := mesh.scope.Device.NewScope()
	buffer := scope.Buffer("hidden-area meshes", gpu.SizeOf[mgl32.Vec3](len(corners)), gpu.VertexBuffer, gpu.OnHost)
	copy(gpu.As[mgl32.Vec3](buffer.Bytes), corners)
	*mesh = maskMesh{masks, scope, buffer, len(corners)}
	return scope.Err()
}

// steps culls no faces, since runtimes wind these meshes either way.
func (mesh *maskMesh) steps(pipeline gpu.Pipeline, draw func(c *gpu.Commands, vertices int)) []gpu.Step {
	pipeline.Vertex = "mask.vert"
	pipeline.Vertices = []gpu.VertexLayout{{Stride: gpu.SizeOf[mgl32.Vec3](1), Attributes: []gpu.Attribute{{Format: gpu.RGB32F}}}}
	return []gpu.Step{{Pipeline: pipeline, Record: func(c *gpu.Commands) {
		if mesh.count > 0 {
			c.BindVertices(mesh.corners)
			draw(c, mesh.count)
		}
	}}}
}
