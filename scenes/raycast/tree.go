package raycast

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// tree is a bounding volume hierarchy over numbered boxes. Its root is node 0.
type tree struct {
	nodes   []node
	members []uint32
}

// A leaf holds count members from first. A branch has none: its lower child
// along axis follows it, and its upper child is first.
type node struct {
	bounds      visibility.Box
	first       uint32
	count, axis uint8
}

func newTree(boxes []visibility.Box, perLeaf int) tree {
	items := make([]visibility.Located, len(boxes))
	for n := range boxes {
		items[n] = visibility.Located{Centre: boxes[n].Centre(), Number: uint32(n)}
	}
	t := tree{make([]node, 0, 3*len(boxes)/perLeaf+1), make([]uint32, 0, len(boxes))}
	if len(items) > 0 {
		t.add(items, boxes, perLeaf)
	}
	return t
}

// add appends the subtree over some items, and returns its root.
func (t *tree) add(items []visibility.Located, boxes []visibility.Box, perLeaf int) uint32 {
	root := uint32(len(t.nodes))
	if len(items) <= perLeaf {
		leaf := node{bounds: boxes[items[0].Number], first: uint32(len(t.members)), count: uint8(len(items))}
		for _, item := range items {
			t.members = append(t.members, item.Number)
			leaf.bounds.Grow(&boxes[item.Number].Min)
			leaf.bounds.Grow(&boxes[item.Number].Max)
		}
		leaf.bounds = padded(leaf.bounds)
		t.nodes = append(t.nodes, leaf)
		return root
	}
	t.nodes = append(t.nodes, node{})
	middle, axis := visibility.Split(items, visibility.BoxOfCentres(items))
	lower := t.add(items[:middle], boxes, perLeaf)
	upper := t.add(items[middle:], boxes, perLeaf)
	t.nodes[root] = node{bounds: t.nodes[lower].bounds.Union(t.nodes[upper].bounds), first: upper, axis: uint8(axis)}
	return root
}

// padded makes room for the triangles' overlap, so that no ray slips between two tiles either.
func padded(box visibility.Box) visibility.Box {
	margin := mgl32.Vec3{1, 1, 1}.Mul(overlap * box.Max.Sub(box.Min).Len())
	return visibility.Box{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}
}

// walk visits the members under a node that the ray may meet, roughly nearest
// first. A visit that shortens reach spares those beyond it.
func (t *tree) walk(at uint32, r *ray, reach *float32, visit func(member uint32)) {
	for int(at) < len(t.nodes) && r.touches(&t.nodes[at].bounds, *reach) {
		n := &t.nodes[at]
		if n.count > 0 {
			for _, member := range t.members[n.first:][:n.count] {
				visit(member)
			}
			return
		}
		near, far := at+1, n.first
		if r.direction[n.axis] < 0 {
			near, far = far, near
		}
		t.walk(near, r, reach, visit)
		at = far
	}
}
