// Package clusters cuts meshes into the small pieces that are culled and drawn, and makes coarser ones to stand for those far away.
package clusters

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/parallel"
	"vrrender/scenes"
	"vrrender/scenes/internal/meshopt"
	"vrrender/shaders"
	"vrrender/visibility"
)

const (
	// Triangles is the most that a cluster has.
	Triangles = shaders.ClusterTriangles
	// meshoptimizer is given a block of triangles at a time, so that one mesh can use every core.
	blockTriangles = 8192
)

// Cluster is triangles that lie close together, and so are hidden together. Lines and points count as triangles with fewer corners.
type Cluster struct {
	// Indices may be the mesh's own.
	Indices []uint32
	Bounds  visibility.Box
}

// Builder serves any number of goroutines.
type Builder struct{ library *meshopt.Session }

// NewBuilder returns one that must be closed.
func NewBuilder() Builder { return Builder{meshopt.NewSession()} }

// Close frees its working memory.
func (b Builder) Close() { b.library.Close() }

// WarmUp compiles what cutting needs, so that it can be done while a scene is read.
func WarmUp() { meshopt.Compile() }

// Cut makes a mesh's clusters, each no wider than widest unless its triangles are.
func (b Builder) Cut(ctx context.Context, m *scenes.Mesh, widest float32) ([]Cluster, error) {
	return b.cut(ctx, m, m.Indices, widest)
}

func (b Builder) cut(ctx context.Context, m *scenes.Mesh, indices []uint32, widest float32) ([]Cluster, error) {
	corners := m.Topology.Corners()
	if indices = indices[:len(indices)-len(indices)%corners]; len(indices) == 0 {
		return nil, nil
	}
	if len(indices) <= corners*Triangles {
		return narrowed(nil, m, indices, widest), nil
	}
	most := Triangles
	if m.Topology == scenes.Triangles {
		most = blockTriangles
	}
	blocks := partition(locate(m, indices), func(count int, _ visibility.Box) bool { return count <= most })
	made := make([][]Cluster, len(blocks))
	err := parallel.Each(ctx, len(blocks), func(n int) error {
		meshlets, err := b.meshlets(m, gather(indices, corners, blocks[n]))
		for _, meshlet := range meshlets {
			made[n] = narrowed(made[n], m, meshlet, widest)
		}
		return err
	})
	return slices.Concat(made...), err
}

func (b Builder) meshlets(m *scenes.Mesh, indices []uint32) ([][]uint32, error) {
	if len(indices) <= m.Topology.Corners()*Triangles {
		return [][]uint32{indices}, nil
	}
	local, vertices := compact(indices)
	positions := make([]float32, 0, 3*len(vertices))
	for _, vertex := range vertices {
		positions = append(positions, m.Positions[vertex][:]...)
	}
	meshlets, err := b.library.Meshlets(local, positions, Triangles)
	for _, meshlet := range meshlets {
		renumber(meshlet, vertices)
	}
	return meshlets, err
}

// narrowed appends a meshlet, in pieces if it is too wide.
func narrowed(to []Cluster, m *scenes.Mesh, indices []uint32, widest float32) []Cluster {
	whole := clusterOf(m, indices)
	if 2*whole.Bounds.HalfSize().Len() <= widest {
		return append(to, whole)
	}
	// Centres span about half as much as the two triangles of a wall do.
	for _, piece := range partition(locate(m, indices), func(_ int, centres visibility.Box) bool { return 4*centres.HalfSize().Len() <= widest }) {
		to = append(to, clusterOf(m, gather(indices, m.Topology.Corners(), piece)))
	}
	return to
}

func clusterOf(m *scenes.Mesh, indices []uint32) Cluster {
	c := Cluster{indices, visibility.BoxAround()}
	for _, index := range indices {
		c.Bounds.Grow(&m.Positions[index])
	}
	return c
}

func locate(m *scenes.Mesh, indices []uint32) []visibility.Located {
	corners := m.Topology.Corners()
	triangles := make([]visibility.Located, len(indices)/corners)
	for n := range triangles {
		var x, y, z float32
		for _, index := range indices[corners*n:][:corners] {
			p := &m.Positions[index]
			x, y, z = x+p[0], y+p[1], z+p[2]
		}
		share := 1 / float32(corners)
		triangles[n] = visibility.Located{Centre: mgl32.Vec3{x * share, y * share, z * share}, Number: uint32(n)}
	}
	return triangles
}

// gather puts the triangles of a single cluster back in their order, which is usually the best for the vertex cache.
func gather(indices []uint32, corners int, triangles []visibility.Located) []uint32 {
	if len(triangles) <= Triangles {
		slices.SortFunc(triangles, func(a, b visibility.Located) int { return int(a.Number) - int(b.Number) })
	}
	gathered := make([]uint32, 0, corners*len(triangles))
	for _, t := range triangles {
		gathered = append(gathered, indices[corners*int(t.Number):][:corners]...)
	}
	return gathered
}

// partition halves things until each part is small enough, or is one thing.
func partition(things []visibility.Located, small func(count int, centres visibility.Box) bool) [][]visibility.Located {
	const worthACore = 1 << 16
	centres := visibility.BoxOfCentres(things)
	if len(things) == 1 || small(len(things), centres) {
		return [][]visibility.Located{things}
	}
	middle, _ := visibility.Split(things, centres)
	if len(things) < worthACore {
		return append(partition(things[:middle], small), partition(things[middle:], small)...)
	}
	upper := make(chan [][]visibility.Located)
	go func() { upper <- partition(things[middle:], small) }()
	return append(partition(things[:middle], small), <-upper...)
}
