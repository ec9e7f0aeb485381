package city

import (
	"image"
	"iter"
	"math"
	"slices"

	. "vrrender/scenes/internal/shape"
)

// The plan is a grid of squares one bay wide, whose Y is the world's Z. These measures are in bays.
const (
	street = 6 // from wall to wall
	short  = 12
	pitch  = short + street
	long   = short + pitch // two blocks and the street between them
)

// frontages are the widths of the houses along a block's side.
var frontages = map[int][]int{short: {3, 4, 5}, long: {3, 4, 5, 3, 4, 3, 5, 3}}

type house struct {
	plot, block    image.Rectangle
	storeys, paint int
	balconies      int // on every so many bays
}

func (h house) styleAt(floor, along int, onStreet bool) style {
	switch {
	case !onStreet:
		return window
	case floor == 0:
		return shop
	case floor == 1 || floor < h.storeys-1 && modulo(along, h.balconies) == 0:
		return balcony
	default:
		return window
	}
}

func modulo(a, b int) int { return (a%b + b) % b }

func squares(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for n := range r.Dx() * r.Dy() {
			if !yield(r.Min.Add(image.Pt(n%r.Dx(), n/r.Dx()))) {
				return
			}
		}
	}
}

// blockAt is the block that begins in a cell of the street grid, or is empty. Long blocks
// lie in a herringbone, which closes every street after five cells.
func blockAt(cell image.Point) image.Rectangle {
	sizes := [...]image.Point{{long, short}, {}, {short, short}, {}, {short, long}, {short, short}}
	return image.Rectangle{Max: sizes[modulo(cell.X-cell.Y, len(sizes))]}.Add(cell.Mul(pitch).Add(image.Pt(street/2, street/2)))
}

// cuts divides a side among houses, starting at some place in its frontages.
func cuts(from, length int, luck float32) []int {
	widths, at := frontages[length], []int{from}
	for n := range widths {
		at = append(at, at[n]+widths[(n+int(luck*float32(len(widths))))%len(widths)])
	}
	return at
}

func housesOf(block image.Rectangle) (houses []house) {
	xs := cuts(block.Min.X, block.Dx(), Chance(block.Min.X, block.Min.Y))
	ys := cuts(block.Min.Y, block.Dy(), Chance(block.Min.Y, block.Min.X))
	for at := range squares(image.Rect(0, 0, len(xs)-1, len(ys)-1)) {
		plot := image.Rect(xs[at.X], ys[at.Y], xs[at.X+1], ys[at.Y+1])
		pick := func(count, salt int) int { return int(float32(count) * Chance(plot.Min.X+salt<<16, plot.Min.Y)) }
		houses = append(houses, house{
			plot: plot, block: block, paint: pick(len(paints), 1), balconies: 1 + pick(3, 2),
			// Odd and even heights alternate, so that neighbours' cornices never coincide.
			storeys: 3 + (at.X+at.Y)%2 + 2*((pick(5, 3)+1)/2),
		})
	}
	return houses
}

func nearestHouses(centre image.Point, count int) (houses []house) {
	reach := 2 + int(math.Sqrt(float64(count))/5) // a circle of this many cells holds enough
	for cell := range squares(image.Rect(-reach, -reach, reach, reach)) {
		houses = append(houses, housesOf(blockAt(cell))...)
	}
	remoteness := func(h house) int {
		d := h.plot.Min.Add(h.plot.Max).Sub(centre.Mul(2))
		return d.X*d.X + d.Y*d.Y
	}
	slices.SortStableFunc(houses, func(a, b house) int { return remoteness(a) - remoteness(b) })
	return houses[:count]
}
