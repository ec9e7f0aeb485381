package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Bearing is a place in the sky, in degrees. An azimuth of 0 is toward -Z, and one of 90 toward +X.
type Bearing struct{ Azimuth, Elevation float64 }

// BearingOf gives an azimuth from 0 to 360.
func BearingOf(toward mgl32.Vec3) Bearing {
	v := widened(toward)
	return Bearing{
		Azimuth:   math.Mod(360+mgl64.RadToDeg(math.Atan2(v.X(), -v.Z())), 360),
		Elevation: mgl64.RadToDeg(math.Atan2(v.Y(), math.Hypot(v.X(), v.Z()))),
	}
}

// Toward is the unit vector that points there.
func (b Bearing) Toward() mgl32.Vec3 {
	across, along := math.Sincos(mgl64.DegToRad(b.Azimuth))
	up, level := math.Sincos(mgl64.DegToRad(b.Elevation))
	return narrowed(mgl64.Vec3{across * level, up, -along * level})
}

// The sun's elevations, in degrees, at which it starts to redden, the sky starts to look dark, and the night is whole.
const lowSun, nightfall, deepNight = 10, 2, -12

// The sky's share of its light by day. Both are chosen by eye: a true night would be black beside any lamp.
const sunsetSky, nightSky = 0.3, 1e-4

// Daylight is what is left of a high sun's light.
type Daylight struct {
	// Sun is the share of each colour, and Sky that of the sky's light.
	Sun mgl32.Vec3
	Sky float32
	// Night rises from 0 to 1 as the sun goes down.
	Night float32
}

// FullDay loses nothing.
var FullDay = Daylight{Sun: mgl32.Vec3{1, 1, 1}, Sky: 1}

// DaylightAt dims and reddens a low sun, puts it out at the horizon, and lets the sky fade after it.
func DaylightAt(toSun mgl32.Vec3) Daylight {
	elevation := BearingOf(toSun).Elevation
	between := func(from, to float64) float64 { return mgl64.Clamp((elevation-from)/(to-from), 0, 1) }
	high := between(0, lowSun)
	return Daylight{
		Sun:   narrowed(mgl64.Vec3{math.Pow(high, 0.5), math.Pow(high, 0.9), math.Pow(high, 1.5)}),
		Sky:   float32((1 - (1-sunsetSky)*(1-high)) * math.Pow(nightSky/sunsetSky, between(0, deepNight))),
		Night: float32(between(nightfall, deepNight)),
	}
}
