package raycast

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// nearest finds, among the points that it is offered, the nearest to one.
type nearest struct {
	to, found mgl32.Vec3
	square    float32
}

func nearestTo(point mgl32.Vec3) nearest { return nearest{point, point, math.MaxFloat32} }

func (n *nearest) offer(point mgl32.Vec3) {
	if square := point.Sub(n.to).LenSqr(); square < n.square {
		n.found, n.square = point, square
	}
}

func (x *Index) cornerOf(met *face, hit *Hit) mgl32.Vec3 {
	placed, best := &x.scene.Instances[hit.Instance], nearestTo(hit.Position)
	transform := placed.Transform
	if placed.Motion != nil {
		transform = placed.Motion.Transform
	}
	for _, corner := range met.corners {
		if corner = mgl32.TransformCoordinate(corner, transform); x.scene.Section == nil || corner.Y() <= x.scene.Section.Height {
			best.offer(corner)
		}
	}
	return best.found
}

func cornerOfCaps(section *scenes.Section, point mgl32.Vec3) mgl32.Vec3 {
	best := nearestTo(point)
	for _, outline := range section.Caps {
		for _, corner := range outline.Points {
			best.offer(mgl32.Vec3{corner.X(), section.Height, corner.Y()})
		}
	}
	return best.found
}
