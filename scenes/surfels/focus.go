package surfels

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/shaders"
	"vrrender/visibility"
)

const (
	// polls is about how many triangles stand for all.
	polls = 20_000
	// Walls that are this many metres apart belong to one building, unless that makes too many.
	narrowestGap = 4
	// A building has at least a room's worth of walls, in square metres, or else a tenth of the first building's.
	roomsWalls = 20
	// Only so many places are looked at, the densest first.
	mostTried = 32
	// A triangle's say shrinks with its area past this, as that of a backdrop should.
	widestWall = 25
	// What is this many times as large as a building that it surrounds is that building's backdrop.
	backdropSize = 8
	// A downward triangle of this area, a metre or more up, is a ceiling. Those of trees and statues are smaller.
	smallestCeiling = 2
	// Beside what has a ceiling, sparse walls that have none and cover more square metres than this are a fence or a hill.
	widestYard = 3000
)

// vote is a triangle, which stands for those that were passed over too.
type vote struct {
	box visibility.Box
	at  mgl32.Vec3
	// weight is its say in where the detail is, density that of all near it, and area its part of the surface.
	weight, density, area float64
	// encloses is false for ground and leaves, which may cover a county and keep no light in.
	encloses, ceiling bool
}

// fociOf finds the boxes that need fine cells, which are the buildings, and about how much surface is in them.
func fociOf(surfaces []surface) (foci []visibility.Box, area float64) {
	votes, floor := poll(surfaces), float32(math.MaxFloat32)
	for _, v := range votes {
		if v.encloses {
			floor = min(floor, v.box.Min.Y())
		}
	}
	for n := range votes {
		votes[n].ceiling = votes[n].ceiling && votes[n].at.Y() > floor+1
	}
	walls := slices.DeleteFunc(slices.Clone(votes), func(v vote) bool { return !v.encloses && !v.ceiling })
	if len(walls) == 0 {
		walls = votes
	}
	for gap := float32(narrowestGap); foci == nil && len(walls) > 0; gap *= 2 {
		foci = buildings(slices.Clone(walls), gap)
	}
	for _, v := range votes {
		if distanceTo(foci, v.at) == 0 {
			area += v.area
		}
	}
	ground := 0.0 // whose few triangles may all have their centres elsewhere
	for _, focus := range foci {
		ground += footprint(focus)
	}
	return foci, max(area, ground)
}

func footprint(box visibility.Box) float64 {
	half := box.HalfSize()
	return 4 * float64(half.X()) * float64(half.Z())
}

func poll(surfaces []surface) (votes []vote) {
	skipped := 1 + len(surfaces)/polls
	for n, s := range surfaces {
		stride := 1 + len(s.areas)*min(len(surfaces), polls)/polls
		for at := n % min(stride, len(s.areas)); n%skipped == 0 && at < len(s.areas); at += stride {
			t, count := s.triangle(at, false), float64(min(stride, len(s.areas))*skipped)
			if area := float64(t.cross().Len()) / 2; area > 0 && area < 1e30 {
				up, solid := float64(t.cross().Y())/2/area, s.Material.Alpha != scenes.Masked && !s.Material.Unlit
				votes = append(votes, vote{
					box: visibility.BoxAround(t[:]...), at: t.centre(),
					weight: count * min(area, 1, widestWall/area), area: count * area * float64(s.sides()),
					encloses: solid && math.Abs(up) < math.Sqrt2/2, ceiling: solid && up < -0.5 && area >= smallestCeiling,
				})
			}
		}
	}
	return votes
}

// buildings joins the walls that are within a gap of each other, from the ceilings first. It gives nil if there are more than the shaders take.
func buildings(walls []vote, gap float32) (foci []visibility.Box) {
	densestFirst(walls, gap)
	least, anyRoofed := 0.0, walls[0].ceiling
	for tried := 0; tried < mostTried && len(walls) > 0; tried++ {
		joined, bounds := join(walls, gap)
		building, weight := walls[:joined], 0.0
		walls = walls[joined:]
		for _, v := range building {
			weight += v.weight
		}
		surrounds := func(focus visibility.Box) bool {
			return distanceTo([]visibility.Box{bounds}, focus.Centre()) == 0 && bounds.Span() > backdropSize*max(focus.Span(), narrowestGap)
		}
		inTheOpen := anyRoofed && !building[0].ceiling && (len(foci) == shaders.MostFoci || footprint(bounds) > max(widestYard, 2*weight))
		if weight < least || inTheOpen || slices.ContainsFunc(foci, surrounds) || foci != nil && gapBetween(&foci[0], &bounds) > farthestCell*finestCell {
			continue
		}
		if len(foci) == shaders.MostFoci {
			return nil
		}
		foci, least = withFocus(foci, fenced(building, weight, bounds)), max(least, min(weight/10, roomsWalls))
	}
	return foci
}

