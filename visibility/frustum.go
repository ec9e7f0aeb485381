package visibility

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// roundingSlack widens the culling test in proportion to the coordinates in it,
// by more than float32 rounding can move a vertex here or on the GPU.
const roundingSlack = 4e-6

// Frustum is the space a view sees, bounded by four sides and the near plane.
type Frustum struct {
	planes [5]plane
}

// plane holds the points for which x·X + y·Y + z·Z + offset is not negative.
type plane struct {
	x, y, z, offset float64
}

// Frustum returns the view's frustum in world space.
func (v View) Frustum() Frustum {
	x, y, z, w := v.WorldToClip().Rows()
	slack := roundingSlack * float64(v.Pose.Position.Len())
	var frustum Frustum
	for i, limit := range [...]mgl32.Vec4{w.Sub(z), w.Add(x), w.Sub(x), w.Add(y), w.Sub(y)} {
		unit := limit.Mul(1 / limit.Vec3().Len())
		frustum.planes[i] = plane{float64(unit[0]), float64(unit[1]), float64(unit[2]), float64(unit[3]) + slack}
	}
	return frustum
}

// Touches reports whether the box may be visible. It is never false for a box
// that is, but can be true for one that lies just beyond an edge of the frustum.
func (f *Frustum) Touches(box Box) bool {
	if box.Empty() {
		return false
	}
	x, halfX := middleAndHalf(box.Min[0], box.Max[0])
	y, halfY := middleAndHalf(box.Min[1], box.Max[1])
	z, halfZ := middleAndHalf(box.Min[2], box.Max[2])
	slack := roundingSlack * (math.Abs(x) + math.Abs(y) + math.Abs(z) + halfX + halfY + halfZ)
	for i := range f.planes {
		p := &f.planes[i]
		reach := math.Abs(p.x)*halfX + math.Abs(p.y)*halfY + math.Abs(p.z)*halfZ
		if p.x*x+p.y*y+p.z*z+p.offset+reach < -slack {
			return false
		}
	}
	return true
}

func middleAndHalf(low, high float32) (middle, half float64) {
	return (float64(high) + float64(low)) / 2, (float64(high) - float64(low)) / 2
}

// Union is the space that any of several views sees.
type Union []Frustum

// Touches reports whether any of the frusta touches the box.
func (u Union) Touches(box Box) bool {
	for i := range u {
		if u[i].Touches(box) {
			return true
		}
	}
	return false
}
