// Package bvh builds the bounding volume hierarchies that shaders trace rays through.
package bvh

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/shaders"
	"vrrender/visibility"
)

const (
	bins = 12
	// A part of more items than this is built on a goroutine of its own.
	largePart = 1 << 13
)

// Item is something to be found by its box.
type Item struct {
	Box    visibility.Box
	Number uint32
}

// Shape says what kind of tree to build.
type Shape struct {
	// Bounds holds all the items. Boxes are stored in 16 bits a side within it.
	Bounds          visibility.Box
	LeafSize, Depth int
	// First is added to the places by which its nodes refer to each other.
	First uint32
	// Leaf packs a leaf's items into 31 bits.
	Leaf func([]Item) uint32
}

type builder struct {
	Shape
	nodes         []shaders.Node
	corner, steps mgl32.Vec3
}

// Build returns the nodes of a tree, root first, by the surface area heuristic. They refer to each other
// by their distance from the root. It reorders the items.
func Build(items []Item, shape Shape) []shaders.Node {
	half := shape.Bounds.HalfSize().Mul(shaders.TreeMargin)
	b := builder{Shape: shape, corner: shape.Bounds.Centre().Sub(half)}
	for axis, side := range half {
		if side > 0 {
			b.steps[axis] = math.MaxUint16 / (2 * side)
		}
	}
	return b.subtree(items, shape.Depth, shape.First)
}

func (b *builder) node(items []Item, depth int) uint32 {
	index := len(b.nodes)
	b.nodes = append(b.nodes, shaders.Node{})
	middle := split(items, bits.Len(uint(len(items)-1)) >= depth)
	parts := [...][]Item{items[:middle], items[middle:]}
	if b.LeafSize == 1 && min(middle, len(items)-middle) > largePart {
		b.inParallel(index, parts, depth)
		return uint32(index)
	}
	for side, part := range parts {
		child := [4]uint32{3: shaders.NoNode}
		if len(part) > b.LeafSize {
			child = b.child(part, b.First+b.node(part, depth-1))
		} else if len(part) > 0 {
			child = b.child(part, shaders.Leaf|b.Leaf(part))
		}
		b.nodes[index].Children[side] = child
	}
	return uint32(index)
}

// inParallel knows the place of each part, since a tree with leaves of one has a node less than it has items.
func (b *builder) inParallel(index int, parts [2][]Item, depth int) {
	var trees [2][]shaders.Node
	var building sync.WaitGroup
	for side, part := range parts {
		root, own := b.First+uint32(index+1+side*(len(parts[0])-1)), *b
		b.nodes[index].Children[side] = b.child(part, root)
		building.Go(func() { trees[side] = own.subtree(part, depth-1, root) })
	}
	building.Wait()
	b.nodes = append(append(b.nodes, trees[0]...), trees[1]...)
}

// subtree starts the nodes afresh, for a place that its root is to have.
func (b *builder) subtree(items []Item, depth int, first uint32) []shaders.Node {
	b.nodes, b.First = make([]shaders.Node, 0, 1+len(items)/min(b.LeafSize, 2)), first
	b.node(items, depth)
	return b.nodes
}

// child rounds its box outward.
func (b *builder) child(items []Item, reference uint32) [4]uint32 {
	box, child := visibility.BoxAround(), [4]uint32{3: reference}
	for n := range items {
		grow(&box, &items[n].Box)
	}
	for axis, steps := range b.steps {
		low := mgl32.Clamp((box.Min[axis]-b.corner[axis])*steps-0.5, 0, math.MaxUint16)
		high := mgl32.Clamp((box.Max[axis]-b.corner[axis])*steps+1.5, 0, math.MaxUint16)
		child[axis] = uint32(low) | uint32(high)<<16
	}
	return child
}

// Spans lists, for each child of each node of a tree with leaves of one item, the range of the reordered items that lie under it.
func Spans(nodes []shaders.Node, first uint32) [][2]uint32 {
	spans, next := make([][2]uint32, 2*len(nodes)), uint32(0)
	var walk func(node uint32)
	walk = func(node uint32) {
		for side, child := range nodes[node].Children {
			start := next
			if child[3] < shaders.Leaf {
				walk(child[3] - first)
			} else if child[3] != shaders.NoNode {
				next++
			}
			spans[2*int(node)+side] = [2]uint32{start, next}
		}
	}
	walk(0)
	return spans
}

// split parts the items in two. It makes even halves where the tree has no depth to spare.
func split(items []Item, evenly bool) (middle int) {
	centres := visibility.BoxAround()
	for n := range items {
		centres.Grow(new(items[n].Box.Min.Add(items[n].Box.Max)))
	}
	size := centres.Max.Sub(centres.Min)
	if evenly || len(items) < 2 {
		axis := max(slices.Index(size[:], slices.Max(size[:])), 0)
		slices.SortFunc(items, func(a, b Item) int {
			return cmp.Compare(a.Box.Min[axis]+a.Box.Max[axis], b.Box.Min[axis]+b.Box.Max[axis])
		})
		return len(items) / 2
	}
	binOf := func(item *Item, axis int) int {
		return min(max(int((item.Box.Min[axis]+item.Box.Max[axis]-centres.Min[axis])/size[axis]*bins), 0), bins-1)
	}
	least, bestAxis, bestBin := float32(math.MaxFloat32), -1, 0
	for axis, side := range size {
		if !(side > 0) {
			continue
		}
		var all [bins]group
		for n := range items {
			all[binOf(&items[n], axis)].add(&group{items[n].Box, 1})
		}
		if cost, bin := cheapest(&all); cost < least {
			least, bestAxis, bestBin = cost, axis, bin
		}
	}
	for n := 0; n < len(items) && bestAxis >= 0; n++ {
		if binOf(&items[n], bestAxis) < bestBin {
			items[n], items[middle] = items[middle], items[n]
			middle++
		}
	}
	return cmp.Or(middle%len(items), len(items)/2)
}

type group struct {
	box   visibility.Box
	count int
}

func (g *group) add(other *group) {
	if g.count == 0 {
		g.box = other.box
	} else if other.count > 0 {
		grow(&g.box, &other.box)
	}
	g.count += other.count
}

func (g *group) cost() float32 {
	x, y, z := g.box.Max[0]-g.box.Min[0], g.box.Max[1]-g.box.Min[1], g.box.Max[2]-g.box.Min[2]
	return float32(g.count) * (x*y + y*z + z*x)
}

// cheapest returns the first bin of the upper part.
func cheapest(all *[bins]group) (least float32, first int) {
	var below, above group
	var costsBelow [bins]float32
	var cost float32
	for bin := range all {
		if costsBelow[bin] = cost; all[bin].count > 0 {
			below.add(&all[bin])
			cost = below.cost()
		}
	}
	least = math.MaxFloat32
	for bin := bins - 1; bin > 0; bin-- {
		if all[bin].count == 0 && bin < bins-1 { // as most are, in the many small parts
			continue
		}
		if above.add(&all[bin]); costsBelow[bin]+above.cost() < least {
			least, first = costsBelow[bin]+above.cost(), bin
		}
	}
	return least, first
}

func grow(box, by *visibility.Box) {
	for axis := range 3 {
		if by.Min[axis] < box.Min[axis] {
			box.Min[axis] = by.Min[axis]
		}
		if by.Max[axis] > box.Max[axis] {
			box.Max[axis] = by.Max[axis]
		}
	}
}
