package gltf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"vrrender/scenes"
)

type nodeJSON struct {
	Children    []integer           `json:"children"`
	Mesh        optional[integer]   `json:"mesh"`
	Skin        optional[integer]   `json:"skin"`
	Weights     []float32           `json:"weights"`
	Camera      optional[integer]   `json:"camera"`
	Matrix      optional[exactMat4] `json:"matrix"`
	Translation exactVec3           `json:"translation"`
	Rotation    exactVec4           `json:"rotation"`
	Scale       optional[exactVec3] `json:"scale"`
	Extensions  struct {
		Punctual struct {
			Light optional[integer] `json:"light"`
		} `json:"KHR_lights_punctual"`
		Instancing struct {
			Attributes instancingJSON `json:"attributes"`
		} `json:"EXT_mesh_gpu_instancing"`
	} `json:"extensions"`
}

// node is a place in the hierarchy, and what is there.
type node struct {
	// All that a frame touches comes first, in as few cache lines as it can.
	parent *node
	// tracks has those that change the node, by path.
	tracks [pathCount]*track
	pose   pose
	// carried, unless nil, is a motion whose transform is just the node's.
	carried *scenes.Motion
	// isFollowed says that a frame needs world for more than that.
	isFollowed   bool
	world, local mgl64.Mat4

	index integer
	// clock drives the world transform, which is fixed without one.
	clock *clock
	reach reach

	model   *model
	weights []float32
	copies  []mgl64.Mat4 // of the model, within the node

	// These are as the file gives them.
	children                  []integer
	instancing                instancingJSON
	mesh, skin, light, camera optional[integer]
}

// tree is the nodes of one scene.
type tree struct {
	// root is above them all, and carries the file's coordinates to the world's.
	root    *node
	nodes   []*node // depth first
	byIndex []*node
}

// find gives nil for a node that is not in the scene.
func (t *tree) find(index integer) *node {
	if int(index) >= len(t.byIndex) {
		return nil
	}
	return t.byIndex[index]
}

// each visits parents first, and adds the node's place to any error.
func (t *tree) each(visit func(*node) error) error {
	for _, n := range t.nodes {
		if err := visit(n); err != nil {
			return fmt.Errorf("nodes[%d]: %w", n.index, err)
		}
	}
	return nil
}

// readTree reads a generation at a time, so any depth will do, and a wide one uses every core.
func (r *reader) readTree(roots []integer) error {
	r.tree = tree{root: &node{world: mgl64.Ident4(), children: roots}, byIndex: make([]*node, len(r.doc.Nodes))}
	for generation := []*node{r.tree.root}; len(generation) > 0; {
		var err error
		if generation, err = r.childrenOf(generation); err != nil {
			return err
		}
		err = onAllCores(len(generation), entriesPerCore, func(i int) error {
			return useEntry("nodes", r.doc.Nodes, generation[i].index, generation[i].read)
		})
		if err != nil {
			return err
		}
	}
	for stack := []*node{r.tree.root}; len(stack) > 0; {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, child := range slices.Backward(n.children) {
			stack = append(stack, r.tree.byIndex[child])
		}
		if n != r.tree.root {
			r.tree.nodes = append(r.tree.nodes, n)
		}
	}
	return r.readModels()
}

func (r *reader) childrenOf(parents []*node) (children []*node, err error) {
	for _, parent := range parents {
		for _, index := range parent.children {
			if int(index) >= len(r.doc.Nodes) {
				return nil, missingEntry("nodes", r.doc.Nodes, index)
			}
			if err = r.budget.spend(nodeBytes); r.tree.byIndex[index] != nil {
				err = errors.New("it is part of a cycle, or has more than one parent")
			}
			if err != nil {
				return nil, fmt.Errorf("nodes[%d]: %w", index, err)
			}
			r.tree.byIndex[index] = &node{index: index, parent: parent}
			children = append(children, r.tree.byIndex[index])
		}
	}
	return children, nil
}

func (n *node) read(entry nodeJSON) error {
	n.children, n.mesh, n.weights, n.skin, n.camera = entry.Children, entry.Mesh, entry.Weights, entry.Skin, entry.Camera
	n.light, n.instancing = entry.Extensions.Punctual.Light, entry.Extensions.Instancing.Attributes
	return n.readTransform(entry)
}

func (r *reader) readModels() error {
	nodes := r.tree.nodes
	return r.warnings.sorted(func() error {
		return onAllCores(len(nodes), min(1+len(nodes)/1024, entriesPerCore), func(i int) error { // one of few may have a large mesh
			if err := r.readModel(nodes[i]); err != nil {
				return fmt.Errorf("nodes[%d]: %w", nodes[i].index, err)
			}
			return nil
		})
	})
}

func (n *node) readTransform(entry nodeJSON) error {
	if !entry.Matrix.present {
		n.pose = pose{mgl64.Vec3(entry.Translation), mgl64.Vec3(entry.Scale.or(exactVec3{1, 1, 1})), mgl64.Vec4(entry.Rotation)}
		n.local = n.pose.matrix()
		return nil
	}
	n.local = mgl64.Mat4(entry.Matrix.value)
	affine := mgl64.Vec4{0, 0, 0, 1}
	if n.local.Row(3).Sub(affine).Len() > 1e-3 {
		return fmt.Errorf("its matrix is not affine: the last row is %v", n.local.Row(3))
	}
	n.local.SetRow(3, affine)
	n.pose = decompose(n.local) // for the exporters that animate such a node, against the specification
	return nil
}

func (r *reader) readModel(n *node) (err error) {
	given := n.weights
	n.weights = nil
	if n.model, err = r.meshes.find(n.mesh); err != nil || n.model == nil {
		return err
	}
	if n.copies, err = r.copies(n.instancing); err != nil {
		return fmt.Errorf("EXT_mesh_gpu_instancing: %w", err)
	}
	if err := r.budget.spend(len(n.copies) * (len(n.model.parts)*instanceBytes + len(n.model.weights)*weightBytes)); err != nil {
		return err
	}
	n.weights = slices.Clone(n.model.weights)
	return overrideWeights(n.weights, given)
}

// update follows the parent, which must be up to date. It leaves local as it was at time 0.
func (n *node) update() { n.place(&n.world) }

func (n *node) place(world *mgl64.Mat4) {
	if n.tracks[translationPath] == nil && n.tracks[rotationPath] == nil && n.tracks[scalePath] == nil {
		compose(world, &n.parent.world, &n.local)
		return
	}
	local := n.pose.matrix()
	compose(world, &n.parent.world, &local)
}

// anchor is a place that a node carries.
type anchor struct {
	node   *node
	offset mgl64.Mat4
}

func (a *anchor) world() mgl64.Mat4 { return a.node.world.Mul4(a.offset) }
