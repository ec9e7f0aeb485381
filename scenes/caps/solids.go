package caps

import (
	"cmp"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

// What is wider and taller than these metres may be the walls of a room.
const roomWidth, thickestSlab = 2, 0.6

// nest is a loop's place among the others.
type nest struct {
	// parent is the smallest loop around it, or nil.
	parent *nest
	// area and perimeter take its holes into account.
	area, perimeter float32
	holdsSolid      bool
	// depth is how many solids there are just inside it.
	depth int
}

// solidsAmong drops two kinds of loop that walls with no thickness make: a hole in nothing, which is a room that
// faces inward, and the rim of a building that has things in it. Boxes are those of the instances, empty for the hidden.
func solidsAmong(loops []scenes.Outline, boxes []visibility.Box, metre float32) (kept []scenes.Outline) {
	slices.SortStableFunc(loops, func(a, b scenes.Outline) int { return cmp.Compare(mgl32.Abs(b.Area), mgl32.Abs(a.Area)) })
	nests := nestsOf(loops)
	things := sync.OnceValue(func() alongX {
		return sortAlongX(len(boxes), func(n int) float32 { return boxes[n].Min.X() })
	})
	isBuilding := func(loop *scenes.Outline, at *nest) bool {
		own := boxes[loop.Instance]
		if 4*at.area < roomWidth*metre*at.perimeter || own.Max.Y()-own.Min.Y() < thickestSlab*metre {
			return false
		}
		return at.holdsSolid || slices.ContainsFunc(things().within(loop), func(thing placeInX) bool {
			box := boxes[thing.number]
			return box.Centre().Y() > own.Min.Y() && box.Max.Y() < own.Max.Y() && box.Min.X() > loop.Low.X() && box.Min.Z() > loop.Low.Y() &&
				box.Max.X() < loop.High.X() && box.Max.Z() < loop.High.Y() && loop.Surrounds(mgl32.Vec2{box.Centre().X(), box.Centre().Z()})
		})
	}
	for n := range loops {
		loop, at := &loops[n], &nests[n]
		if at.parent != nil {
			at.depth = at.parent.depth
		}
		switch {
		case loop.Area < 0 && at.depth > 0:
			at.depth, kept = at.depth-1, append(kept, *loop)
		case loop.Area > 0 && !isBuilding(loop, at):
			at.depth, kept = at.depth+1, append(kept, *loop)
		}
	}
	return kept
}

// nestsOf takes loops with the largest first.
func nestsOf(loops []scenes.Outline) []nest {
	nests, probes := make([]nest, len(loops)), make([]mgl32.Vec2, len(loops))
	for n := range loops {
		nests[n].area = loops[n].Area
		probes[n], nests[n].perimeter = survey(&loops[n])
	}
	sorted := sortAlongX(len(probes), func(n int) float32 { return probes[n].X() })
	for n := range loops {
		for _, inner := range sorted.within(&loops[n]) {
			if inner.number > n && loops[n].Surrounds(probes[inner.number]) {
				nests[inner.number].parent = &nests[n]
			}
		}
	}
	for _, at := range nests {
		switch {
		case at.parent == nil:
		case at.area < 0:
			at.parent.area, at.parent.perimeter = at.parent.area+at.area, at.parent.perimeter+at.perimeter
		default:
			at.parent.holdsSolid = true
		}
	}
	return nests
}

// survey finds a point just inside the longest side of a loop, and so not in a neighbour that shares the side.
func survey(loop *scenes.Outline) (probe mgl32.Vec2, perimeter float32) {
	var longest, middle mgl32.Vec2
	from := loop.Points[len(loop.Points)-1]
	for _, to := range loop.Points {
		side := to.Sub(from)
		if perimeter += side.Len(); side.LenSqr() > longest.LenSqr() {
			longest, middle = side, from.Add(side.Mul(0.5))
		}
		from = to
	}
	const shareOfWidth = 0.01
	return middle.Add(mgl32.Vec2{-longest.Y(), longest.X()}.Normalize().Mul(shareOfWidth * loop.Area / perimeter)), perimeter
}

// alongX spares a town's loops from each being tried against all the rest.
type alongX []placeInX

type placeInX struct {
	x      float32
	number int
}

func sortAlongX(count int, x func(number int) float32) alongX {
	all := make(alongX, count)
	for n := range all {
		all[n] = placeInX{x(n), n}
	}
	slices.SortFunc(all, func(a, b placeInX) int { return cmp.Compare(a.x, b.x) })
	return all
}

func (all alongX) within(loop *scenes.Outline) alongX {
	return all.between(loop.Low.X(), loop.High.X())
}

func (all alongX) between(low, high float32) alongX {
	place := func(x float32) int {
		n, _ := slices.BinarySearchFunc(all, x, func(p placeInX, x float32) int { return cmp.Compare(p.x, x) })
		return n
	}
	return all[place(low):place(high)]
}
