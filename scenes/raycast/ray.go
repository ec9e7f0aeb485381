package raycast

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

type ray struct {
	origin, direction, inverse mgl32.Vec3
}

func newRay(origin, direction mgl32.Vec3) ray {
	return ray{origin, direction, mgl32.Vec3{1 / direction[0], 1 / direction[1], 1 / direction[2]}}
}

// touches reports whether the ray is inside the box anywhere within reach.
func (r *ray) touches(box *visibility.Box, reach float32) bool {
	var enter float32
	for axis := range 3 {
		near := (box.Min[axis] - r.origin[axis]) * r.inverse[axis]
		far := (box.Max[axis] - r.origin[axis]) * r.inverse[axis]
		if r.inverse[axis] < 0 {
			near, far = far, near
		}
		// A ray along a face gives NaN, which these pass over and min and max would not.
		if near > enter {
			enter = near
		}
		if far < reach {
			reach = far
		}
	}
	return enter <= reach
}

// face is a triangle that a ray has met. Its normal is on the ray's side, and of any length.
type face struct {
	corners [3]mgl32.Vec3
	normal  mgl32.Vec3
	back    bool
}

// meets is Möller and Trumbore's test. If the triangle is within reach, it shortens that and notes the face.
func (r *ray) meets(a, b, c *mgl32.Vec3, reach *float32, met *face) bool {
	ab, ac, offset := b.Sub(*a), c.Sub(*a), r.origin.Sub(*a)
	front, swept := ab.Cross(ac), offset.Cross(r.direction)
	// Seen edge on, this is infinite, and every comparison below fails.
	scale := -1 / front.Dot(r.direction)
	u, v, distance := ac.Dot(swept)*scale, -ab.Dot(swept)*scale, offset.Dot(front)*scale
	if u >= -overlap && v >= -overlap && u+v <= 1+overlap && distance >= 0 && distance <= *reach {
		*reach, *met = distance, face{[3]mgl32.Vec3{*a, *b, *c}, front.Mul(scale), scale < 0}
		return true
	}
	return false
}
