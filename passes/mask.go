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
	mask := HiddenArea{gbuffer.New(f.scope, v.capacity.Layer, v.count), &maskMesh{triangles: newHostMesh[mgl32.Vec3](f, "hidden-area meshes", gpu.RGB32F)}}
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
	masks     [shaders.Regions * shaders.MaxViews]*visibility.Mask
	triangles *hostMesh[mgl32.Vec3]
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
	mesh.masks = masks
	return mesh.triangles.replace(corners, p.Sequence)
}

// steps culls no faces, since runtimes wind these meshes either way.
func (mesh *maskMesh) steps(pipeline gpu.Pipeline, draw func(c *gpu.Commands, vertices int)) []gpu.Step {
	pipeline.Vertex = "mask.vert"
	return mesh.triangles.steps(pipeline, draw)
}
