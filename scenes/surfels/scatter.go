package surfels

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/parallel"
	"vrrender/shaders"
	"vrrender/visibility"
)

const (
	// samplesPerCell is how many points are tried on each cell's worth of surface.
	samplesPerCell = 5
	// A thing smaller than a cell still has several sides.
	fewestSamples = 8
	// A triangle is halved until it is at most this many cells long, so that it lies in few levels.
	longestPiece = 6
	// A core takes this many cells' worth of a surface at a time.
	cellsPerJob, mostJobsPerSurface = 2000, 64
	// A surfel serves points up to this many cells away.
	reach = 1.5
)

// candidate is the best point of its slot so far: on the layer that is most in front, as a
// banner is of its wall, and there the nearest to the cell's centre.
type candidate struct {
	seed  shaders.SurfelSeed
	layer int
	away  float32
}

// beats breaks every tie, so the order of the work has no effect.
func (c *candidate) beats(other *candidate) bool {
	return cmp.Or(other.layer-c.layer, cmp.Compare(c.away, other.away), slices.Compare(c.seed.Position[:], other.seed.Position[:]), slices.Compare(c.seed.Normal[:], other.seed.Normal[:])) < 0
}

type scatterer struct {
	*shaders.SurfelGrid
	foci  []visibility.Box
	found map[slot]candidate
	// These belong to the surface in hand. due is the share of a sample that its earlier triangles have earned.
	twoSided bool
	due      float64
}

func (s *scatterer) offer(at slot, c candidate) {
	if known, taken := s.found[at]; !taken || c.beats(&known) {
		s.found[at] = c
	}
}

// chosen is a slot's best candidate.
type chosen struct {
	order uint64
	slot
	*candidate
}

// scatter returns them in the order of their slots.
func scatter(ctx context.Context, grid *shaders.SurfelGrid, foci []visibility.Box, surfaces []surface) ([]chosen, error) {
	jobs, runs := jobsOf(surfaces, grid.Cell), make([][]chosen, min(runtime.GOMAXPROCS(0), 8))
	var taken atomic.Int64
	err := parallel.Each(ctx, len(runs), func(n int) error {
		s := scatterer{SurfelGrid: grid, foci: foci, found: map[slot]candidate{}}
		for next := int(taken.Add(1)) - 1; next < len(jobs) && ctx.Err() == nil; next = int(taken.Add(1)) - 1 {
			s.surface(jobs[next])
		}
		runs[n] = s.sorted()
		return nil
	})
	for len(runs) > 1 {
		runs = append(runs[2:], merged(runs[0], runs[1]))
	}
	return runs[0], err
}

func (s *scatterer) sorted() []chosen {
	run, candidates := make([]chosen, 0, len(s.found)), make([]candidate, 0, len(s.found))
	for at, c := range s.found {
		candidates = append(candidates, c)
		run = append(run, chosen{at.order(), at, &candidates[len(run)]})
	}
	slices.SortFunc(run, byOrder)
	return run
}

func byOrder(a, b chosen) int { return cmp.Compare(a.order, b.order) }

// merged keeps the better of two that have one slot.
func merged(a, b []chosen) []chosen {
	all := make([]chosen, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		if b[0].order < a[0].order || b[0].order == a[0].order && b[0].beats(a[0].candidate) {
			a, b = b, a
		}
		if a[0].order == b[0].order {
			b = b[1:]
		}
		all, a = append(all, a[0]), a[1:]
	}
	return append(append(all, a...), b...)
}

// job is a run of a surface's triangles. Growth is the most that its transform enlarges an area.
type job struct {
	*surface
	first, end int
	growth     float64
}

func jobsOf(surfaces []surface, cell float32) []job {
	jobs := make([]job, 0, len(surfaces))
	for n := range surfaces {
		s := &surfaces[n]
		x, y, z := mgl32.Extract3DScale(s.Transform)
		growth := max(x*y, y*z, z*x)
		area := max(cellsPerJob*cell*cell/growth, s.areas[len(s.areas)-1]/mostJobsPerSurface)
		for first := 0; first < len(s.areas); first = jobs[len(jobs)-1].end {
			more, _ := slices.BinarySearch(s.areas[first+1:], s.areas[first]+area)
			jobs = append(jobs, job{s, first, first + 1 + more, float64(growth)})
		}
	}
	return jobs
}

