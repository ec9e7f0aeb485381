package raycast

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// Corner is a vertex, and the length of the longer edge that meets there. That is zero if there is no vertex.
type Corner struct {
	Position mgl32.Vec3
	Edge     float32
}

// nearest finds, among the corners that it is offered, the nearest to a point.
type nearest struct {
	to     mgl32.Vec3
	found  Corner
	square float32
}

func nearestTo(point mgl32.Vec3) nearest { return nearest{to: point, square: math.MaxFloat32} }

func (n *nearest) offer(before, corner, after mgl32.Vec3) {
	if square := corner.Sub(n.to).LenSqr(); square < n.square {
		n.found, n.square = Corner{corner, max(before.Sub(corner).Len(), after.Sub(corner).Len())}, square
	}
}

func (x *Index) cornerOf(met *face, hit *Hit) Corner {
	placed, best := &x.scene.Instances[hit.Instance], nearestTo(hit.Position)
	transform := placed.Transform
	if placed.Motion != nil {
		transform = placed.Motion.Transform
	}
	at := func(n int) mgl32.Vec3 { return mgl32.TransformCoordinate(met.corners[n%3], transform) }
	for n := range met.corners {
		if x.scene.Section == nil || at(n).Y() <= x.scene.Section.Height {
			best.offer(at(n+2), at(n), at(n+1))
		}
	}
	return best.found
}

func cornerOfCaps(section *scenes.Section, point mgl32.Vec3) Corner {
	best := nearestTo(point)
	for _, outline := range section.Caps {
		at := func(n int) mgl32.Vec3 {
			point := outline.Points[n%len(outline.Points)]
			return mgl32.Vec3{point.X(), section.Height, point.Y()}
		}
		for n := range outline.Points {
			best.offer(at(n), at(n+1), at(n+2))
		}
	}
	return best.found
}
