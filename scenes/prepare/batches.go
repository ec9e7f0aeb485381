package prepare

import (
	"slices"

	"vrrender/scenes"
	"vrrender/shaders"
)

// mostSpareTriangles is about one for every two pixels that a headset has drawn.
const mostSpareTriangles = 2 << 20

// Drawables are the tables that a view chooses its draws from. They are made again with the levels of detail.
type Drawables struct {
	Lists
	// The full meshes' come first, and keep their places.
	Indices  Table[uint32]
	Clusters Table[shaders.Cluster]

	Groups     Table[shaders.Group]
	Choices    Table[shaders.Choice]
	Bundles    Table[shaders.Bundle]
	Parts      Table[shaders.Part]
	PartChunks Table[shaders.Chunk]
}

// Lists says how long the lists are that culling works through.
type Lists struct {
	Batches []Batch
	// Chunks counts those of parts, and ClusterInstances those of every level.
	Chunks, ClusterInstances int
	// Draws is the most that a view can have.
	Draws     int
	HasLevels bool
	// After the indices there is room for a frame to write some.
	FirstSpareIndex, SpareIndices int
}

// Batch is the draws of one kind, as a range of a list.
type Batch struct {
	Kind       Kind
	First, End int
}

// Has reports whether any instance is, or may become, of a chosen kind.
func (l *Layout) Has(chosen func(Kind) bool) bool {
	return slices.ContainsFunc(l.Batches, func(b Batch) bool { return chosen(b.Kind) })
}

func (l *Layout) drawables(meshes, meshOf []*mesh, limits Limits) (*Drawables, error) {
	d, full := &Drawables{}, 0
	for _, m := range meshes {
		full += len(m.clusters)
	}
	var b bundler
	coarser := full
	for _, m := range meshes {
		m.bundle(&b, coarser)
		coarser += len(m.coarser.list)
	}
	d.Groups, d.Choices, d.Bundles, d.HasLevels = TableOf(b.groups), TableOf(b.choices), TableOf(b.bundles), coarser > full
	d.packClusters(meshes, coarser)
	d.FirstSpareIndex, d.SpareIndices = d.Indices.Len, 3*min(shaders.Regions*l.Triangles, mostSpareTriangles)
	for n := range l.instances.rows {
		m := meshOf[l.instances.rows[n].source]
		d.Draws += len(m.clusters) + m.levels.Surplus
	}
	if err := limits.checkDraws(l.Triangles, d.Draws); err != nil {
		return nil, err
	}
	d.batch(l.instances.rows, meshOf)
	return d, nil
}

func (d *Drawables) packClusters(meshes []*mesh, count int) {
	type source struct {
		mesh    *mesh
		cluster int
	}
	rows, sources, indices := make([]shaders.Cluster, 0, count), make([]source, 0, count), 0
	add := func(m *mesh, n, length int) {
		bounds := m.clusterBounds(n)
		rows, sources = append(rows, shaders.Cluster{
			Centre: bounds.Centre(), HalfSize: bounds.HalfSize(), Triangles: flag(m.Topology == scenes.Triangles),
			FirstIndex: uint32(indices), IndexCount: uint32(length), FirstVertex: int32(m.firstVertex),
		}), append(sources, source{m, n})
		indices += length
	}
	for _, m := range meshes {
		for n, c := range m.clusters {
			add(m, n, len(c.Indices))
		}
	}
	for _, m := range meshes {
		for n, c := range m.coarser.list {
			add(m, len(m.clusters)+n, c.indices)
		}
	}
	d.Clusters = TableOf(rows)
	d.Indices, _ = joined(count, func(n int) int { return int(rows[n].IndexCount) }, func(n, first int, to []uint32) {
		sources[n].mesh.copyIndices(sources[n].cluster, first, to)
	})
}

func (d *Drawables) batch(rows []instanceRow, meshOf []*mesh) {
	var parts []shaders.Part
	var chunks []shaders.Chunk
	var b Batch
	for n := range rows {
		m := meshOf[rows[n].source]
		for bundle := range m.bundles {
			parts = append(parts, shaders.Part{Instance: uint32(n), Bundle: uint32(m.firstBundle + bundle), FirstWord: uint32(d.ClusterInstances + bundle*shaders.BundleSize)})
		}
		d.ClusterInstances += m.allClusters()
		b.Kind, b.End = rows[n].kind, b.End+len(m.clusters)+m.levels.Surplus
		if n+1 < len(rows) && rows[n+1].kind == b.Kind {
			continue
		}
		for len(parts)%shaders.ChunkSize != 0 {
			parts = append(parts, shaders.Part{Instance: shaders.Padding})
		}
		chunk := shaders.Chunk{Batch: uint32(len(d.Batches)), BatchFirst: uint32(len(chunks)), BatchEnd: uint32(len(parts) / shaders.ChunkSize), FirstDraw: uint32(b.First)}
		chunks = append(chunks, slices.Repeat([]shaders.Chunk{chunk}, int(chunk.BatchEnd-chunk.BatchFirst))...)
		d.Batches, b.First = append(d.Batches, b), b.End
	}
	d.Chunks, d.Parts, d.PartChunks = len(chunks), TableOf(parts), TableOf(chunks)
}
