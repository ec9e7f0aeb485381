// Package raycast finds where a ray first meets what is shown of a scene. Every triangle is
// solid from both sides, whatever its material, but a product's floor cannot be seen or met from below.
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
	// Instance is the surface's place among the scene's. [scenes.Scene.Label] names it.
	Instance int
	// Corner, which only Pick finds, is the nearest vertex that is shown of that triangle, or of the caps.
	Corner Corner
	// Back says that it is the triangle's inner side.
	Back bool
}

// Index is a tree of a scene's instances, over one tree for each mesh. A cast looks at what is
// hidden and at the section as they are then, so it belongs on the goroutine that changes those.
type Index struct {
	scene     *scenes.Scene
	instances []instance
	tree      tree
	// shaped is room for the positions of a mesh that deforms.
	shaped []mgl32.Vec3
}

type instance struct {
	mesh   *mesh
	number int
	placement
}

type placement struct {
	position mgl32.Vec3
	// toMesh is zero for what is scaled to nothing along an axis.
	toMesh mgl32.Mat3
}

func placementOf(transform *mgl32.Mat4) placement {
	return placement{transform.Col(3).Vec3(), transform.Mat3().Inv()}
}

// New indexes a scene's triangles on all cores. It may run while instances are hidden, animated or given
// other materials. Their meshes, and the transforms of those with no motion, must not change afterwards.
func New(scene *scenes.Scene) *Index {
	index := &Index{scene: scene, instances: make([]instance, 0, len(scene.Instances))}
	boxes := make([]visibility.Box, 0, len(scene.Instances))
	meshes := map[*scenes.Mesh]*mesh{}
	for n := range scene.Instances {
		placed := &scene.Instances[n]
		if placed.Mesh.Topology != scenes.Triangles {
			continue
		}
		if meshes[placed.Mesh] == nil {
			meshes[placed.Mesh] = &mesh{Mesh: placed.Mesh}
		}
		index.instances = append(index.instances, instance{meshes[placed.Mesh], n, placementOf(&placed.Transform)})
		boxes = append(boxes, placed.Bounds())
	}
	parallel.Over(slices.Collect(maps.Values(meshes)), 1, (*mesh).index).Run(0, len(meshes))
	index.tree = newTree(boxes, instancesPerLeaf)
	return index
}

// IsBackdrop reports whether a hit is on the floor that a lone product has been given.
func (x *Index) IsBackdrop(hit Hit) bool { return x.scene.Instances[hit.Instance].Backdrop }

// Cast returns the first surface within reach metres of origin, among those that never move: what can
// be stood on or walked into. The direction may have any length; a zero one hits nothing.
func (x *Index) Cast(origin, direction mgl32.Vec3, reach float32) (hit Hit, found bool) {
	return x.cast(origin, direction, reach, false)
}

// Pick is as Cast, but also meets what moves, where that is now.
func (x *Index) Pick(origin, direction mgl32.Vec3, reach float32) (hit Hit, found bool) {
	return x.cast(origin, direction, reach, true)
}

func (x *Index) cast(origin, direction mgl32.Vec3, reach float32, picking bool) (Hit, bool) {
	length := direction.Len()
	if !(length > 0) {
		return Hit{}, false
	}
	direction = direction.Mul(1 / length)
	var skipped float32
	if section := x.scene.Section; section != nil {
		switch toPlane := (section.Height - origin.Y()) / direction.Y(); {
		case origin.Y() <= section.Height:
			if direction.Y() > 0 {
				reach = min(reach, toPlane)
			}
		case !(toPlane >= 0 && toPlane <= reach) || direction.Y() == 0:
			return Hit{}, false
		default:
			origin, skipped = origin.Add(direction.Mul(toPlane)), toPlane
			origin[1] = section.Height
			if number, capped := section.CapAt(mgl32.Vec2{origin.X(), origin.Z()}); capped && x.counts(number, picking) {
				hit := Hit{Position: origin, Normal: visibility.Up, Distance: toPlane, Instance: number}
				if picking {
					hit.Corner = cornerOfCaps(section, origin)
				}
				return hit, true
			}
		}
	}
	hit, found := x.first(newRay(origin, direction), reach-skipped, picking)
	if found {
		hit.Distance += skipped
	}
	return hit, found
}

func (x *Index) counts(number int, picking bool) bool {
	placed := &x.scene.Instances[number]
	return !placed.Hidden && (placed.Motion == nil || picking && !placed.Motion.Hidden)
}

// first takes no notice of the section.
func (x *Index) first(world ray, reach float32, picking bool) (hit Hit, found bool) {
	var met face
	x.tree.walk(0, &world, &reach, func(member uint32) {
		placed := &x.instances[member]
		if !x.counts(placed.number, picking) || x.scene.Instances[placed.number].Backdrop && world.direction.Y() > 0 {
			return
		}
		at, motion := placed.placement, x.scene.Instances[placed.number].Motion
		if motion != nil {
			at = placementOf(&motion.Transform)
		}
		if at.toMesh == (mgl32.Mat3{}) {
			return
		}
		// Left unnormalised, the direction measures distance as the world does.
		local := newRay(at.toMesh.Mul3x1(world.origin.Sub(at.position)), at.toMesh.Mul3x1(world.direction))
		var nearer bool
		if motion.Deforms() {
			nearer = placed.mesh.castShaped(motion.Shape(placed.mesh.Mesh, &x.shaped), &local, &reach, &met)
		} else {
			nearer = placed.mesh.cast(&local, &reach, &met)
		}
		if nearer {
			hit.Normal, hit.Instance, hit.Back, found = at.toMesh.Transpose().Mul3x1(met.normal).Normalize(), placed.number, met.back, true
		}
	})
	if !found {
		return Hit{}, false
	}
	if hit.Position, hit.Distance = world.origin.Add(world.direction.Mul(reach)), reach; picking {
		hit.Corner = x.cornerOf(&met, &hit)
	}
	return hit, true
}
