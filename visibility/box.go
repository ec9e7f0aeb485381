package visibility

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Box is an axis-aligned bounding box.
type Box struct {
	Min, Max mgl32.Vec3
}

// BoxAround returns the smallest box that holds the points. With none it is empty.
func BoxAround(points ...mgl32.Vec3) Box {
	const most = math.MaxFloat32
	box := Box{mgl32.Vec3{most, most, most}, mgl32.Vec3{-most, -most, -most}}
	for _, point := range points {
		box = box.Union(Box{point, point})
	}
	return box
}

// Empty reports whether the box holds no point.
func (b Box) Empty() bool { return b.Min.X() > b.Max.X() }

// Centre is the box's middle.
func (b Box) Centre() mgl32.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// HalfSize runs from the centre to Max.
func (b Box) HalfSize() mgl32.Vec3 { return b.Max.Sub(b.Min).Mul(0.5) }

// Union returns the smallest box that holds both.
func (b Box) Union(other Box) Box {
	for axis := range 3 {
		b.Min[axis] = min(b.Min[axis], other.Min[axis])
		b.Max[axis] = max(b.Max[axis], other.Max[axis])
	}
	return b
}

// Transformed returns the box around this one after an affine transform.
func (b Box) Transformed(m mgl32.Mat4) Box {
	if b.Empty() {
		return b
	}
	centre := m.Mul4x1(b.Centre().Vec4(1)).Vec3()
	half := m.Mat3().Abs().Mul3x1(b.HalfSize())
	return Box{centre.Sub(half), centre.Add(half)}
}

// Span is the length of the box's diagonal. An empty box or a point counts as a metre across.
func (b Box) Span() float32 {
	const point = 1e-15 // the squares of much less are lost to float32
	if span := 2 * b.HalfSize().Len(); !b.Empty() && span >= point {
		return span
	}
	return 1
}

// Grow is a quicker Union, for one finite point.
func (b *Box) Grow(point *mgl32.Vec3) {
	for axis, value := range point {
		if value < b.Min[axis] {
			b.Min[axis] = value
		}
		if value > b.Max[axis] {
			b.Max[axis] = value
		}
	}
}

// SquaredDistance is zero for a point inside.
func (b *Box) SquaredDistance(point *mgl32.Vec3) (sum float32) {
	for axis, value := range point {
		if below, above := b.Min[axis]-value, value-b.Max[axis]; below > 0 {
			sum += below * below
		} else if above > 0 {
			sum += above * above
		}
	}
	return sum
}
