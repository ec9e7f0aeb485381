package passes

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/visibility"
)

// Caps closes the solids that the scene's section cuts, if it has one. A pass counts the solids at each
// pixel from their outlines, which may overlap and have holes. Another fills the plane where there are any.
func (v *ViewSet) Caps(occluders Occluders) Occluders {
	f := v.frame
	if !f.scene.IsCut() {
		return occluders
	}
	mesh := &capMesh{scope: f.scope.Device.NewScope()}
	f.scope.Defer(func() { mesh.scope.Release() })
	f.updates = append(f.updates, func(p *Parameters) error { return mesh.update(f.scene.Section().Caps, p.Sequence) })
	steps := func(pipeline gpu.Pipeline, corners *cornerList) []gpu.Step {
		pipeline.Vertex = "cap.vert"
		pipeline.Vertices = []gpu.VertexLayout{{Stride: gpu.SizeOf[mgl32.Vec2](1), Attributes: []gpu.Attribute{{Format: gpu.RG32F}}}}
		return []gpu.Step{{Pipeline: pipeline, Record: func(c *gpu.Commands) {
			if corners.count > 0 {
				c.BindVertices(corners.buffer)
				v.drawInRegions(c, corners.count)
			}
		}}}
	}
	solids, gBuffer := v.image("solids cut", 1, gpu.RG16F, gpu.ColourAttachment), occluders.gBuffer
	v.add(gpu.Pass{
		Name:    "caps",
		Colours: []gpu.Attachment{{Image: solids, LoadOp: gpu.Clear}},
		Depth:   gBuffer.Test(),
		Steps:   steps(gpu.Pipeline{Fragment: "cap_count.frag", Blend: gpu.Add, Clockwise: true}, &mesh.loops),
	})
	v.add(gpu.Pass{
		Name:    "caps",
		Reads:   gpu.Bindings{"solids": solids},
		Colours: gBuffer.Attachments(gpu.Load),
		Depth:   gpu.Attachment{Image: gBuffer.Depth},
		Steps:   steps(gpu.Pipeline{Fragment: "cap.frag", Depth: gpu.WriteNearer}, &mesh.cover),
	})
	return occluders
}

// capMesh has the triangles of all the outlines, and two that cover them.
type capMesh struct {
	outlines     []scenes.Outline
	scope        *gpu.Scope
	loops, cover cornerList
}

type cornerList struct {
	buffer *gpu.Buffer // on the host, and never rewritten, so it needs no barrier
	count  int
}

func (mesh *capMesh) update(outlines []scenes.Outline, sequence *gpu.Sequence) error {
	if len(outlines) == len(mesh.outlines) && (len(outlines) == 0 || &outlines[0] == &mesh.outlines[0]) {
		return nil
	}
	sequence.Retire(mesh.scope)
	if *mesh = (capMesh{outlines: outlines, scope: mesh.scope.Device.NewScope()}); len(outlines) == 0 {
		return nil
	}
	var corners []mgl32.Vec2
	all := visibility.BoxAround()
	for _, outline := range outlines {
		corners, all = appendHalves(corners, outline.Points), all.Union(visibility.Box{Min: outline.Low.Vec3(0), Max: outline.High.Vec3(0)})
	}
	margin := all.HalfSize().Vec2().Mul(0.1) // so that no pixel on the rim is lost to snapping
	low, high := all.Min.Vec2().Sub(margin), all.Max.Vec2().Add(margin)
	mesh.loops, mesh.cover = mesh.upload(corners), mesh.upload(appendHalves(nil, []mgl32.Vec2{low, {high.X(), low.Y()}, high, {low.X(), high.Y()}}))
	return mesh.scope.Err()
}

func (mesh *capMesh) upload(corners []mgl32.Vec2) cornerList {
	buffer := mesh.scope.Buffer("caps", gpu.SizeOf[mgl32.Vec2](len(corners)), gpu.VertexBuffer, gpu.OnHost)
	copy(gpu.As[mgl32.Vec2](buffer.Bytes), corners)
	return cornerList{buffer, len(corners)}
}

// appendHalves adds triangles whose signed areas add up to a loop's. Halving it keeps most of them small, as a fan would not.
func appendHalves(corners, loop []mgl32.Vec2) []mgl32.Vec2 {
	if len(loop) < 3 {
		return corners
	}
	middle := len(loop) / 2
	corners = append(corners, loop[0], loop[middle], loop[len(loop)-1])
	return appendHalves(appendHalves(corners, loop[:middle+1]), loop[middle:])
}
