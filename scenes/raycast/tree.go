package raycast

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/parallel"
	"vrrender/visibility"
)

// tree is a bounding volume hierarchy over numbered boxes. Its root is node 0.
type tree struct {
	nodes   []node
	members []uint32
}

// A leaf holds count members from first. A branch has none: its lower child
// along axis follows it, and its upper child is first nodes on.
type node struct {
	bounds      visibility.Box
	first       uint32
	count, axis uint8
}

// boxesPerCore is the fewest that are worth a core of their own.
const boxesPerCore = 1 << 14

func newTree(boxes []visibility.Box, perLeaf int) tree {
	items := make([]visibility.Located, len(boxes))
	parallel.For(len(boxes), boxesPerCore, func(n int) { items[n] = visibility.Located{Centre: boxes[n].Centre(), Number: uint32(n)} })
	b := builder{boxes, make([]uint32, len(boxes)), perLeaf}
	if len(items) == 0 {
		return tree{}
	}
	return tree{b.add(nil, items, 0), b.members}
}

type builder struct {
	boxes   []visibility.Box
	members []uint32
	perLeaf int
}

// add appends the subtree over some items, which are the members from first on.
func (b builder) add(nodes []node, items []visibility.Located, first int) []node {
	if len(items) <= b.perLeaf {
		bounds := b.boxes[items[0].Number]
		for n, item := range items {
			b.members[first+n] = item.Number
			bounds.Grow(&b.boxes[item.Number].Min)
			bounds.Grow(&b.boxes[item.Number].Max)
		}
		return append(nodes, node{bounds: padded(bounds), first: uint32(first), count: uint8(len(items))})
	}
	middle, axis := visibility.Split(items, visibility.BoxOfCentres(items))
	root, upper := len(nodes), 0
	if nodes = append(nodes, node{}); len(items) > boxesPerCore {
		halves := b.halves(items, first, middle)
		nodes, upper = slices.Concat(nodes, halves[0], halves[1]), root+1+len(halves[0])
	} else {
		nodes = b.add(nodes, items[:middle], first)
		upper = len(nodes)
		nodes = b.add(nodes, items[middle:], first+middle)
	}
	nodes[root] = node{bounds: nodes[root+1].bounds.Union(nodes[upper].bounds), first: uint32(upper - root), axis: uint8(axis)}
	return nodes
}

// halves builds the subtrees on either side of the middle at once.
func (b builder) halves(items []visibility.Located, first, middle int) (nodes [2][]node) {
	ends := [...]int{0, middle, len(items)}
	parallel.For(len(nodes), 1, func(n int) { nodes[n] = b.add(nil, items[ends[n]:ends[n+1]], first+ends[n]) })
	return nodes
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
		near, far := at+1, at+n.first
		if r.direction[n.axis] < 0 {
			near, far = far, near
		}
		t.walk(near, r, reach, visit)
		at = far
	}
}
