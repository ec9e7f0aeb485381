// Package gpuscene puts a prepared scene on a device, keeps it up to date, and draws it.
package gpuscene

import (
	"context"

	"vrrender/internal/gpu"
	"vrrender/scenes/prepare"
	"vrrender/shaders"
)

// Scene is a scene on the GPU.
type Scene struct {
	*prepare.Layout
	SkyMaps SkyMaps
	// Rays is nil unless the scene was prepared to be traced.
	Rays *Rays
	// FirstLights is the start of LightBuffer, as uniforms, and LightsAreUniforms says that it has them all.
	LightBuffer, FirstLights *gpu.Buffer
	LightsAreUniforms        bool
	// OneMipmapEach is its textures, with samplers that blend no mipmaps but those of cut-outs.
	OneMipmapEach *gpu.Textures
	// Compressed says that its textures were allowed to be.
	Compressed bool
	// Shortfall, unless empty, tells the user what the textures lost so as to fit.
	Shortfall string

	scope       *gpu.Scope
	drawables   drawables
	detail      detail
	listBuffers map[*gpu.Scope]listBuffers

	positions, attributes, extras, indices, clusters *gpu.Buffer
	rest, deltas, previousPositions                  *gpu.Buffer
	instances, movers                                *gpu.Buffer
	materials, mappings                              *gpu.Buffer
	textures                                         *gpu.Textures
	images                                           []*gpu.Image
	rewriters                                        prepare.Rewriters
}

// Limits are those that a scene must be prepared within, to fit a device as it is now.
func Limits(device *gpu.Device) prepare.Limits {
	return prepare.Limits{
		Device: device.Name, FreeMB: device.FreeMB(),
		Textures: gpu.MaxTextures, Draws: int(device.Limits.MaxDrawIndirectCount),
	}
}

// Upload returns once the whole scene is on the device, with its mipmaps, or ctx has ended.
func Upload(ctx context.Context, device *gpu.Device, layout *prepare.Layout, c *prepare.Content, compress bool) (*Scene, error) {
	s := &Scene{Layout: layout, Compressed: compress, scope: device.NewScope(), detail: detail{work: c.Detail}, listBuffers: map[*gpu.Scope]listBuffers{}}
	u, freeMB := &uploader{scope: s.scope}, device.FreeMB()
	s.SkyMaps = u.sky(layout.Sky, layout.AlbedoTable())
	skyFilters := s.SkyMaps.firstFiltering(s.scope, layout.Sky)
	s.scope.Compile(skyFilters...)

	s.positions = table(u, "vertex positions", c.Positions, gpu.VertexBuffer)
	s.attributes = table(u, "vertex attributes", c.Attributes, gpu.VertexBuffer)
	s.extras = table(u, "vertex colours and second UVs", c.Extras, gpu.VertexBuffer)
	drawables, uploads := uploadDrawables(device, c.Drawables)
	s.drawables, s.indices, s.clusters, u.uploads = drawables, drawables.buffers["indices"], drawables.buffers["clusters"], append(u.uploads, uploads...)
	s.scope.Require(drawables.scope)
	s.scope.Defer(func() {
		s.detail.release()
		s.drawables.scope.Release()
	})
	s.rest = table(u, "vertices at rest", c.RestVertices, 0)
	s.deltas = table(u, "morph targets", c.MorphDeltas, 0)
	s.previousPositions = s.scope.Buffer("previous deformed positions", positionBytes*layout.DeformedVertices, gpu.StorageBuffer, gpu.OnDevice)
	s.instances = table(u, "instances", c.Instances, 0)
	s.materials = table(u, "materials", c.Materials, 0)
	s.mappings = table(u, "texture mappings", c.Mappings, 0)
	uniformBytes := min(gpu.SizeOf[shaders.Light](shaders.UniformLights), int(device.Limits.MaxUniformBufferRange))
	s.LightsAreUniforms = gpu.SizeOf[shaders.Light](layout.Lights) <= uniformBytes
	s.LightBuffer, s.FirstLights = table(u, "lights", c.Lights, gpu.UniformBuffer).Views(uniformBytes)
	s.movers = s.scope.Buffer("movers", gpu.SizeOf[shaders.Mover](layout.Movers), gpu.StorageBuffer, gpu.OnDevice)
	s.rewriters = prepare.Rewriters{
		Still: gpu.StreamInto[shaders.Instance](s.scope, s.instances), Moving: gpu.StreamInto[shaders.Mover](s.scope, s.movers),
		Materials: gpu.StreamInto[shaders.Material](s.scope, s.materials), Lights: gpu.StreamInto[shaders.Light](s.scope, s.LightBuffer),
		Mappings: gpu.StreamInto[shaders.Mapping](s.scope, s.mappings),
	}

	buffers := s.scope.Bytes() + 2*drawables.scope.Bytes() // with the levels of detail
	if c.Tracing != nil {                                  // the trees are yet to come, and about as large
		buffers *= 2
	}
	s.uploadWithTextures(ctx, u, c, max(freeMB<<20-buffers, 0))
	layout.Decoded(c)
	s.scope.Run(skyFilters...)
	err := s.scope.Err()
	if err == nil && c.Tracing != nil {
		var tracing *prepare.Tracing
		if tracing, err = c.Tracing(); err == nil {
			s.Rays = s.uploadRays(ctx, tracing)
			err = s.scope.Err()
		}
	}
	if err != nil {
		s.Release()
		return nil, err
	}
	return s, nil
}

// Release frees the scene's GPU memory.
func (s *Scene) Release() { s.scope.Release() }

// Follow returns a function that sends what has moved or changed with the coming frame of a sequence made in scope.
func (s *Scene) Follow(scope *gpu.Scope) (advance func()) {
	scope.ShareStreams(s.scope)
	return func() { s.Advance(s.rewriters) }
}

// CullingBindings are what cluster_instances.glsl reads, and the triangles themselves.
func (s *Scene) CullingBindings() gpu.Bindings {
	return gpu.Bindings{"instances": s.instances, "clusters": s.clusters, "positions": s.positions, "indices": s.indices}
}

// MoverBindings are what place_movers.comp reads, and what it writes.
func (s *Scene) MoverBindings() (reads, writes gpu.Bindings) {
	return gpu.Bindings{"movers": s.movers}, gpu.Bindings{"instances": s.instances}
}

// DeformationBindings are what deform.comp reads, apart from the pose, and what it writes.
func (s *Scene) DeformationBindings() (reads, writes gpu.Bindings) {
	return gpu.Bindings{"rest": s.rest, "deltas": s.deltas}, s.MotionBindings().With(gpu.Bindings{"positions": s.positions, "attributes": s.attributes})
}

// MotionBindings are what shift.glsl reads.
func (s *Scene) MotionBindings() gpu.Bindings {
	return gpu.Bindings{"previousPositions": s.previousPositions}
}
