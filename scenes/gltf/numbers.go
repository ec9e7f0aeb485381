package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

type floating interface{ float32 | float64 }

// normalise scales a vector to unit length, and reports false if it has none.
// It sums in float64, where neither a tiny nor a huge vector loses its direction.
func normalise[F floating](vector []F) bool {
	var sum float64
	for _, value := range vector {
		sum += float64(value) * float64(value)
	}
	if !(sum > 0) || math.IsInf(sum, 0) {
		return false
	}
	scale := 1 / math.Sqrt(sum)
	for i, value := range vector {
		vector[i] = F(float64(value) * scale)
	}
	return true
}

func isFinite(value float32) bool { return value >= -math.MaxFloat32 && value <= math.MaxFloat32 }

func saturate(value float32) float32 { return mgl32.Clamp(value, 0, 1) }

func saturateEach(values []float32) {
	for i, value := range values {
		values[i] = saturate(value)
	}
}

var errTooBright = outOfRange("its brightness")

// radiance multiplies a colour by a strength. Neither may take light away.
func radiance(colour vec3, strength float32) (mgl32.Vec3, error) {
	for i := range colour {
		colour[i] = max(colour[i], 0) * max(strength, 0)
	}
	if !inRange(colour[:]) {
		return mgl32.Vec3{}, errTooBright
	}
	return mgl32.Vec3(colour), nil
}
