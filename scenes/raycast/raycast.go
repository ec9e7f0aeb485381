// Package raycast finds where a ray first meets a scene. Every triangle is
// solid from both sides, whatever its material.
package raycast

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/parallel"
	"vrrender/scenes"
	"vrrender/visibility"
)

// Entering an instance costs more than trying a triangle does.
const (
	instancesPerLeaf = 2
	trianglesPerLeaf = 8
)

// Hit is where a ray meets a surface.
type Hit struct {
	// Normal is the triangle's own, on the side that faces the ray.
	Position, Normal mgl32.Vec3
	Distance         float32
}

// Index is a tree of a scene's instances, over one tree for each mesh.
// Any number of goroutines may cast at once.
type Index struct {
	instances []instance
	tree      tree
}

type instance struct {
	mesh     *mesh
	position mgl32.Vec3
	toMesh   mgl32.Mat3
}

// New indexes a scene on all cores. Its meshes must not change afterwards. It leaves out
// lines, points, what moves, and instances that are scaled to nothing along an axis.
func New(scene *scenes.Scene) *Index {
	index := &Index{instances: make([]instance, 0, len(scene.Instances))}
	boxes := make([]visibility.Box, 0, len(scene.Instances))
	meshes := map[*scenes.Mesh]*mesh{}
	for _, placed := range scene.Instances {
		toMesh := placed.Transform.Mat3().Inv()
		if !placed.IsFixedSurface() || toMesh == (mgl32.Mat3{}) {
			continue
		}
		if meshes[placed.Mesh] == nil {
			meshes[placed.Mesh] = &mesh{Mesh: placed.Mesh}
		}
		index.instances = append(index.instances, instance{meshes[placed.Mesh], placed.Transform.Col(3).Vec3(), toMesh})
		boxes = append(boxes, placed.Bounds())
	}
	parallel.Over(slices.Collect(maps.Values(meshes)), 1, (*mesh).index).Run(0, len(meshes))
	index.tree = newTree(boxes, instancesPerLeaf)
	return index
}

// Cast returns the first surface within reach metres of origin. The direction
// may have any length; a zero one hits nothing.
func (x *Index) Cast(origin, direction mgl32.Vec3, reach float32) (hit Hit, found bool) {
	length := direction.Len()
	if !(length > 0) {
		return Hit{}, false
	}
	world := newRay(origin, direction.Mul(1/length))
	x.tree.walk(0, &world, &reach, func(number uint32) {
		placed := &x.instances[number]
		// Left unnormalised, the direction measures distance as the world does.
		local := newRay(placed.toMesh.Mul3x1(origin.Sub(placed.position)), placed.toMesh.Mul3x1(world.direction))
		if normal, nearer := placed.mesh.cast(&local, &reach); nearer {
			hit.Normal, found = placed.toMesh.Transpose().Mul3x1(normal), true
		}
	})
	if !found {
		return Hit{}, false
	}
	return Hit{origin.Add(world.direction.Mul(reach)), hit.Normal.Normalize(), reach}, true
}
