package visibility

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// The axes of an unrotated head.
var (
	Right   = mgl32.Vec3{1, 0, 0}
	Up      = mgl32.Vec3{0, 1, 0}
	Forward = mgl32.Vec3{0, 0, -1}
)

// Pose is a rotation followed by a translation.
type Pose struct {
	Orientation mgl32.Quat
	Position    mgl32.Vec3
}

// Heading returns the yaw, to the left of -Z, and the upward pitch of a direction.
func Heading(direction mgl32.Vec3) (yaw, pitch float32) {
	x, y, z := float64(direction.X()), float64(direction.Y()), float64(direction.Z())
	level := math.Hypot(x, z)
	if level > 0 { // straight up or down has no yaw of its own
		yaw = float32(math.Atan2(-x, -z))
	}
	return yaw, float32(math.Atan2(y, level))
}

// Yaw is that of the direction in which the pose faces.
func (p Pose) Yaw() float32 {
	yaw, _ := Heading(p.Orientation.Rotate(Forward))
	return yaw
}

// Facing returns the pose at position with the given heading and no roll.
func Facing(position mgl32.Vec3, yaw, pitch float32) Pose {
	return Pose{mgl32.QuatRotate(yaw, Up).Mul(mgl32.QuatRotate(pitch, Right)), position}
}

// LookAt returns the pose at position that faces target with no roll.
func LookAt(position, target mgl32.Vec3) Pose {
	yaw, pitch := Heading(target.Sub(position))
	return Facing(position, yaw, pitch)
}

// Apply moves a point from the pose's own space to its parent's.
func (p Pose) Apply(point mgl32.Vec3) mgl32.Vec3 {
	return p.Orientation.Rotate(point).Add(p.Position)
}

// Mul moves child from the pose's own space to its parent's.
func (p Pose) Mul(child Pose) Pose {
	return Pose{p.Orientation.Mul(child.Orientation), p.Apply(child.Position)}
}

// Inverse undoes the pose.
func (p Pose) Inverse() Pose {
	back := p.Orientation.Conjugate()
	return Pose{back, back.Rotate(p.Position.Mul(-1))}
}

// Matrix does what Apply does.
func (p Pose) Matrix() mgl32.Mat4 {
	m := p.Orientation.Mat4()
	m.SetCol(3, p.Position.Vec4(1))
	return m
}