// surface visits only as many triangles as the cells can use: it steps over those that earn no sample.
func (s *scatterer) surface(from job) {
	growth, mirrored := from.growth, from.Transform.Mat3().Det() < 0
	s.twoSided, s.due = from.sides() == 2, 0
	for n := from.first; n < from.end; {
		t := from.triangle(n, mirrored)
		cell := s.cellAt(distanceTo(s.foci, t.centre()))
		s.due = max(s.due, 1)
		s.triangle(t)
		skip, _ := slices.BinarySearch(from.areas[n+1:], from.areas[n]+min(float32(float64(cell*cell)/samplesPerCell/growth/2), from.areas[len(from.areas)-1]/fewestSamples))
		n += 1 + skip
	}
}

func (s *scatterer) triangle(t triangle) {
	cross, longest, length := t.cross(), 0, float32(0)
	for n := range t {
		if side := t[(n+1)%3].Sub(t[n]).Len(); side > length {
			longest, length = n, side
		}
	}
	area := cross.Len() / 2
	if !(area > 0 && area < math.MaxFloat32) {
		return
	}
	cell := s.cellAt(distanceTo(s.foci, t.centre()) - length)
	if a, b, c := t[longest], t[(longest+1)%3], t[(longest+2)%3]; length > longestPiece*cell {
		if middle := a.Add(b).Mul(0.5); middle != a && middle != b {
			s.triangle(triangle{a, middle, c})
			s.triangle(triangle{middle, b, c})
		}
		return
	}
	// A sliver earns by its length, so that a rail or a table's edge has surfels all along it.
	s.due += float64(max(samplesPerCell*area/(cell*cell), length/cell))
	count := int(s.due)
	s.due -= float64(count)
	normal := cross.Mul(0.5 / area)
	for n := range count { // in rows of equal area from a corner, and by the golden ratio along each
		out := float32(math.Sqrt((float64(n) + 0.5) / float64(count)))
		_, along := math.Modf(float64(n)*math.Phi + 0.5)
		s.sample(&t, t[0].Add(t[1].Sub(t[0]).Mul(out*float32(along))).Add(t[2].Sub(t[0]).Mul(out*float32(1-along))), normal)
	}
}

// sample offers a point to its cell in each level that is read there.
func (s *scatterer) sample(t *triangle, point, normal mgl32.Vec3) {
	distance := distanceTo(s.foci, point)
	for level, cell := 0, s.Cell; level < shaders.VolumeLevel; level, cell = level+1, 2*cell {
		if distance > (shaders.LevelWidth+reach)*cell {
			continue
		}
		if level > 0 && distance < (shaders.LevelWidth*shaders.LevelBlendFrom/2-reach)*cell {
			return
		}
		at, centre := slot{level: uint8(level)}, mgl32.Vec3{}
		for axis := range centre {
			index := floor((point[axis] - s.Origin[axis]) / cell)
			at.cell[axis], centre[axis] = int16(index), s.Origin[axis]+(float32(index)+0.5)*cell
		}
		// On a plane the surfels then form a lattice, which has one on each side of any wall that crosses it.
		best := centre.Sub(normal.Mul(normal.Dot(centre.Sub(point))))
		if !t.holds(best, normal) {
			best = point
		}
		c := candidate{shaders.SurfelSeed{Position: best, Cell: cell, Normal: normal}, layerOf(normal.Dot(best.Sub(centre)) / cell), best.Sub(centre).LenSqr()}
		at.facing = facingOf(normal)
		if s.offer(at, c); s.twoSided {
			at.facing, c.seed.Normal, c.layer = at.facing^1, normal.Mul(-1), -c.layer
			s.offer(at, c)
		}
	}
}

// layerOf is the same for all of one plane, given its height in cells.
func layerOf(height float32) int { return int(math.Round(5 * float64(height))) }

func (t *triangle) holds(point, normal mgl32.Vec3) bool {
	for n := range t {
		if t[(n+1)%3].Sub(t[n]).Cross(point.Sub(t[n])).Dot(normal) < 0 {
			return false
		}
	}
	return true
}

func facingOf(normal mgl32.Vec3) (facing uint8) {
	for axis := range uint8(3) {
		if mgl32.Abs(normal[axis]) > mgl32.Abs(normal[facing]) {
			facing = axis
		}
	}
	if normal[facing] < 0 {
		return 2*facing + 1
	}
	return 2 * facing
}

// cellAt is the side of the finest cells at a distance from the nearest focus.
func (s *scatterer) cellAt(distance float32) float32 {
	cell := s.Cell
	for distance > (shaders.LevelWidth+reach)*cell {
		cell *= 2
	}
	return cell
}
