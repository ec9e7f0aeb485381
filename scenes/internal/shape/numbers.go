package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

type (
	// Vec2 is a point of a profile, a plan or a texture.
	Vec2 = mgl32.Vec2
	// Vec3 is a point, a direction or a linear colour.
	Vec3 = mgl32.Vec3
	// Mat4 is a frame.
	Mat4 = mgl32.Mat4
)

// Turn is a whole circle, in radians.
const Turn = 2 * math.Pi

// GoldenAngle spreads things round an axis so that no two line up.
const GoldenAngle = Turn / (math.Phi * math.Phi)

var up = visibility.Up

// The rigid transforms.
var (
	Move    = mgl32.Translate3D
	AroundX = mgl32.HomogRotate3DX
	AroundY = mgl32.HomogRotate3DY
	AroundZ = mgl32.HomogRotate3DZ
)

// Polar is the unit vector at an angle from +X towards +Y.
func Polar(angle float32) Vec2 {
	sin, cos := math.Sincos(float64(angle))
	return Vec2{float32(cos), float32(sin)}
}

// Fraction is step / steps.
func Fraction(step, steps int) float32 { return float32(step) / float32(steps) }

// Lerp goes from one value to another as t goes from 0 to 1.
func Lerp(from, to, t float32) float32 { return from + (to-from)*t }

// OnSphere spreads count directions evenly, from the top down.
func OnSphere(index, count int) Vec3 {
	y := 1 - Fraction(2*index+1, count)
	return Level(Polar(GoldenAngle * float32(index))).Mul(float32(math.Sqrt(float64(1 - y*y)))).Add(up.Mul(y))
}

// Chance is a fixed random number from 0 to 1 for each pair of integers.
func Chance(a, b int) float32 {
	h := uint32(a)*0x9e3779b1 + uint32(b)*0x85ebca6b + 0x27d4eb2f
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return float32(h>>8) / (1 << 24)
}
