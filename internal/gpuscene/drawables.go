package gpuscene

import (
	"vrrender/internal/gpu"
	"vrrender/scenes/prepare"
)

// drawables are the buffers that the levels of detail replace.
type drawables struct {
	scope   *gpu.Scope
	lists   prepare.Lists
	buffers map[string]*gpu.Buffer
}

func uploadDrawables(device *gpu.Device, d *prepare.Drawables) (drawables, []gpu.Upload) {
	u := &uploader{scope: device.NewScope()}
	buffers := map[string]*gpu.Buffer{
		"indices": tableWithRoom(u, "indices", d.Indices, d.SpareIndices, gpu.IndexBuffer), "clusters": table(u, "clusters", d.Clusters, 0),
		"groups": table(u, "groups of clusters", d.Groups, 0), "choices": table(u, "choices of clusters", d.Choices, 0),
		"bundles": table(u, "bundles", d.Bundles, 0), "parts": table(u, "parts", d.Parts, 0), "partChunks": table(u, "chunks of parts", d.PartChunks, 0),
	}
	return drawables{u.scope, d.Lists, buffers}, u.uploads
}

// PartBindings are what parts.glsl reads, and the triangles themselves.
func (s *Scene) PartBindings() gpu.Bindings {
	all := s.CullingBindings()
	for name, buffer := range s.drawables.buffers {
		all[name] = buffer
	}
	return all
}
