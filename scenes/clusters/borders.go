package clusters

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/parallel"
	"vrrender/scenes"
)

// So many instances of each mesh are kept for all others to be compared with.
const sampledInstances = 64

// Placed is a mesh of triangles, with the transforms of its instances.
type Placed struct {
	*scenes.Mesh
	Transforms []mgl32.Mat4
}

// SharedBorders finds, for each mesh, the vertices at which its open edges meet others, in a scene of a given span.
// Those must stay, or a crack would open. The rest, as at the end of a pipe, are free to go.
func SharedBorders(ctx context.Context, meshes []Placed, span float32) ([][]uint32, error) {
	b := borderMatcher{grid: gridFor(span, 18), meshes: meshes, rims: make([][]uint32, len(meshes)), firsts: make([]int, len(meshes)+1)}
	if err := parallel.Each(ctx, len(meshes), func(n int) error {
		b.rims[n] = rim(meshes[n].Mesh)
		return nil
	}); err != nil {
		return nil, err
	}
	room := 0
	for n, rim := range b.rims {
		b.firsts[n+1], room = b.firsts[n]+len(rim), room+len(rim)*min(len(meshes[n].Transforms), sampledInstances)
	}
	b.meets, b.table, b.places, b.owners = make([]atomic.Bool, b.firsts[len(meshes)]), newNumbering(room), make([]uint64, 0, room), make([]uint32, 0, room)
	for n := 0; n < len(meshes) && ctx.Err() == nil; n++ {
		b.compare(n, true)
	}
	if err := parallel.Each(ctx, len(meshes), func(n int) error {
		b.compare(n, false)
		return nil
	}); err != nil {
		return nil, err
	}
	return b.rims, parallel.Each(ctx, len(meshes), func(n int) error {
		b.rims[n] = joined(meshes[n].Mesh, b.rims[n], b.meets[b.firsts[n]:b.firsts[n+1]])
		return nil
	})
}

type borderMatcher struct {
	grid
	meshes []Placed
	// The rims' vertices are numbered in one run, from each mesh's first.
	rims   [][]uint32
	firsts []int
	meets  []atomic.Bool
	// The table numbers the places of the sampled instances' vertices, each with the first that came there.
	table  numbering
	places []uint64
	owners []uint32
}

// compare looks up either a mesh's sampled instances, which it adds, or its others.
func (b *borderMatcher) compare(mesh int, sampled bool) {
	m := &b.meshes[mesh]
	stride := (len(m.Transforms) + sampledInstances - 1) / sampledInstances
	for n, transform := range m.Transforms {
		for at := 0; at < len(b.rims[mesh]) && (n%stride == 0) == sampled; at++ {
			place, own := hashOf(b.cell(transform.Mul4x1(m.Positions[b.rims[mesh][at]].Vec4(1)).Vec3())), b.firsts[mesh]+at
			if slot := b.table.find(uint32(place), func(seen uint32) bool { return b.places[seen] == place }); *slot != 0 {
				b.meets[own].Store(true)
				b.meets[b.owners[*slot-1]].Store(true)
			} else if sampled {
				b.places, b.owners = append(b.places, place), append(b.owners, uint32(own))
				*slot = uint32(len(b.places))
			}
		}
	}
}

// rim lists the vertices on a mesh's open edges. Around any other, each neighbour comes once before it and once after.
func rim(m *scenes.Mesh) (vertices []uint32) {
	first, balance := weld(m), make([]uint32, len(m.Positions))
	for t := range slices.Chunk(m.Indices, 3) {
		a, b, c := first[t[0]], first[t[1]], first[t[2]]
		ha, hb, hc := uint32(scramble(uint64(a))), uint32(scramble(uint64(b))), uint32(scramble(uint64(c)))
		balance[a] += hb - hc
		balance[b] += hc - ha
		balance[c] += ha - hb
	}
	for vertex, sum := range balance {
		if sum != 0 {
			vertices = append(vertices, uint32(vertex))
		}
	}
	return vertices
}

// joined keeps the vertices of a rim that meet others. It keeps their neighbours too, which rounding may have put in another cell than their partners.
func joined(m *scenes.Mesh, rim []uint32, found []atomic.Bool) []uint32 {
	var meets []bool
	for at, vertex := range rim {
		if found[at].Load() {
			if meets == nil {
				meets = make([]bool, len(m.Positions))
			}
			meets[vertex] = true
		}
	}
	if meets == nil {
		return nil
	}
	first, near := weld(m), make([]bool, len(meets))
	for t := range slices.Chunk(m.Indices, 3) {
		if a, b, c := first[t[0]], first[t[1]], first[t[2]]; meets[a] || meets[b] || meets[c] {
			near[a], near[b], near[c] = true, true, true
		}
	}
	return slices.DeleteFunc(rim, func(vertex uint32) bool { return !near[vertex] })
}
