package prepare

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/parallel"
	"vrrender/scenes"
	"vrrender/scenes/clusters"
)

// A cluster may span this share of the scene. Walls are made of few triangles but
// cost the most pixels, so they are cut finer than their triangle count would have it.
const widestCluster = 1.0 / 12

// mesh is one of the scene's on its way into the shared tables. It is cut once for each class of size that its instances have.
type mesh struct {
	*scenes.Mesh
	// deformedBy is set if this copy belongs to one instance, which skins or morphs it.
	deformedBy *scenes.Motion
	// lender is set if this is a further cut of a mesh, whose vertices it uses.
	lender *mesh
	// widest is in the mesh's own units.
	widest   float32
	clusters []clusters.Cluster
	// levels has given its coarser clusters to coarser.
	levels  clusters.Levels
	coarser packedClusters

	firstVertex, firstCluster int
	// Its bundles are a run of the table.
	firstBundle, bundles int
}

// listMeshes returns the distinct ones, and that of each instance.
func listMeshes(instances []scenes.Instance, order []int, sceneSpan float32) (meshes, meshOf []*mesh) {
	type class struct {
		*scenes.Mesh
		size int
	}
	shared, lenders := map[class]*mesh{}, map[*scenes.Mesh]*mesh{}
	meshOf = make([]*mesh, len(instances))
	for _, n := range order {
		instance := &instances[n]
		widest := widestCluster * sceneSpan / mgl32.ExtractMaxScale(instance.Transform)
		key := class{instance.Mesh, sizeClass(instance.Mesh.Bounds.Span() / widest)}
		m := shared[key]
		if instance.Motion.Deforms() {
			m = &mesh{Mesh: instance.Mesh, deformedBy: instance.Motion, widest: widest}
			meshes = append(meshes, m)
		} else if m == nil {
			m = &mesh{Mesh: instance.Mesh, lender: lenders[instance.Mesh], widest: widest}
			if meshes, shared[key] = append(meshes, m), m; m.lender == nil {
				lenders[instance.Mesh] = m
			}
		}
		meshOf[n], m.widest = m, min(m.widest, widest)
	}
	return meshes, meshOf
}

// sizeClass is zero for what one cluster may span, and rises by one as the size doubles.
func sizeClass(clustersAcross float32) int {
	_, exponent := math.Frexp(float64(clustersAcross))
	return max(exponent, 0)
}

// cut makes each mesh's clusters, on all cores.
func cut(ctx context.Context, meshes []*mesh) error {
	builder := clusters.NewBuilder()
	defer builder.Close()
	meshes = largestFirst(meshes)
	return parallel.Each(ctx, len(meshes), func(n int) (err error) {
		meshes[n].clusters, err = builder.Cut(ctx, meshes[n].Mesh, meshes[n].widest)
		return err
	})
}

func largestFirst(meshes []*mesh) []*mesh {
	return slices.SortedFunc(slices.Values(meshes), func(a, b *mesh) int { return len(b.Indices) - len(a.Indices) })
}
