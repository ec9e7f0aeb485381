package prepare

import (
	"context"
	"iter"
	"math"

	"vrrender/internal/parallel"
	"vrrender/scenes"
	"vrrender/scenes/bvh"
	"vrrender/scenes/clusters"
	"vrrender/scenes/surfels"
	"vrrender/shaders"
	"vrrender/visibility"
)

// mostMovers bounds the work of refitting in every frame. With more moving cluster instances, rays meet none of them.
const mostMovers = 4096

// Tracing is what rays need: trees of the cluster instances that block light, a tree of each of their clusters' triangles, and the surfels.
type Tracing struct {
	Bounds visibility.Box
	// ClusterInstances are those of the full meshes.
	ClusterInstances Table[shaders.TracedCluster]
	// Nodes starts with the tree of what stands still.
	Nodes Table[shaders.Node]
	// The tree of what moves starts at MoverRoot, unless that is zero. Each of its boxes has a span of the leaves.
	MoverRoot    int
	MoverSpans   Table[[2]uint32]
	MoverLeaves  Table[uint32]
	Emitters     Table[shaders.Emitter]
	EmittedPower float32
	Surfels      *surfels.Set
}

type clusterInstance struct {
	*clusters.Cluster
	row      shaders.TracedCluster
	kind     Kind
	instance *scenes.Instance
	mesh     *mesh
	inTree   bool
}

// clusterInstances numbers those that block light or give it.
func (l *Layout) clusterInstances(meshOf []*mesh) iter.Seq2[uint32, clusterInstance] {
	return func(yield func(uint32, clusterInstance) bool) {
		var number uint32
		for n := range l.instances.rows {
			row := &l.instances.rows[n]
			inTree := row.kind.StopsRays() || l.shades[n]
			traced := inTree || row.kind.Emissive && row.kind.Topology == scenes.Triangles
			for at, m := 0, meshOf[row.source]; at < len(m.clusters) && traced; at, number = at+1, number+1 {
				listed := shaders.TracedCluster{Instance: uint32(n), Cluster: uint32(m.firstCluster + at)}
				if !yield(number, clusterInstance{&m.clusters[at], listed, row.kind, &l.source.Instances[row.source], m, inTree}) {
					return
				}
			}
		}
	}
}

// blockers lists the cluster instances, boxes those that block light, and says which meshes those use.
func (l *Layout) blockers(meshOf []*mesh) (rows []shaders.TracedCluster, still, moving []bvh.Item, bounds visibility.Box, used map[*mesh]bool) {
	bounds, used = visibility.BoxAround(), map[*mesh]bool{}
	for number, c := range l.clusterInstances(meshOf) {
		if rows = append(rows, c.row); !c.inTree {
			continue
		}
		item := bvh.Item{Box: c.Bounds.Transformed(c.instance.Transform), Number: number}
		if used[c.mesh] = true; c.instance.Motion == nil {
			still, bounds = append(still, item), bounds.Union(item.Box)
		} else {
			moving, bounds = append(moving, item), bounds.Union(c.instance.Motion.Bounds)
		}
	}
	if bounds.Empty() {
		bounds = visibility.Box{}
	}
	if len(moving) > mostMovers {
		moving = nil
	}
	return rows, still, moving, bounds, used
}

// tracing builds the scene's trees, and lists those of the clusters.
func (l *Layout) tracing(ctx context.Context, meshes, meshOf []*mesh, clusterCount int) (*Tracing, error) {
	rows, still, moving, bounds, used := l.blockers(meshOf)
	t := &Tracing{Bounds: bounds, ClusterInstances: TableOf(rows)}
	shape := bvh.Shape{Bounds: bounds, LeafSize: 1, Depth: shaders.SceneTreeDepth, Leaf: func(one []bvh.Item) uint32 { return one[0].Number }}
	var top []shaders.Node
	var trees Table[shaders.Node]
	var roots []int
	work := [...]func(){
		func() { top = bvh.Build(still, shape) },
		func() { trees, roots = clusterTrees(meshes, used, clusterCount) },
		func() {
			list, power := l.emitters(meshOf)
			t.Emitters, t.EmittedPower = TableOf(list), power
		},
	}
	if err := parallel.Each(ctx, len(work), func(n int) error {
		work[n]()
		return nil
	}); err != nil {
		return nil, err
	}
	if len(moving) > 0 {
		t.MoverRoot, shape.First = len(top), uint32(len(top))
		movers := bvh.Build(moving, shape)
		t.MoverSpans, t.MoverLeaves = TableOf(bvh.Spans(movers, shape.First)), tableFrom(len(moving), func(n int) uint32 { return moving[n].Number })
		top = append(top, movers...)
	}
	for n := range rows {
		rows[n].Root = uint32(len(top) + roots[rows[n].Cluster])
	}
	t.Nodes = TableOf(top).then(trees)
	return t, nil
}

// clusterTrees gives each its room beforehand, so that a large scene's can be built as they are uploaded and are never all in memory.
func clusterTrees(meshes []*mesh, used map[*mesh]bool, count int) (nodes Table[shaders.Node], roots []int) {
	const builtAhead = 1 << 20 // so few are done while the images are decoded
	owners := make([]*mesh, 0, count)
	for _, m := range meshes {
		for range m.clusters {
			owners = append(owners, m)
		}
	}
	cluster := func(n int) *clusters.Cluster { return &owners[n].clusters[n-owners[n].firstCluster] }
	nodes, roots = joined(count, func(n int) int { return treeRoom(cluster(n)) * int(flag(used[owners[n]])) }, func(n, first int, to []shaders.Node) {
		if len(to) > 0 {
			tree := owners[n].tree(cluster(n))
			clear(to[copy(to, tree[min(first, len(tree)):]):])
		}
	})
	if nodes.Len <= builtAhead {
		nodes = nodes.filled()
	}
	return nodes, roots
}

// treeRoom is enough for nearly all trees, and always for one of even halves, whose leaves have at least two triangles.
func treeRoom(c *clusters.Cluster) int { return 1 + len(c.Indices)/3*9/16 }

// A leaf names its triangles in a byte each, under their count.
const _ uint = math.MaxUint8 + 1 - clusters.Triangles

// tree gives the triangles of a mesh that deforms the whole of their cluster's box, which is all that follows them.
func (m *mesh) tree(cluster *clusters.Cluster) []shaders.Node {
	items := make([]bvh.Item, len(cluster.Indices)/3)
	for n := range items {
		items[n] = bvh.Item{Box: visibility.BoxAround(), Number: uint32(n)}
		for _, index := range cluster.Indices[3*n:][:3] {
			items[n].Box.Grow(&m.Positions[index])
		}
	}
	shape := bvh.Shape{Bounds: cluster.Bounds, LeafSize: 3, Depth: shaders.ClusterTreeDepth, Leaf: func(leaf []bvh.Item) uint32 {
		packed := uint32(len(leaf)) << 24
		for n, item := range leaf {
			packed |= item.Number << (8 * n)
		}
		return packed
	}}
	nodes := bvh.Build(items, shape)
	if len(nodes) > treeRoom(cluster) {
		shape.Depth = 0 // with none to spare, it makes even halves
		nodes = bvh.Build(items, shape)
	}
	for n := 0; n < 2*len(nodes) && m.deformedBy != nil; n++ {
		const whole = math.MaxUint16 << 16
		child := &nodes[n/2].Children[n%2]
		*child = [4]uint32{whole, whole, whole, child[3]}
	}
	return nodes
}
