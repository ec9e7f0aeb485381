package gltf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

type sceneJSON struct {
	Nodes []integer `json:"nodes"`
}

type nodeJSON struct {
	Children    []integer         `json:"children"`
	Mesh        optional[integer] `json:"mesh"`
	Camera      optional[integer] `json:"camera"`
	Matrix      optional[mat4]    `json:"matrix"`
	Translation vec3              `json:"translation"`
	Rotation    vec4              `json:"rotation"`
	Scale       optional[vec3]    `json:"scale"`
	Extensions  struct {
		Punctual struct {
			Light optional[integer] `json:"light"`
		} `json:"KHR_lights_punctual"`
	} `json:"extensions"`
}

// instanceBytes is what the budget is charged for an instance in a slice that grows.
const instanceBytes = 160

// scene converts the default scene, or the first.
func (r *reader) scene() (*scenes.Scene, error) {
	scene := new(scenes.Scene)
	if len(r.doc.Scenes) == 0 && r.doc.Scene == 0 {
		r.warnOnce("the file has no scene, so nothing of it is drawn")
		return scene, nil
	}
	var roots []integer
	err := useEntry("scenes", r.doc.Scenes, r.doc.Scene, func(s sceneJSON) error {
		roots = s.Nodes
		return nil
	})
	if err != nil {
		return nil, err
	}
	return scene, r.walk(roots, func(node nodeJSON, world mgl32.Mat4) error {
		if err := r.placeMesh(scene, node.Mesh, world); err != nil {
			return err
		}
		if err := r.placeLight(scene, node.Extensions.Punctual.Light, world); err != nil {
			return err
		}
		return r.placeCamera(scene, node.Camera, world)
	})
}

// walk visits each node before its children. It keeps a stack of its own, so any depth will do.
func (r *reader) walk(roots []integer, visit func(node nodeJSON, world mgl32.Mat4) error) error {
	type step struct {
		node   integer
		parent *mgl32.Mat4
	}
	var stack []step
	push := func(nodes []integer, parent mgl32.Mat4) {
		for _, node := range slices.Backward(nodes) {
			stack = append(stack, step{node, &parent})
		}
	}
	visited := make([]bool, len(r.doc.Nodes))
	for push(roots, mgl32.Ident4()); len(stack) > 0; {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		err := useEntry("nodes", r.doc.Nodes, next.node, func(node nodeJSON) error {
			if visited[next.node] {
				return errors.New("it is part of a cycle, or has more than one parent")
			}
			visited[next.node] = true
			world, err := node.transform(*next.parent)
			if err != nil {
				return err
			}
			push(node.Children, world)
			return visit(node, world)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// transform returns the node's place in the world.
func (n nodeJSON) transform(parent mgl32.Mat4) (mgl32.Mat4, error) {
	local := mgl32.Mat4(n.Matrix.value)
	if !n.Matrix.present {
		local = compose(n.Translation, n.Rotation, n.Scale.or(vec3{1, 1, 1}))
	}
	affine := mgl32.Vec4{0, 0, 0, 1}
	if local.Row(3).Sub(affine).Len() > 1e-3 {
		return local, fmt.Errorf("its matrix is not affine: the last row is %v", local.Row(3))
	}
	local.SetRow(3, affine)
	world := parent.Mul4(local)
	if !inRange(world[:]) {
		return world, outOfRange("its transform")
	}
	return world, nil
}

// compose takes a rotation of all zeros, as an absent one is, for no rotation.
func compose(translation vec3, rotation vec4, scale vec3) mgl32.Mat4 {
	turn := mgl32.QuatIdent()
	if normalise(rotation[:]) {
		turn = mgl32.Vec4(rotation).Quat()
	}
	pose := visibility.Pose{Orientation: turn, Position: mgl32.Vec3(translation)}
	return pose.Matrix().Mul4(mgl32.Scale3D(mgl32.Vec3(scale).Elem()))
}

// aim returns where a light or a camera is, and the unit direction of its -Z.
func aim(world mgl32.Mat4) (position, direction mgl32.Vec3) {
	direction = world.Mat3().Mul3x1(visibility.Forward)
	if !normalise(direction[:]) {
		direction = visibility.Forward
	}
	return world.Col(3).Vec3(), direction
}

func (r *reader) placeMesh(scene *scenes.Scene, index optional[integer], world mgl32.Mat4) error {
	parts, err := r.meshes.find(index)
	if err != nil {
		return err
	}
	if err := r.budget.spend(len(parts) * instanceBytes); err != nil {
		return err
	}
	for _, part := range parts {
		part.Transform = world
		if bounds := part.Bounds(); !inRange(bounds.Min[:]) || !inRange(bounds.Max[:]) {
			return outOfRange(fmt.Sprintf("a position of meshes[%d]", index.value))
		}
		scene.Instances = append(scene.Instances, part)
	}
	return nil
}

func (r *reader) placeLight(scene *scenes.Scene, index optional[integer], world mgl32.Mat4) error {
	light, err := r.lights.find(index)
	if err == nil && index.present {
		light.Position, light.Direction = aim(world)
		scene.Lights = append(scene.Lights, light)
	}
	return err
}

func (r *reader) placeCamera(scene *scenes.Scene, index optional[integer], world mgl32.Mat4) error {
	camera, err := r.cameras.find(index)
	if camera.isPerspective() && scene.Start == nil {
		scene.Start = viewpoint(world)
	}
	return err
}
