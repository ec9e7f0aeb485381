package clusters

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// numbering is a hash table from things to the numbers that they were given. Go's map is several times slower.
type numbering struct {
	slots []uint32 // each a number plus one
	shift int
}

func newNumbering(room int) (t numbering) {
	t.empty(room)
	return t
}

func (t *numbering) empty(room int) {
	size := bits.Len(uint(room + room/4))
	t.slots, t.shift = slices.Grow(t.slots[:0], 1<<size)[:1<<size], 32-size
	clear(t.slots)
}

// spareNumberings save garbage. Each collection stops every goroutine, the frames' too, until all calls into meshoptimizer have returned.
var spareNumberings = sync.Pool{New: func() any { return new(numbering) }}

// find returns the slot of the thing which same accepts, or else the empty one that it would have.
func (t numbering) find(hash uint32, same func(number uint32) bool) *uint32 {
	at := int(hash * 0x9e3779b1 >> t.shift)
	for t.slots[at] != 0 && !same(t.slots[at]-1) {
		at = (at + 1) & (len(t.slots) - 1)
	}
	return &t.slots[at]
}

// number gives a thing the next number, unless it has one.
func (t numbering) number(hash, next uint32, same func(number uint32) bool) uint32 {
	slot := t.find(hash, same)
	if *slot == 0 {
		*slot = next + 1
	}
	return *slot - 1
}

// compact numbers from zero the vertices that some indices use.
func compact(indices []uint32) (local, vertices []uint32) {
	table := spareNumberings.Get().(*numbering)
	defer spareNumberings.Put(table)
	table.empty(len(indices))
	local, vertices = make([]uint32, len(indices)), make([]uint32, 0, min(len(indices), 64+len(indices)/4))
	for n, index := range indices {
		if local[n] = table.number(index, uint32(len(vertices)), func(seen uint32) bool { return vertices[seen] == index }); int(local[n]) == len(vertices) {
			vertices = append(vertices, index)
		}
	}
	return local, vertices
}

func renumber(indices, to []uint32) {
	for n, index := range indices {
		indices[n] = to[index]
	}
}

// grid is the side of cells, in each of which all points count as one.
type grid float64

// gridFor has cells of a power of two, so that round numbers lie in the middle of them.
func gridFor(span float32, halvings int) grid {
	_, exponent := math.Frexp(float64(span))
	return grid(math.Ldexp(1, exponent-halvings))
}

func (g grid) cell(p mgl32.Vec3) [3]int64 {
	perSide := 1 / float64(g)
	return [3]int64{int64(math.Floor(float64(p[0])*perSide + 0.5)), int64(math.Floor(float64(p[1])*perSide + 0.5)), int64(math.Floor(float64(p[2])*perSide + 0.5))}
}

func hashOf(cell [3]int64) uint64 {
	return scramble(scramble(scramble(uint64(cell[0]))+uint64(cell[1])) + uint64(cell[2]))
}

// scramble is a hash that is the same in every run, as a picture must be.
func scramble(x uint64) uint64 {
	high, low := bits.Mul64(x^0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9)
	return high ^ low
}

// weld gives each vertex the first that is at its place, but for rounding.
func weld(m *scenes.Mesh) []uint32 {
	g, table, first := gridFor(m.Bounds.Span(), 21), newNumbering(len(m.Positions)), make([]uint32, len(m.Positions))
	for n, p := range m.Positions {
		cell := g.cell(p)
		first[n] = table.number(uint32(hashOf(cell)), uint32(n), func(seen uint32) bool { return g.cell(m.Positions[seen]) == cell })
	}
	return first
}
