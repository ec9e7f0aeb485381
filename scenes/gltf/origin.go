package gltf

import (
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/scenes"
	"vrrender/visibility"
)

const (
	// farForItsSize is the spans from the origin at which float32 leaves a thing 15 bits.
	farForItsSize = 256
	// farInMetres is where float32 moves a head in steps of a tenth of a millimetre.
	farInMetres = 1000
)

// isFar reports whether what is in a box would gain much precision from an origin at its centre.
func isFar(box visibility.Box) bool {
	distance, span := box.Centre().Len(), box.Span()
	return !box.Empty() && distance > min(farForItsSize*span, max(farInMetres, span))
}

// chooseOrigin poses the nodes in a world whose origin is near them.
func (s *stage) chooseOrigin() error {
	if err := s.tree.poseFrom(mgl64.Vec3{}); err != nil {
		return err
	}
	bounds, err := s.roughBounds()
	if err != nil || !isFar(bounds) || !boxInRange(bounds) {
		return err
	}
	centre := bounds.Centre()
	recast(s.scene.Origin[:], centre[:])
	return s.tree.poseFrom(s.scene.Origin)
}

func (t *tree) poseFrom(origin mgl64.Vec3) error {
	t.root.world = mgl64.Translate3D(origin.Mul(-1).Elem())
	t.root.measure()
	return t.each(func(n *node) error {
		n.update()
		if n.measure(); !inRange(n.world[:]) || !(n.reach.stretch <= maxMagnitude) || !boxInRange(n.reach.origins) {
			return outOfRange("its transform")
		}
		return nil
	})
}

// roughBounds is about where the meshes are at first, or the lights and cameras of a file without any.
func (s *stage) roughBounds() (visibility.Box, error) {
	meshes, others := visibility.BoxAround(), visibility.BoxAround()
	err := s.tree.each(func(n *node) error {
		if n.light.present || n.camera.present {
			others = others.Union(n.reach.origins)
		}
		if n.model == nil {
			return nil
		}
		skin, err := s.usableSkin(n)
		if skin != nil {
			meshes = meshes.Union(n.model.bounds.Transformed(narrow(skin.joints[0].world())))
			return nil
		}
		for _, offset := range n.copies {
			meshes = meshes.Union(n.model.bounds.Transformed(narrow(n.world.Mul4(offset))))
		}
		return err
	})
	if meshes.Empty() {
		return others, err
	}
	return meshes, err
}

// centre moves a distance that is baked into a mesh to its transform, where the scene's origin cancels it.
func (s *stage) centre(part *scenes.Instance, world mgl64.Mat4) {
	mesh := part.Mesh
	if s.scene.Origin == (mgl64.Vec3{}) || !isFar(mesh.Bounds) {
		return
	}
	middle := mesh.Bounds.Centre()
	if s.centred[mesh] == nil {
		s.centred[mesh] = mesh.Shifted(middle.Mul(-1))
	}
	part.Mesh = s.centred[mesh]
	part.Transform = narrow(world.Mul4(mgl64.Translate3D(float64(middle[0]), float64(middle[1]), float64(middle[2]))))
}
