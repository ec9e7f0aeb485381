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
func (p *pose) matrix() mgl64.Mat4 {
	x, y, z, w := p.rotation[0], p.rotation[1], p.rotation[2], p.rotation[3]
	var k float64 // dividing by the squared length stands in for normalising
	if squared := x*x + y*y + z*z + w*w; squared > 1e-300 && !math.IsInf(squared, 0) {
		k = 2 / squared
	}
	kx, ky, kz, s, t := k*x, k*y, k*z, &p.scale, &p.translation
	return mgl64.Mat4{
		s[0] * (1 - ky*y - kz*z), s[0] * (kx*y + kz*w), s[0] * (kx*z - ky*w), 0,
		s[1] * (kx*y - kz*w), s[1] * (1 - kx*x - kz*z), s[1] * (ky*z + kx*w), 0,
		s[2] * (kx*z + ky*w), s[2] * (ky*z - kx*w), s[2] * (1 - kx*x - ky*y), 0,
		t[0], t[1], t[2], 1,
	}
}

// compose is Mul4 for affine transforms, without its copies.
func compose(into, outer, inner *mgl64.Mat4) {
	for row := range 3 {
		x, y, z := outer[row], outer[4+row], outer[8+row]
		into[row] = x*inner[0] + y*inner[1] + z*inner[2]
		into[4+row] = x*inner[4] + y*inner[5] + z*inner[6]
		into[8+row] = x*inner[8] + y*inner[9] + z*inner[10]
		into[12+row] = x*inner[12] + y*inner[13] + z*inner[14] + outer[12+row]
	}
	into[15] = 1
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
