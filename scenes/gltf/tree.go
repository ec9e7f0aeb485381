package gltf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// tree is the nodes of one scene.
type tree struct {
	// root is above them all, and carries the file's coordinates to the world's.
	root  *node
	nodes []*node // depth first
	// byIndex has the first node of each entry that has been read.
	byIndex []*node
}

// find gives nil for a node that is not in the tree.
func (t *tree) find(index optional[integer]) *node {
	if !index.present || int(index.value) >= len(t.byIndex) || t.byIndex[index.value] == nil || t.byIndex[index.value].parent == nil {
		return nil
	}
	return t.byIndex[index.value]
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

// links are how the file joins a node to others, which need not make a tree.
type links struct {
	childIndices []optional[integer]
	children     []*node
	// lastParent is the latest node to list this one. A scene does not count.
	lastParent *node
	// isFlawed leaves out the node and what is below it. isAbove says that a walk is below it now.
	isFlawed, isAbove bool
}

// readTree takes the scene's place, or none if the roots are just all the nodes.
func (r *reader) readTree(scene place, roots []optional[integer]) error {
	r.tree = tree{root: &node{world: mgl64.Ident4(), local: mgl64.Ident4()}, byIndex: make([]*node, len(r.doc.Nodes))}
	if err := r.grow(scene, roots, func(integer) bool { return true }); err != nil {
		return err
	}
	if err := r.addSkeletons(); err != nil {
		return err
	}
	r.emptyHiddenNodes()
	return r.readModels()
}

// grow adds the wanted nodes from some roots down. It reads a generation at a time, so any depth will do, and a wide one uses every core.
func (r *reader) grow(scene place, roots []optional[integer], wanted func(integer) bool) (err error) {
	top := &node{links: links{childIndices: roots}}
	generation, err := r.link(scene, top, wanted, nil)
	for _, root := range generation {
		root.lastParent = nil
	}
	for len(generation) > 0 && err == nil {
		parents := generation
		generation, err = nil, onAllCores(len(parents), entriesPerCore, func(i int) error { return r.readNode(parents[i]) })
		for i := 0; i < len(parents) && err == nil; i++ {
			generation, err = r.link(r.place("nodes", parents[i].index), parents[i], wanted, generation)
		}
	}
	for _, root := range top.children {
		switch {
		case err != nil:
		case root.lastParent == nil:
			err = r.plant(root)
		case scene.name != "":
			scene.mend(fmt.Sprintf("its root nodes[%d] is a child of nodes[%d]", root.index, root.lastParent.index), "it is drawn only there")
		}
	}
	for _, root := range top.children {
		if err == nil && root.parent == nil { // only a cycle can have kept it out
			err = r.plant(root)
		}
	}
	return err
}

// link finds a node's children, and appends those that are yet to be read.
func (r *reader) link(at place, parent *node, wanted func(integer) bool, unread []*node) ([]*node, error) {
	for _, listed := range parent.childIndices {
		index := listed.value
		if !listed.present || !wanted(index) {
			continue
		}
		if int(index) >= len(r.doc.Nodes) {
			at.mend(missingEntry("nodes", r.doc.Nodes, index).Error(), leftOut)
			continue
		}
		child := r.tree.byIndex[index]
		if child == nil {
			if err := r.budget.spend(nodeBytes); err != nil {
				return nil, fmt.Errorf("nodes[%d]: %w", index, err)
			}
			child = &node{index: index}
			r.tree.byIndex[index], unread = child, append(unread, child)
		}
		if child.lastParent == parent {
			at.mend(fmt.Sprintf("it lists nodes[%d] twice", index), "that is drawn once")
			continue
		}
		child.lastParent, parent.children = parent, append(parent.children, child)
	}
	return unread, nil
}

var errCycle = errors.New("it is part of a cycle")

// plant puts a node and all below it in the tree. One that is there already gets a twin.
func (r *reader) plant(root *node) error {
	type visit struct{ entry, parent *node } // with no parent, the walk leaves the entry
	for stack := []visit{{root, r.tree.root}}; len(stack) > 0; {
		entry, parent := stack[len(stack)-1].entry, stack[len(stack)-1].parent
		stack = stack[:len(stack)-1]
		if parent == nil || entry.isFlawed {
			entry.isAbove = false
			continue
		}
		n, err := entry, error(nil)
		if entry.isAbove {
			err = errCycle
		} else if entry.parent != nil {
			if entry.parent.index != parent.index && entry.twin == nil {
				r.place("nodes", entry.index).mend("it has more than one parent", "it is drawn under each")
			}
			n = new(*entry)
			entry.twin, err = n, r.budget.spend(nodeBytes)
		}
		if err != nil {
			return fmt.Errorf("nodes[%d]: %w", entry.index, err)
		}
		n.parent, entry.isAbove, r.tree.nodes = parent, true, append(r.tree.nodes, n)
		stack = append(stack, visit{entry, nil})
		for _, child := range slices.Backward(entry.children) {
			stack = append(stack, visit{child, n})
		}
	}
	return nil
}

// addSkeletons adds the joints that the scene leaves out, with the nodes above them. They are posed, and show nothing.
func (r *reader) addSkeletons() error {
	joints, err := r.jointsOutside()
	if len(joints) == 0 || err != nil {
		return err
	}
	parents := map[integer]integer{}
	for index, entry := range r.doc.Nodes {
		var n struct {
			Children []optional[integer] `json:"children"`
		}
		if r.tree.byIndex[index] == nil && parse(r.place("nodes", integer(index)), entry, &n) == nil {
			for _, child := range n.Children {
				if child.present {
					parents[child.value] = integer(index)
				}
			}
		}
	}
	var roots []optional[integer]
	wanted, shown := map[integer]bool{}, len(r.tree.nodes)
	for _, index := range joints {
		for found := true; found && !wanted[index]; index, found = parents[index] {
			wanted[index], roots = true, append(roots, optional[integer]{index, true})
		}
	}
	err = r.grow(r.place("", 0), roots, func(index integer) bool { return wanted[index] })
	for _, n := range r.tree.nodes[shown:] {
		n.contents = contents{}
	}
	return err
}

func (r *reader) jointsOutside() (joints []integer, err error) {
	seen := map[optional[integer]]bool{{}: true}
	for _, n := range r.tree.nodes {
		if seen[n.skin] {
			continue
		}
		seen[n.skin] = true
		at := r.place("skins", n.skin.value)
		err := useEntry(at, r.doc.Skins, func(s skinJSON) error {
			for _, joint := range s.Joints {
				if joint.present && int(joint.value) < len(r.doc.Nodes) && r.tree.byIndex[joint.value] == nil {
					at.mend("it has joints outside the scene", "they are posed where the file has them")
					joints = append(joints, joint.value)
				}
			}
			return nil
		})
		if isRefusal(err) { // other faults are for the nodes that use it to forgive
			return nil, err
		}
	}
	return joints, nil
}

// emptyHiddenNodes empties the nodes that are never visible, so that what they hold is not even read. Cameras work regardless.
func (r *reader) emptyHiddenNodes() {
	for _, n := range r.tree.nodes {
		if n.hidden = n.parent.hidden || n.visible[0] == 0 && !r.pointed[entry{"nodes", n.index}].mention(visibleProperty); n.hidden {
			n.contents = contents{camera: n.camera}
		}
	}
}