// withFocus joins one to another that it overlaps, such as a wing to its house.
func withFocus(foci []visibility.Box, focus visibility.Box) []visibility.Box {
	for n := range foci {
		if gapBetween(&foci[n], &focus) == 0 {
			foci[n] = foci[n].Union(focus)
			return foci
		}
	}
	return append(foci, focus)
}

func densestFirst(votes []vote, side float32) {
	cellOf := func(v vote) [3]int {
		return [3]int{floor(v.at[0] / side), floor(v.at[1] / side), floor(v.at[2] / side)}
	}
	weights := map[[3]int]float64{}
	for _, v := range votes {
		weights[cellOf(v)] += v.weight
	}
	for n := range votes {
		if votes[n].density = weights[cellOf(votes[n])]; votes[n].ceiling {
			votes[n].density = math.MaxFloat32 / votes[n].area // a backdrop's comes after a room's
		}
	}
	slices.SortStableFunc(votes, byDensity)
}

func byDensity(a, b vote) int { return cmp.Compare(b.density, a.density) }

// join moves to the front the first vote and all that its box comes to reach as it grows, and the densest of the rest after them.
// What has a ceiling grows sideways only by more ceilings, or a fence would lead it across the county.
func join(votes []vote, gap float32) (joined int, bounds visibility.Box) {
	bounds, joined = votes[0].box, 1
	all := bounds
	for before := 0; before < joined; {
		before = joined
		for n := joined; n < len(votes); n++ {
			if gapBetween(&bounds, &votes[n].box) <= gap {
				if all = all.Union(votes[n].box); votes[n].ceiling || !votes[0].ceiling {
					bounds = bounds.Union(votes[n].box)
				}
				bounds.Min[1], bounds.Max[1] = all.Min[1], all.Max[1]
				votes[joined], votes[n] = votes[n], votes[joined]
				joined++
			}
		}
	}
	for n := joined + 1; n < len(votes); n++ {
		if byDensity(votes[n], votes[joined]) < 0 {
			votes[joined], votes[n] = votes[n], votes[joined]
		}
	}
	for axis := range 3 {
		bounds.Min[axis], bounds.Max[axis] = max(all.Min[axis], bounds.Min[axis]-gap), min(all.Max[axis], bounds.Max[axis]+gap)
	}
	return joined, bounds
}

// fenced cuts a building's bounds to Tukey's fences, which leaves out a long garden wall.
func fenced(votes []vote, total float64, bounds visibility.Box) (focus visibility.Box) {
	for axis := range 3 {
		slices.SortFunc(votes, func(a, b vote) int { return cmp.Compare(a.at[axis], b.at[axis]) })
		quantile := func(share float64) float32 {
			n := 0
			for below := votes[0].weight; below < share*total; below += votes[n].weight {
				n++
			}
			return votes[n].at[axis]
		}
		low, high := quantile(0.25), quantile(0.75)
		within := func(at float32) float32 { return mgl32.Clamp(at, bounds.Min[axis], bounds.Max[axis]) }
		focus.Min[axis], focus.Max[axis] = within(low-1.25*(high-low)), within(high+1.25*(high-low))
	}
	return focus
}

// gapBetween is along the axis on which it is greatest.
func gapBetween(a, b *visibility.Box) (gap float32) {
	for axis := range 3 {
		if apart := a.Min[axis] - b.Max[axis]; apart > gap {
			gap = apart
		}
		if apart := b.Min[axis] - a.Max[axis]; apart > gap {
			gap = apart
		}
	}
	return gap
}

// distanceTo is the gap to the nearest box.
func distanceTo(boxes []visibility.Box, point mgl32.Vec3) float32 {
	nearest := float32(math.MaxFloat32)
	for n := range boxes {
		if gap := gapBetween(&boxes[n], &visibility.Box{Min: point, Max: point}); gap < nearest {
			nearest = gap
		}
	}
	return nearest
}
