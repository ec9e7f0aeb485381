package gltf

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"vrrender/scenes"
)

type nodeJSON struct {
	Name        string              `json:"name"`
	Children    []optional[integer] `json:"children"`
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
		Visibility struct {
			Visible optional[bool] `json:"visible"`
		} `json:"KHR_node_visibility"`
	} `json:"extensions"`
}

// node is a place in the hierarchy, and what is there.
type node struct {
	// All that a frame touches comes first, in as few cache lines as it can.
	parent *node
	// tracks has those that change the node, by path, and morphs those that change its weights.
	tracks [weightsPath]*track
	morphs []*track
	pose   pose
	// carried, unless nil, is a motion whose transform is just the node's.
	carried *scenes.Motion
	// isFollowed says that a frame needs world for more than that.
	isFollowed   bool
	world, local mgl64.Mat4

	index integer
	name  string
	// named is what the scene keeps of it.
	named *scenes.Node
	// clock drives the world transform, which is fixed without one.
	clock *clock
	reach reach

	model   *model
	weights []float32
	copies  []mgl64.Mat4 // of the model, within the node

	// visible is the node's own, as 0 or 1. hidden allows for the nodes above it too, and blinks says that it changes.
	visible        [1]float32
	hidden, blinks bool

	// twin is the next node of the same entry, which has several parents.
	twin *node
	links
	contents
}

// contents are as the file gives them.
type contents struct {
	instancing                instancingJSON
	mesh, skin, light, camera optional[integer]
}

func (r *reader) readNode(n *node) error {
	at := r.place("nodes", n.index)
	err := useEntry(at, r.doc.Nodes, func(entry nodeJSON) error {
		if err := n.readTransform(at, &entry); err != nil {
			return err
		}
		n.name = entry.Name
		n.contents = contents{entry.Extensions.Instancing.Attributes, entry.Mesh, entry.Skin, entry.Extensions.Punctual.Light, entry.Camera}
		if n.childIndices, n.weights = entry.Children, entry.Weights; entry.Extensions.Visibility.Visible.or(true) {
			n.visible[0] = 1
		}
		return nil
	})
	n.isFlawed = err != nil
	return r.place("", 0).forgive(err, "the node is left out, with those below it")
}

func (r *reader) readModels() error {
	nodes := r.tree.nodes
	return onAllCores(len(nodes), min(1+len(nodes)/1024, entriesPerCore), func(i int) error { // one of few may have a large mesh
		if err := r.readModel(nodes[i]); err != nil {
			return fmt.Errorf("nodes[%d]: %w", nodes[i].index, err)
		}
		return nil
	})
}

func (n *node) readTransform(at place, entry *nodeJSON) error {
	n.pose = pose{mgl64.Vec3(entry.Translation), mgl64.Vec3(entry.Scale.or(exactVec3{1, 1, 1})), mgl64.Vec4(entry.Rotation)}
	if n.local = n.pose.matrix(); !entry.Matrix.present {
		return nil
	}
	if identity := mgl64.Ident4(); mgl64.Mat4(entry.Matrix.value) == identity && n.local != identity {
		at.mend("it has an identity matrix beside its translation, rotation or scale", "the matrix is ignored")
		return nil
	}
	n.local = mgl64.Mat4(entry.Matrix.value)
	affine := mgl64.Vec4{0, 0, 0, 1}
	switch last := n.local.Row(3); {
	case last.Sub(affine).Len() <= 1e-3:
	case n.local.Col(3) == affine:
		at.mend("its matrix is written row by row", "it is transposed")
		n.local = n.local.Transpose()
	default:
		return fmt.Errorf("its matrix is not affine: the last row is %v", last)
	}
	n.local.SetRow(3, affine)
	n.pose = decompose(n.local) // for the exporters that animate such a node, against the specification
	return nil
}

func (r *reader) readModel(n *node) (err error) {
	at, given := r.place("nodes", n.index), n.weights
	if n.weights = nil; n.mesh.present && int(n.mesh.value) >= len(r.doc.Meshes) {
		return at.forgive(missingEntry("meshes", r.doc.Meshes, n.mesh.value), leftOut)
	}
	if n.model, err = r.meshes.find(n.mesh); err != nil || n.model == nil {
		return err
	}
	if n.copies, err = r.copies(at, n.instancing); err != nil {
		return fmt.Errorf("EXT_mesh_gpu_instancing: %w", err)
	}
	if err := r.budget.spend(len(n.copies) * (len(n.model.parts)*instanceBytes + len(n.model.weights)*weightBytes)); err != nil {
		return err
	}
	n.weights = slices.Clone(n.model.weights)
	return overrideWeights(at, n.weights, given)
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
