package passes

import (
	"cmp"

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
	mesh := &capMesh{loops: newHostMesh[mgl32.Vec2](f, "caps' outlines", gpu.RG32F), cover: newHostMesh[mgl32.Vec2](f, "caps' cover", gpu.RG32F)}
	f.updates = append(f.updates, func(p *Parameters) error { return mesh.update(f.scene.Section().Caps, p.Sequence) })
	solids, gBuffer := v.image("solids cut", 1, gpu.RG16F, gpu.ColourAttachment), occluders.gBuffer
	v.add(gpu.Pass{
		Name:    "caps",
		Colours: []gpu.Attachment{{Image: solids, LoadOp: gpu.Clear}},
		Depth:   gBuffer.Test(),
		Steps:   mesh.loops.steps(gpu.Pipeline{Vertex: "cap.vert", Fragment: "cap_count.frag", Blend: gpu.Add, Clockwise: true}, v.drawInRegions),
	})
	v.add(gpu.Pass{
		Name:    "caps",
		Reads:   gpu.Bindings{"solids": solids},
		Colours: gBuffer.Attachments(gpu.Load),
		Depth:   gpu.Attachment{Image: gBuffer.Depth},
		Steps:   mesh.cover.steps(gpu.Pipeline{Vertex: "cap.vert", Fragment: "cap.frag", Depth: gpu.WriteNearer}, v.drawInRegions),
	})
	return occluders
}

// capMesh has the triangles of all the outlines, and two that cover them.
type capMesh struct {
	outlines     []scenes.Outline
	loops, cover *hostMesh[mgl32.Vec2]
}

func (mesh *capMesh) update(outlines []scenes.Outline, sequence *gpu.Sequence) error {
	if len(outlines) == len(mesh.outlines) && (len(outlines) == 0 || &outlines[0] == &mesh.outlines[0]) {
		return nil
	}
	mesh.outlines = outlines
	loops, cover := capTriangles(outlines)
	return cmp.Or(mesh.loops.replace(loops, sequence), mesh.cover.replace(cover, sequence))
}

func capTriangles(outlines []scenes.Outline) (loops, cover []mgl32.Vec2) {
	if len(outlines) == 0 {
		return nil, nil
	}
	all := visibility.BoxAround()
	for _, outline := range outlines {
		loops, all = appendHalves(loops, outline.Points), all.Union(visibility.Box{Min: outline.Low.Vec3(0), Max: outline.High.Vec3(0)})
	}
	margin := all.HalfSize().Vec2().Mul(0.1) // so that no pixel on the rim is lost to snapping
	low, high := all.Min.Vec2().Sub(margin), all.Max.Vec2().Add(margin)
	return loops, appendHalves(nil, []mgl32.Vec2{low, {high.X(), low.Y()}, high, {low.X(), high.Y()}})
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
