package caps

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// closeLoops follows segments from end to start. It cuts a loop off where a path meets itself, and backs out of dead ends.
func closeLoops(segments []segment) (loops []scenes.Outline, open []segment) {
	leaving := make(map[mgl32.Vec2][]segment, len(segments))
	for _, s := range segments {
		leaving[s.from] = append(leaving[s.from], s)
	}
	var path []segment
	onPath := map[mgl32.Vec2]int{}
	shorten := func(length int) (end mgl32.Vec2) {
		for _, s := range path[length:] {
			delete(onPath, s.from)
		}
		end, path = path[length].from, path[:length]
		return end
	}
	for _, start := range segments {
		for at := start.from; len(leaving[at]) > 0 || len(path) > 0; {
			// A face may have a twin that faces the other way, which leads straight back.
			way := slices.IndexFunc(leaving[at], func(s segment) bool { return len(path) == 0 || s.to != path[len(path)-1].from })
			if way < 0 {
				open = append(open, path[len(path)-1])
				at = shorten(len(path) - 1)
				continue
			}
			next := leaving[at][way]
			leaving[at], onPath[at], path = slices.Delete(leaving[at], way, way+1), len(path), append(path, next)
			at = next.to
			if first, closes := onPath[at]; closes {
				if loop := outlineOf(path[first:]); loop.Area != 0 {
					loops = append(loops, loop)
				}
				shorten(first)
			}
		}
	}
	return loops, open
}

func outlineOf(loop []segment) scenes.Outline {
	first := loop[0].from
	o := scenes.Outline{Points: make([]mgl32.Vec2, len(loop)), Low: first, High: first, Instance: loop[0].instance}
	for n, s := range loop {
		a, b := s.from.Sub(first), s.to.Sub(first)
		o.Points[n], o.Area = s.from, o.Area+(a[0]*b[1]-a[1]*b[0])/2
		for axis, value := range s.from {
			o.Low[axis], o.High[axis] = min(o.Low[axis], value), max(o.High[axis], value)
		}
	}
	return o
}

// weld makes one point of ends that differ only by rounding, as those of two instances do.
func weld(segments []segment) []segment {
	const rounding = 4e-6
	var reach float32
	for _, s := range segments {
		reach = max(reach, s.from.Len(), s.to.Len())
	}
	cell, points := float64(rounding*reach), map[[2]int]mgl32.Vec2{}
	welded := func(point mgl32.Vec2) mgl32.Vec2 {
		x, z := int(math.Floor(float64(point[0])/cell)), int(math.Floor(float64(point[1])/cell))
		for n := range 9 {
			if near, found := points[[2]int{x + (n+1)%3 - 1, z + (n/3+1)%3 - 1}]; found {
				return near
			}
		}
		points[[2]int{x, z}] = point
		return point
	}
	for n, s := range segments {
		segments[n].from, segments[n].to = welded(s.from), welded(s.to)
	}
	return slices.DeleteFunc(segments, func(s segment) bool { return s.from == s.to })
}
