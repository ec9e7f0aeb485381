package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const clearDayWidth, clearDayHeight = 256, 128

// Luminances for each lux of sun. They are chosen by eye, and give shade about a quarter of full sun.
var (
	zenith  = mgl32.Vec3{0.036, 0.060, 0.112}
	horizon = mgl32.Vec3{0.135, 0.138, 0.142}
	dusk    = mgl32.Vec3{0.220, 0.120, 0.060}
	aureole = mgl32.Vec3{0.150, 0.115, 0.060}
	moonlit = mgl32.Vec3{0.45, 0.75, 1.7} // a tint
	// groundAlbedo stands in for the light that a sunlit floor throws back up.
	groundAlbedo = mgl32.Vec3{0.30, 0.25, 0.19}
)

// Day is a cloudless sky over plain ground, for each lux of its sun. The sun's own disc is left out.
type Day struct {
	Panorama
	pixels []mgl32.Vec3
}

// NewDay is black until it is painted.
func NewDay() *Day {
	pixels := make([]mgl32.Vec3, clearDayWidth*clearDayHeight)
	return &Day{Panorama{clearDayWidth, clearDayHeight, func(x, y int) mgl32.Vec3 { return pixels[y*clearDayWidth+x] }}, pixels}
}

// Paint puts the sun somewhere, in the rows from first to end. With night, from 0 to 1, its glow goes and all turns blue.
func (d *Day) Paint(toSun mgl32.Vec3, night float32, first, end int) {
	for n := first * d.Width; n < end*d.Width; n++ {
		direction := d.Direction(n%d.Width, n/d.Width)
		if d.pixels[n] = clearDay(direction, toSun); night > 0 {
			d.pixels[n] = mix(d.pixels[n], moonlit.Mul(Luminance(clearDay(direction, mgl32.Vec3{0, -1, 0}))), night)
		}
	}
}

func clearDay(direction, toSun mgl32.Vec3) mgl32.Vec3 {
	height, sunward := direction.Y(), direction.Dot(toSun)
	haze := mix(horizon, dusk, fade(6*max(toSun.Y(), 0)+1-sunward))
	if height < 0 {
		const skylight = 0.25
		ground := groundAlbedo.Mul((max(toSun.Y(), 0) + skylight) / math.Pi)
		return mix(ground, haze, fade(-12*height))
	}
	return mix(zenith, haze, fade(3.5*height)).Add(aureole.Mul(fade(6 * (1 - sunward))))
}

func fade(x float32) float32 { return float32(math.Exp(float64(-x))) }

func mix(a, b mgl32.Vec3, share float32) mgl32.Vec3 { return a.Add(b.Sub(a).Mul(share)) }
