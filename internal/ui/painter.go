package ui

import (
	"errors"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"vrrender/internal/gpu"
	"vrrender/internal/ui/native"
)

// Dear ImGui leaves out what is scrolled away, so the fullest page needs a fraction of this room.
const (
	mostVertices = 1 << 16
	mostIndices  = 3 * mostVertices
	atlasSide    = 1024
)

// atlas is the coverage of Dear ImGui's glyphs and, below those, of shaped text. Its revision rises whenever either changes.
type atlas struct {
	glyphs, shaped []byte
	revision       int
}

// painter puts Dear ImGui's triangles into images of one format.
type painter struct {
	scope    *gpu.Scope
	sequence *gpu.Sequence
	vertices *gpu.Stream[native.Vertex]
	indices  *gpu.Stream[uint32]
	texels   *gpu.Stream[byte]
	output   gpu.Image // stands for each frame's target

	atlasRevision  int
	newAtlas, over bool
	size           image.Point
	batches        []batch
}

// batch is a run of indices that share a clipping rectangle.
type batch struct {
	first, count int
	clip         image.Rectangle
}

func newPainter(device *gpu.Device, format gpu.Format) (*painter, error) {
	s := device.NewScope()
	p := &painter{
		scope:    s,
		vertices: gpu.NewStream[native.Vertex](s, "panel vertices", mostVertices, gpu.VertexBuffer),
		indices:  gpu.NewStream[uint32](s, "panel indices", mostIndices, gpu.IndexBuffer),
		texels:   gpu.NewStream[byte](s, "panel texels", 2*atlasSide*atlasSide, 0),
		output:   gpu.Image{ImageSpec: gpu.ImageSpec{Format: format, Layers: 1}},
	}
	// Each glyph has a blank column at its right, so the last one serves those at the left edge.
	round := gpu.Smooth
	round.U = gpu.Repeat
	glyphs := s.Image(gpu.ImageSpec{
		Name: "panel atlas", Size: image.Pt(atlasSide, 2*atlasSide), Format: gpu.R8,
		Usage: gpu.Sampled | gpu.CopyDestination, Sampler: round,
	})
	upload := gpu.Pass{
		Name:  "panel",
		Uses:  []gpu.Use{{Resource: p.texels.Buffer, Access: gpu.CopyFrom}, {Resource: glyphs, Access: gpu.CopyTo}},
		Steps: []gpu.Step{{Record: func(c *gpu.Commands) { c.CopyToImage(p.texels.Buffer, glyphs, glyphs.Size) }}},
		When:  func() bool { return p.newAtlas },
	}
	p.sequence = s.Sequence([]gpu.Pass{upload, p.drawing(glyphs, gpu.Clear), p.drawing(glyphs, gpu.Load)}, false)
	if err := s.Err(); err != nil {
		s.Release()
		return nil, err
	}
	return p, nil
}

func (p *painter) drawing(glyphs *gpu.Image, start gpu.LoadOp) gpu.Pass {
	layout := gpu.VertexLayout{Stride: gpu.SizeOf[native.Vertex](1), Attributes: []gpu.Attribute{
		{Format: gpu.RG32F}, {Format: gpu.RG32F, Offset: 8}, {Format: gpu.RGBA8, Offset: 16},
	}}
	return gpu.Pass{
		Name:    "panel",
		Reads:   gpu.Bindings{"atlas": glyphs},
		Uses:    []gpu.Use{{Resource: p.vertices.Buffer, Access: gpu.VertexInput}, {Resource: p.indices.Buffer, Access: gpu.VertexInput}},
		Colours: []gpu.Attachment{{Image: &p.output, LoadOp: start}},
		Area:    func() image.Point { return p.size },
		When:    func() bool { return p.over == (start == gpu.Load) },
		Steps: []gpu.Step{{
			Pipeline: gpu.Pipeline{Vertex: "ui.vert", Fragment: "ui.frag", Vertices: []gpu.VertexLayout{layout}, Blend: gpu.Over},
			Record: func(c *gpu.Commands) {
				c.BindVertices(p.vertices.Buffer)
				c.BindIndices(p.indices.Buffer)
				for _, b := range p.batches {
					c.DrawClipped(b.first, b.count, b.clip)
				}
			},
		}},
	}
}

func (p *painter) paint(data *imgui.DrawData, glyphs atlas, target gpu.Target, over bool) error {
	if data.TotalVtxCount() > mostVertices || data.TotalIdxCount() > mostIndices {
		return errors.New("the panel has more triangles than it has room for")
	}
	if err := p.sequence.Wait(); err != nil {
		return err
	}
	p.size, p.over = target.Size(), over
	if over {
		target.Continue(&p.output)
	} else {
		target.Borrow(&p.output)
	}
	if p.newAtlas = glyphs.revision != p.atlasRevision; p.newAtlas {
		texels := p.texels.Write(2 * atlasSide * atlasSide)
		copy(texels, glyphs.glyphs)
		copy(texels[atlasSide*atlasSide:], glyphs.shaped)
		p.atlasRevision = glyphs.revision
	}
	p.gather(data)
	p.sequence.Invalidate()
	return p.sequence.Submit(target)
}

// gather joins the draw lists into one mesh in clip space.
func (p *painter) gather(data *imgui.DrawData) {
	vertices, indices := p.vertices.Write(int(data.TotalVtxCount()))[:0], p.indices.Write(int(data.TotalIdxCount()))[:0]
	size := vec(p.size)
	p.batches = p.batches[:0]
	for _, list := range data.CommandLists() {
		for _, command := range list.Commands() {
			r := command.ClipRect()
			clip := image.Rect(int(r.X), int(r.Y), int(r.Z), int(r.W)).Intersect(image.Rectangle{Max: p.size})
			p.batches = append(p.batches, batch{len(indices) + int(command.IdxOffset()), int(command.ElemCount()), clip})
		}
		listVertices, listIndices := native.Geometry(list)
		for _, index := range listIndices {
			indices = append(indices, uint32(len(vertices))+uint32(index))
		}
		for _, v := range listVertices {
			v.Position = imgui.NewVec2(2*v.Position.X/size.X-1, 2*v.Position.Y/size.Y-1)
			v.UV.Y /= 2
			vertices = append(vertices, v)
		}
	}
}
