package scenes

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// landscape is the span in metres above which a slab may be ground and a ball the sky. Below it they may be a product, or its box.
const landscape = 150

// inLandscape finds the thing of interest on a thick slab, within a sky of two sides, or among scattered lesser things.
func inLandscape(things []*Instance, hasSetting bool, sceneSpan float32) (focus visibility.Box, found bool) {
	// roomy is the share of a sky's span that can be framed from within it.
	const roomy = 1.0 / 4
	var slabs, skies, rest []visibility.Box
	for _, thing := range things {
		switch box := thing.Bounds(); {
		case box.Span() < max(landscape, speck*sceneSpan):
			rest = append(rest, box)
		case heightOf(box) < speck*box.Span():
			slabs = append(slabs, box)
		case thing.isSky():
			skies = append(skies, box)
		default:
			rest = append(rest, box)
		}
	}
	if rest == nil || sceneSpan < landscape || !hasSetting && len(rest) == len(things) {
		return focus, false
	}
	focus = cmp.Or(landmark(rest), withoutStrays(rest))
	widest, middle := speck*sceneSpan, focus.Centre()
	if skies != nil {
		widest = roomy * sceneSpan
	}
	isOutside := func(sky visibility.Box) bool { return sky.Union(visibility.BoxAround(middle)) != sky }
	isBeside := func(slab visibility.Box) bool { return slab.Max.Y() > middle.Y() }
	return focus, focus.Span() > 0 && focus.Span() < widest &&
		!slices.ContainsFunc(skies, isOutside) && !slices.ContainsFunc(slabs, isBeside)
}

// isSky reports whether the instance is an opaque shell that shows from within, and is round or needs no light.
func (i *Instance) isSky() bool {
	const round = 0.92 // a cube has 0.9 at most
	m := i.Material
	if !m.DoubleSided || m.Alpha == Blended || m.Transmission != nil {
		return false
	}
	outward := i.survey().outward
	return outward > round || outward > flatness && (m.Unlit || m.Emissive != mgl32.Vec3{})
}

// isScattered is true of one mesh for many things far apart, such as all the trees.
func (s survey) isScattered(box visibility.Box) bool {
	const cover = 0.03
	size := widen(box.Max.Sub(box.Min))
	return s.area > 0 && s.area < cover*size.X()*size.Z() && heightOf(box) < speck*box.Span()
}

// landmark is the largest thing and what adjoins it, if it has no rival and the things are so scattered that a view of them all
// would look empty. Otherwise it is zero.
func landmark(things []visibility.Box) visibility.Box {
	const adjoining, rival, sparse = 2, 0.5, 0.02
	largest := slices.MaxFunc(things, func(a, b visibility.Box) int { return cmp.Compare(outline(a), outline(b)) })
	near, all, covered := largest, largest, 0.0
	for _, box := range things {
		if box.Union(largest).Span() < adjoining*largest.Span() {
			near = near.Union(box)
		} else if outline(box) >= rival*outline(largest) {
			return visibility.Box{}
		}
		all, covered = all.Union(box), covered+outline(box)
	}
	if covered > sparse*float64(all.Span())*float64(all.Span()) {
		return visibility.Box{}
	}
	return near
}

// outline is the area that a box shows, on average over all directions.
func outline(box visibility.Box) float64 {
	x, y, z := widen(box.Max.Sub(box.Min)).Elem()
	return (x*y + y*z + z*x) / 2
}

// wallsOf finds a house that is one mesh with its ground, by its upright triangles. It is empty unless they are all within a speck.
func wallsOf(ground []*Instance, sceneSpan float32) visibility.Box {
	const upright, mostTriangles = 0.2, 1 << 20
	none := visibility.BoxAround()
	walls, triangles := none, 0
	for _, i := range ground {
		m := i.Mesh
		if triangles += len(m.Indices) / 3; triangles > mostTriangles || sceneSpan < landscape {
			return none
		}
		for n := 0; m.Topology == Triangles && n+2 < len(m.Indices); n += 3 {
			corner := func(k int) mgl32.Vec3 { return mgl32.TransformCoordinate(m.Positions[m.Indices[n+k]], i.Transform) }
			a, b, c := corner(0), corner(1), corner(2)
			normal := widen(b.Sub(a)).Cross(widen(c.Sub(a)))
			// A wide one is the ground's own edge.
			if box := visibility.BoxAround(a, b, c); math.Abs(normal.Y()) < upright*normal.Len() && box.Span() < speck*sceneSpan {
				walls = walls.Union(box)
			}
		}
	}
	if walls.Empty() || walls.Span() >= speck*sceneSpan || heightOf(walls) < EyeHeight {
		return none
	}
	return walls
}
