package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/visibility"
)

// pose is a transform in the parts that an animation sets.
type pose struct {
	translation, scale mgl64.Vec3
	rotation           mgl64.Vec4
}

// matrix takes a rotation of all zeros, as an absent one is, for no rotation.
func (p pose) matrix() mgl64.Mat4 {
	m := mgl64.Ident4()
	if normalise(p.rotation[:]) {
		m = p.rotation.Quat().Mat4()
	}
	for axis, scale := range p.scale {
		m.SetCol(axis, m.Col(axis).Mul(scale))
	}
	m.SetCol(3, p.translation.Vec4(1))
	return m
}

// decompose is the reverse of matrix, for a transform without shear.
func decompose(m mgl64.Mat4) pose {
	p := pose{translation: m.Col(3).Vec3()}
	p.scale[0], p.scale[1], p.scale[2] = mgl64.Extract3DScale(m)
	p.scale[0] = math.Copysign(p.scale[0], m.Det())
	turn := mgl64.Mat4ToQuat(m.Mul4(mgl64.Scale3D(1/p.scale[0], 1/p.scale[1], 1/p.scale[2])))
	if rotation := turn.V.Vec4(turn.W); inRange(rotation[:]) { // not so where a scale is zero
		p.rotation = rotation
	}
	return p
}

// stretch is the most that a transform lengthens anything. Under shear it overestimates.
func stretch(m mgl64.Mat4) float64 {
	sums := m.Mat3().Transpose().Mul3(m.Mat3()).Abs().Mul3x1(mgl64.Vec3{1, 1, 1})
	return math.Sqrt(max(sums[0], sums[1], sums[2]))
}

// aim returns where a light or a camera is, and the unit direction of its -Z.
func aim(world mgl64.Mat4) (position, direction mgl32.Vec3) {
	m := narrow(world)
	direction = m.Mat3().Mul3x1(visibility.Forward)
	if !normalise(direction[:]) {
		direction = visibility.Forward
	}
	return m.Col(3).Vec3(), direction
}

// withoutScale returns a rigid transform with the same aim.
func withoutScale(world mgl64.Mat4) mgl32.Mat4 {
	position, direction := aim(world)
	rigid := visibility.LookAt(mgl32.Vec3{}, direction)
	rigid.Position = position
	return rigid.Matrix()
}

func recast[To, From floating](to []To, from []From) {
	for i, value := range from {
		to[i] = To(value)
	}
}

func narrow(m mgl64.Mat4) (narrowed mgl32.Mat4) {
	recast(narrowed[:], m[:])
	return narrowed
}

func widen(m mgl32.Mat4) (widened mgl64.Mat4) {
	recast(widened[:], m[:])
	return widened
}
