// Package gpuscene holds a scene in the form that shaders read, and draws it.
package gpuscene

import (
	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/visibility"
)

// Scene is a scene on the GPU.
type Scene struct {
	Bounds   visibility.Box
	Sun      Sun
	Lights   Lights
	Textures *gpu.Textures

	scope     *gpu.Scope
	meshes    meshes
	instances instances
	materials *gpu.Buffer
}

// loader gathers uploads, so that all of a scene is decoded and copied in parallel.
type loader struct {
	scope   *gpu.Scope
	uploads []gpu.Upload
}

// Load returns once the whole scene is on the device, with its mipmaps.
func Load(device *gpu.Device, source *scenes.Scene) (*Scene, error) {
	if err := checkLimits(source); err != nil {
		return nil, err
	}
	l := &loader{scope: device.NewScope()}
	s := &Scene{scope: l.scope, Bounds: source.Bounds(), Sun: sunOf(source)}
	s.meshes = l.meshes(source.Instances)
	materials := l.materials(source.Instances)
	s.materials, s.Textures = materials.buffer, materials.textures
	s.instances = l.instances(source.Instances, s.meshes.places, materials.indices)
	s.Lights = l.lights(source.Lights)
	l.scope.Upload(l.uploads...)
	if err := l.scope.Err(); err != nil {
		s.Release()
		return nil, err
	}
	return s, nil
}

// Release frees the scene's GPU memory.
func (s *Scene) Release() { s.scope.Release() }

// Bindings are what mesh.vert and material.glsl read.
func (s *Scene) Bindings() gpu.Bindings {
	return gpu.Bindings{"instances": s.instances.buffer, "materials": s.materials}
}

// InstanceCount is the number of things that can be drawn.
func (s *Scene) InstanceCount() int { return len(s.instances.objects) }

// Has reports whether any instance is of a chosen kind.
func (s *Scene) Has(chosen func(Kind) bool) bool {
	for _, b := range s.instances.batches {
		if chosen(b.kind) {
			return true
		}
	}
	return false
}
