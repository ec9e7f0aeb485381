// Package surfels chooses the points of a scene at which bounced light is kept, and indexes them for the shaders.
//
// Each cell of a grid has one surfel for each way that its surfaces face. The cells are finest
// at the scene's buildings, and double in size with distance from there. shaders/include/surfels.glsl reads them.
package surfels

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/shaders"
	"vrrender/visibility"
)

const (
	// wanted is the number of surfels that a large scene's cells are sized for.
	wanted = 100_000
	// finestCell is in metres. Smaller cells show more noise than detail, unless the whole scene is small.
	finestCell, cellsAcross = 0.25, 48
	// Where nothing stands still, the cell only says how far ambient occlusion reaches.
	cellsAcrossAir  = 12
	mostVolumeCells = 1000
	// A slot numbers its cell in 16 bits.
	farthestCell = 30_000
)

// Set is a scene's surfels.
type Set struct {
	Grid  shaders.SurfelGrid
	Seeds []shaders.SurfelSeed
	// Lists is a hash table of the points between eight cells. Each has a run of Entries: a
	// surfel's index, over three bits that say which of the eight it is in.
	Lists   []shaders.SurfelList
	Entries []uint32
}

// slot is a place for one surfel.
type slot struct {
	cell          [3]int16
	level, facing uint8
}

// Place covers the instances with surfels, on all cores.
func Place(ctx context.Context, instances []scenes.Instance) (*Set, error) {
	surfaces, volume, err := surfacesOf(ctx, instances)
	if err != nil {
		return nil, err
	}
	foci, area := fociOf(surfaces)
	across := float32(cellsAcross)
	if foci == nil {
		foci, across = []visibility.Box{{}}, cellsAcrossAir
		if !volume.Empty() {
			foci[0] = volume
		}
	}
	grid, all, span := shaders.SurfelGrid{FocusCount: uint32(len(foci))}, foci[0], float32(0)
	for n, focus := range foci {
		grid.Foci[n], all, span = shaders.SurfelFocus{Low: focus.Min, High: focus.Max}, all.Union(focus), max(span, focus.Span())
	}
	grid.AllFoci = shaders.SurfelFocus{Low: all.Min, High: all.Max}
	cell := max(min(finestCell, span/across), float32(math.Sqrt(area/wanted)), all.Span()/farthestCell)
	for {
		// The odd offset keeps walls at round coordinates off the cells' sides.
		grid.Cell, grid.Origin = cell, foci[0].Centre().Add(mgl32.Vec3{0.377, 0.291, 0.413}.Mul(cell))
		found, err := scatter(ctx, &grid, foci, surfaces)
		if err != nil {
			return nil, err
		}
		if excess := float64(len(found)) / wanted; excess > 1.5 {
			cell *= float32(math.Sqrt(excess))
			continue
		}
		found = append(found, floating(&grid, volume)...)
		return index(found, grid), nil
	}
}

// floating fills a box with surfels that face six ways, for what has no fixed surface.
func floating(grid *shaders.SurfelGrid, box visibility.Box) (found []chosen) {
	if box.Empty() {
		return nil
	}
	var low, count [3]int
	half := box.HalfSize()
	for grid.VolumeCell = max(grid.Cell, max(half[0], half[1], half[2])/mostVolumeCells); ; grid.VolumeCell *= 1.1 {
		for axis := range count {
			low[axis] = floor((box.Min[axis]-grid.Origin[axis])/grid.VolumeCell - 0.5)
			count[axis] = floor((box.Max[axis]-grid.Origin[axis])/grid.VolumeCell-0.5) + 2 - low[axis]
		}
		if count[0]*count[1]*count[2] <= mostVolumeCells {
			break
		}
	}
	for n := range 6 * count[0] * count[1] * count[2] {
		at := slot{level: shaders.VolumeLevel, facing: uint8(n % 6)}
		seed := shaders.SurfelSeed{Cell: grid.VolumeCell, Floats: 1}
		seed.Normal[at.facing/2] = 1 - 2*float32(at.facing%2)
		rest := n / 6
		for axis := range count {
			cell := low[axis] + rest%count[axis]
			at.cell[axis], seed.Position[axis], rest = int16(cell), grid.Origin[axis]+(float32(cell)+0.5)*grid.VolumeCell, rest/count[axis]
		}
		found = append(found, chosen{at.order(), at, &candidate{seed: seed}})
	}
	slices.SortFunc(found, byOrder)
	return found
}

func floor(x float32) int { return int(math.Floor(float64(x))) }

// order keeps neighbours together, so that a workgroup's rays start in one place.
func (s slot) order() uint64 {
	order := uint64(s.level)
	for _, at := range s.cell { // its block of 4x4x4 cells
		order = order<<14 | uint64(uint16(at)>>2)
	}
	for _, at := range s.cell { // its place in that
		order = order<<2 | uint64(at&3)
	}
	return order<<3 | uint64(s.facing)
}

func index(found []chosen, grid shaders.SurfelGrid) *Set {
	set := &Set{Grid: grid, Seeds: make([]shaders.SurfelSeed, len(found)), Entries: make([]uint32, 8*len(found))}
	for n, at := range found {
		set.Seeds[n] = at.seed
	}
	for size := 1 << bits.Len(uint(2*len(found)+1)); !set.count(found, size); {
		size *= 2
	}
	var first uint32
	for n := range set.Lists {
		first += set.Lists[n].Count
		set.Lists[n].First = first
	}
	for entry := range uint32(len(set.Entries)) {
		list := set.list(found[entry/8].slot, entry%8)
		list.First--
		set.Entries[list.First] = entry
	}
	return set
}

// count sizes the lists in a table, and fails if that is too full to search quickly.
func (s *Set) count(found []chosen, size int) bool {
	s.Lists, s.Grid.HashShift = make([]shaders.SurfelList, size), uint32(33-bits.Len(uint(size)))
	for entry, used := 0, 0; entry < 8*len(found); entry++ {
		list := s.list(found[entry/8].slot, uint32(entry%8))
		if list.Count++; list.Count == 1 {
			used++
		}
		if 3*used > 2*size {
			return false
		}
	}
	return true
}

// list finds or claims the list that has a slot at one of its corners.
func (s *Set) list(at slot, corner uint32) *shaders.SurfelList {
	side := func(axis int) uint32 { return uint32(uint16(at.cell[axis]) - uint16(corner>>axis&1)) }
	key := [2]uint32{side(0) | side(1)<<16, side(2) | uint32(at.level)<<16}
	for n := (key[0]*shaders.HashFirst ^ key[1]) * shaders.HashSecond >> s.Grid.HashShift; ; n = (n + 1) % uint32(len(s.Lists)) {
		if list := &s.Lists[n]; list.Count == 0 || list.Key == key {
			list.Key = key
			return list
		}
	}
}
