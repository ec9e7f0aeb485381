package gpuscene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/gpu"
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
}

// defaultSun lights a scene that brings none: high, and from behind a viewer who faces -Z.
var defaultSun = Sun{Toward: mgl32.Vec3{-0.3, 0.9, 0.28}.Normalize(), Illuminance: mgl32.Vec3{3, 2.85, 2.55}}

// mainSun is the index of the brightest sun, or -1.
func mainSun(lights []scenes.Light) int {
	best := -1
	for n, light := range lights {
		if light.Kind == scenes.Sun && (best < 0 || light.Intensity.Len() > lights[best].Intensity.Len()) {
			best = n
		}
	}
	return best
}

func sunOf(scene *scenes.Scene) Sun {
	if n := mainSun(scene.Lights); n >= 0 {
		return Sun{Toward: scene.Lights[n].Direction.Mul(-1), Illuminance: scene.Lights[n].Intensity}
	}
	if scene.Sky != nil { // a photographed sky brings its own
		return Sun{Toward: defaultSun.Toward}
	}
	if len(scene.Lights) > 0 {
		return fillFor(scene.Lights, scene.Bounds())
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

// Lights holds every light but the main sun.
type Lights struct {
	Buffer   *gpu.Buffer
	Count    int
	HasSpots bool
	// moving are the last in the buffer.
	moving []scenes.Light
}

// lightData is Light in lights.glsl.
type lightData struct {
	position            mgl32.Vec3
	inverseRangeSquared float32
	intensity           mgl32.Vec3
	coneOffset          float32
	coneAxis            mgl32.Vec3
	_                   float32
}

func (l *loader) lights(source []scenes.Light) (lights Lights) {
	var all []lightData
	sun := mainSun(source)
	for n, light := range source {
		lights.HasSpots = lights.HasSpots || light.Kind == scenes.Spot
		if light.Motion != nil && light.Kind != scenes.Sun {
			lights.moving = append(lights.moving, light)
		} else if n != sun {
			all = append(all, lightDataOf(light))
		}
	}
	for _, light := range lights.moving {
		all = append(all, lightDataOf(light))
	}
	lights.Count = len(all)
	lights.Buffer = uploadTable(l, "lights", all)
	return lights
}

func lightDataOf(light scenes.Light) lightData {
	if light.Kind == scenes.Sun { // a lesser sun is a lamp so far off that its rays are parallel
		const away = 1e8
		return lightData{position: light.Direction.Mul(-away), intensity: light.Intensity.Mul(away * away), coneOffset: 1}
	}
	data := lightData{position: light.Position, intensity: light.Intensity, coneOffset: 1}
	if light.Range > 0 {
		data.inverseRangeSquared = 1 / (light.Range * light.Range)
	}
	if light.Kind == scenes.Spot {
		inner, outer := math.Cos(float64(light.InnerCone)), math.Cos(float64(light.OuterCone))
		scale := 1 / max(inner-outer, 0.001)
		data.coneAxis, data.coneOffset = light.Direction.Mul(float32(-scale)), float32(-outer*scale)
	}
	return data
}
