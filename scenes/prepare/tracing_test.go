package prepare

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/scenes/atrium"
	"vrrender/shaders"
	"vrrender/visibility"
)

// lopsided has triangles of such different sizes that each would get a leaf to itself.
func lopsided(count int) *scenes.Mesh {
	m := &scenes.Mesh{Indices: scenes.InOrder(3 * count), Normals: slices.Repeat(triangle.Normals, count)}
	for n := range 3 * count {
		m.Positions = append(m.Positions, corners[n%3].Mul(float32(math.Pow(20, float64(-n/3)))))
	}
	m.Bounds = visibility.BoxAround(m.Positions...)
	return m
}

func trianglesUnder(tree []shaders.Node, node uint32) (found []uint32) {
	for _, child := range tree[node].Children {
		switch reference := child[3]; {
		case reference < shaders.Leaf:
			found = append(found, trianglesUnder(tree, reference)...)
		case reference != shaders.NoNode:
			for n := range reference &^ shaders.Leaf >> 24 {
				found = append(found, reference>>(8*n)&math.MaxUint8)
			}
		}
	}
	return found
}

func TestEachClustersTreeFitsItsRoomAndHoldsEachTriangleOnce(t *testing.T) {
	scene := atrium.New()
	scene.Instances = slices.DeleteFunc(scene.Instances, func(i scenes.Instance) bool { return !kindOf(&i, materialKindOf(i.Material)).StopsRays() })
	for count := 1; count <= 12; count++ {
		scene.Instances = append(scene.Instances, scenes.Instance{Mesh: lopsided(count), Material: scene.Instances[0].Material, Transform: mgl32.Ident4()})
	}
	_, c, err := Scene(t.Context(), scene, roomy, true)
	if err != nil {
		t.Fatal(err)
	}
	tracing, err := c.Tracing()
	if err != nil {
		t.Fatal(err)
	}
	nodes, all := rowsIn(tracing.Nodes), rowsIn(c.Drawables.Clusters)
	for _, blocker := range rowsIn(tracing.ClusterInstances) {
		found := slices.Sorted(slices.Values(trianglesUnder(nodes[blocker.Root:], 0)))
		if count := int(all[blocker.Cluster].IndexCount / 3); !slices.Equal(found, scenes.InOrder(count)) {
			t.Fatalf("the tree of cluster %d, of %d triangles, holds %v", blocker.Cluster, count, found)
		}
	}
}
