package gpuscene

import (
	"cmp"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/scenes/prepare"
	"vrrender/shaders"
)

var positionBytes = gpu.SizeOf[mgl32.Vec3](1)

// DrawList holds indirect draws that the GPU writes: for each batch and region a count,
// and a stretch with room for all of its cluster instances.
type DrawList struct {
	Draws, Counts *gpu.Buffer
	countBytes    int
	regions       int
}

// NewDrawList creates a list for views of so many regions. Its content is undefined until it is written or emptied.
func (s *Scene) NewDrawList(scope *gpu.Scope, name string, regions int) DrawList {
	countBytes := gpu.SizeOf[uint32](shaders.Regions * max(len(s.Batches), 1))
	return DrawList{
		Draws:      s.ListBuffer(scope, name, gpu.IndirectBuffer, func() int { return gpu.SizeOf[shaders.Draw](regions * s.Draws) }),
		Counts:     scope.Buffer(name+", counts", countBytes, gpu.IndirectBuffer|gpu.StorageBuffer, gpu.OnDevice),
		countBytes: countBytes,
		regions:    regions,
	}
}

// Empty returns a pass that empties the list.
func (l DrawList) Empty(name string) gpu.Pass { return gpu.Zeroing(name, l.Counts, l.countBytes) }

// Swap exchanges two lists, for the passes that already refer to them too.
func (l DrawList) Swap(other DrawList) {
	*l.Draws, *other.Draws = *other.Draws, *l.Draws
	*l.Counts, *other.Counts = *other.Counts, *l.Counts
}

// Draw completes a pass with the steps that draw some lists into their regions. For each kind of
// instance, choose gives the pipeline's own settings, or false to leave that kind out.
// Back faces are culled where the pipeline asks for it and the material allows.
func (s *Scene) Draw(pass gpu.Pass, regions *[]image.Rectangle, choose func(prepare.Kind) (gpu.Pipeline, bool), lists ...DrawList) gpu.Pass {
	pass.Reads = pass.Reads.With(gpu.Bindings{"instances": s.instances, "materials": s.materials, "mappings": s.mappings})
	pass.Textures = cmp.Or(pass.Textures, s.textures)
	for _, list := range lists {
		pass.Uses = append(pass.Uses, gpu.Use{Resource: list.Draws, Access: gpu.DrawArguments}, gpu.Use{Resource: list.Counts, Access: gpu.DrawArguments})
	}
	for _, buffer := range []*gpu.Buffer{s.positions, s.attributes, s.extras, s.indices} {
		pass.Uses = append(pass.Uses, gpu.Use{Resource: buffer, Access: gpu.VertexInput})
	}
	pass.Steps = []gpu.Step{{Record: func(c *gpu.Commands) {
		c.BindVertices(s.positions, s.attributes, s.extras)
		c.BindIndices(s.indices)
	}}}
	for n, b := range s.Batches {
		pipeline, wanted := choose(b.Kind)
		if !wanted {
			continue
		}
		constants := gpu.Constants{
			"HAS_EXTRAS": gpu.Flag(s.HasExtras), "HAS_MAPPINGS": gpu.Flag(s.HasMappings), "POINTS": gpu.Flag(b.Kind.Topology == scenes.Points),
			"HAS_TEXTURES": gpu.Flag(s.HasTextures || b.Kind.Anisotropic),
		}
		pipeline.Vertex, pipeline.Vertices, pipeline.Constants = cmp.Or(pipeline.Vertex, "mesh.vert"), s.vertexLayouts(), constants.With(pipeline.Constants)
		if s.IsCut() {
			pipeline.Vertex = shaders.Cut(pipeline.Vertex)
		}
		pipeline.Corners = b.Kind.Topology.Corners()
		pipeline.CullBack, pipeline.Clockwise = pipeline.CullBack && !b.Kind.DoubleSided, b.Kind.Mirrored
		pass.Steps = append(pass.Steps, gpu.Step{Pipeline: pipeline, Record: func(c *gpu.Commands) {
			for region, area := range *regions {
				c.Clip(area)
				first, room := s.stretch(n, region)
				for _, list := range lists {
					c.DrawIndirect(list.Draws, first, room, list.Counts, shaders.Regions*n+region)
				}
			}
		}})
	}
	return pass
}

// stretch is where parts.glsl puts a batch's draws for a region.
func (s *Scene) stretch(batch, region int) (first, room int) {
	b := &s.Batches[batch]
	return region*s.Draws + b.First, b.End - b.First
}

// vertexLayouts lists the attributes in the order of their locations in place.glsl and mesh_vertex.glsl. With no extras, all vertices share one that is not read.
func (s *Scene) vertexLayouts() []gpu.VertexLayout {
	return []gpu.VertexLayout{
		{Stride: positionBytes, Attributes: []gpu.Attribute{{Format: gpu.RGB32F}}},
		{Stride: gpu.SizeOf[shaders.VertexAttributes](1), Attributes: []gpu.Attribute{
			gpu.AttributeOf[shaders.VertexAttributes]("Uv", gpu.RG32F),
			gpu.AttributeOf[shaders.VertexAttributes]("Normal", gpu.RGBA16Snorm),
			gpu.AttributeOf[shaders.VertexAttributes]("Tangent", gpu.RGBA8Snorm),
		}},
		{Stride: gpu.SizeOf[shaders.VertexExtras](gpu.Flag(s.HasExtras)), Attributes: []gpu.Attribute{
			gpu.AttributeOf[shaders.VertexExtras]("Uv", gpu.RG32F),
			gpu.AttributeOf[shaders.VertexExtras]("Colour", gpu.RGBA16),
		}},
	}
}

// Tally says how much some lists draw.
type Tally struct {
	Instances, Clusters, Triangles int
}

// Tally waits for the GPU, and counts what is in some lists.
func (s *Scene) Tally(lists ...DrawList) (tally Tally, err error) {
	instances := map[uint32]bool{}
	for _, list := range lists {
		counts, err := gpu.DownloadBuffer[uint32](s.scope.Device, list.Counts)
		if err != nil {
			return tally, err
		}
		draws, err := gpu.DownloadBuffer[shaders.Draw](s.scope.Device, list.Draws)
		if err != nil {
			return tally, err
		}
		for n := range list.regions * len(s.Batches) {
			batch, region := n/list.regions, n%list.regions
			first, _ := s.stretch(batch, region)
			for _, draw := range draws[first:][:counts[shaders.Regions*batch+region]] {
				if draw.IndexCount == 0 { // struck from the list
					continue
				}
				instances[draw.FirstInstance/shaders.Regions] = true
				tally = Tally{len(instances), tally.Clusters + 1, tally.Triangles + int(draw.IndexCount)/3}
			}
		}
	}
	return tally, nil
}
