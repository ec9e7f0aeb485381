package prepare

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/scenes/sky"
	"vrrender/visibility"
)

// Sun is the main directional light.
type Sun struct {
	// Toward is the unit vector that points at it.
	Toward      mgl32.Vec3
	Illuminance mgl32.Vec3
	// OnlyFills says that it is a default, in a scene whose own lamps should lead.
	OnlyFills bool
	// Night rises from 0 to 1 as it sets.
	Night float32
	// picture is the sky that goes with it, or nil for a clear day.
	picture *picture
	// skyLight is a factor on the sky's picture.
	skyLight float32
}

// tinted multiplies each colour by its own share.
func tinted(light, shares mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{light[0] * shares[0], light[1] * shares[1], light[2] * shares[2]}
}

func skyStrength(scene *scenes.Scene) float32 {
	if scene.SkyStrength == nil {
		return 1
	}
	return *scene.SkyStrength
}

// daylightOf follows a sun that the user has placed. A file's own may shine from anywhere.
func daylightOf(scene *scenes.Scene) sky.Daylight {
	if scene.ToSun == nil {
		return sky.FullDay
	}
	return sky.DaylightAt(*scene.ToSun)
}

func (l *Layout) currentSun() Sun {
	t := &l.lights
	sun, strength := t.fallback, skyStrength(l.source)
	if t.mainSun >= 0 {
		light := l.source.Now(t.accepted[t.mainSun])
		sun.Toward, sun.Illuminance, sun.OnlyFills = light.Direction.Mul(-1), light.Intensity, false
	} else if sun.picture != nil {
		sun.Toward, sun.Illuminance = mgl32.Rotate3DY(l.source.SkyTurn).Mul3x1(sun.Toward), sun.Illuminance.Mul(strength)
	}
	if l.source.ToSun != nil {
		sun.Toward = *l.source.ToSun
	}
	daylight := daylightOf(l.source)
	if sun.skyLight, sun.Night = strength*daylight.Sky, daylight.Night; sun.picture == nil {
		sun.skyLight *= sky.Luminance(sun.Illuminance)
	}
	sun.Illuminance = tinted(sun.Illuminance, daylight.Sun)
	return sun
}

// furtherSun sets with the main one. The scene's own brightest also goes where the user has put the sun.
func (l *Layout) furtherSun(n int, light scenes.Light) scenes.Light {
	if l.source.ToSun != nil && n == l.lights.ownSun {
		light.Direction = l.source.ToSun.Mul(-1)
	}
	light.Intensity = tinted(light.Intensity, daylightOf(l.source).Sun)
	return light
}

// defaultSun lights a scene that brings none: high, and from behind a viewer who faces -Z.
var defaultSun = Sun{Toward: mgl32.Vec3{-0.3, 0.9, 0.28}.Normalize(), Illuminance: mgl32.Vec3{3, 2.85, 2.55}}

// mainSun is the index of the brightest sun that is not hidden, or -1.
func mainSun(lights []scenes.Light) int {
	best := -1
	for n, light := range lights {
		if light.Kind == scenes.Sun && !light.Hidden && (best < 0 || light.Intensity.Len() > lights[best].Intensity.Len()) {
			best = n
		}
	}
	return best
}

func defaultSunFor(scene *scenes.Scene) Sun {
	if p := pictureOf(scene); p != nil { // a photographed sky brings its own, or none
		return Sun{Toward: cmp.Or(p.sun.Toward, defaultSun.Toward), Illuminance: p.sun.Illuminance, picture: p}
	}
	if lit := slices.DeleteFunc(slices.Clone(scene.Lights), func(light scenes.Light) bool { return light.Hidden }); len(lit) > 0 {
		return fillFor(lit, scene.Bounds())
	}
	return defaultSun
}

// fillFor dims the default sun to about what some lamps cast on the middle of the scene, so that it does not drown them.
func fillFor(lamps []scenes.Light, bounds visibility.Box) Sun {
	const dimmest = 0.01
	var lux float32
	for _, lamp := range lamps {
		lux += sky.Luminance(lamp.Intensity) / max(lamp.Position.Sub(bounds.Centre()).LenSqr(), bounds.HalfSize().LenSqr()/4, 1e-6)
	}
	share := float32(1)
	if full := sky.Luminance(defaultSun.Illuminance); lux < full {
		share = max(lux/full, dimmest)
	}
	return Sun{Toward: defaultSun.Toward, Illuminance: defaultSun.Illuminance.Mul(share), OnlyFills: true}
}
