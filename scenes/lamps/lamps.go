// Package lamps generates the standard benchmark's lights, which are spread through Sponza.
package lamps

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/scenes/internal/shape"
)

// Most is the most lamps that may be asked for.
const Most = 4096

// The lamps fill a box within Sponza's walls.
var (
	corner = mgl32.Vec3{-10.90255, 0.48219, -4.88605}
	size   = mgl32.Vec3{20.8368, 6.22392, 9.1528}
)

// New returns a sun and so many coloured point lights. The first lamps are the same at every count.
func New(count int) *scenes.Scene {
	lights := []scenes.Light{{Kind: scenes.Sun, Intensity: mgl32.Vec3{1, 0.95, 0.85}.Mul(3), Direction: mgl32.Vec3{0.25, -1, 0.15}.Normalize()}}
	for n := 1; n <= count; n++ {
		lamp := scenes.Light{Kind: scenes.Point, Range: 3, Direction: mgl32.Vec3{0, 0, -1}}
		for axis, base := range [...]int{2, 3, 5} {
			lamp.Position[axis] = corner[axis] + size[axis]*halton(n, base)
			lamp.Intensity[axis] = 4 * float32(0.6+0.4*math.Cos(shape.GoldenAngle*float64(n)-2*math.Pi/3*float64(axis)))
		}
		lights = append(lights, lamp)
	}
	return &scenes.Scene{Lights: lights}
}

// halton mirrors a number's digits about the point, which spreads any first few evenly from 0 to 1.
func halton(n, base int) float32 {
	if n == 0 {
		return 0
	}
	return (float32(n%base) + halton(n/base, base)) / float32(base)
}
