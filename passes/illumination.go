package passes

import (
	"vrrender/internal/gpu"
	"vrrender/shaders"
)

// Illumination is all that shade.glsl needs to light a point.
type Illumination struct {
	reads     gpu.Bindings
	constants gpu.Constants
	// The lists of lights are for solid surfaces, and for any in front of those.
	onSolid, inFront gpu.Bindings
	// bounce is for the surfaces that the G-buffer does not hold.
	bounce Bounce
}

func (f *Frame) lightGroups() int {
	return (f.scene.Lights + shaders.LightsPerGroup - 1) / shaders.LightsPerGroup
}

// Illumination lists the lights that reach each tile of each view, and joins them to the sun and the ambient light.
func (v *ViewSet) Illumination(surfaces Surfaces, shadows Shadows, lamps Lamps, ambient Ambient, exposure Exposure) Illumination {
	scene := v.frame.scene
	groups := v.frame.lightGroups()
	several := gpu.Constants{"SEVERAL_LIGHT_GROUPS": gpu.Flag(groups > 1)}
	sunReaches := v.frame.sunReaches(shadows)
	// A lamp shines into a translucent volume's own shadow.
	leavesOutShadowed := gpu.Flag(lamps.castShadows() && !scene.Has(func(k kind) bool { return k.Translucent && k.Volume }))
	lightLists := func(name string, inFront bool) gpu.Bindings {
		grid := tiles(v.capacity.Layer, shaders.LightTile)
		lists := gpu.Bindings{"lightLists": v.frame.storage(name, gpu.SizeOf[[2]uint32](v.count*grid.X*grid.Y*groups))}
		// A light behind the G-buffer's normal may still reach a clear coat, a leaf or glass.
		normals, oneNormal := v.frame.integerPlaceholder, !inFront && !scene.Has(func(k kind) bool { return k.SpecularOrClearcoat || k.Translucent })
		if oneNormal {
			normals = surfaces.Surface
		}
		if groups > 0 {
			v.add(gpu.Pass{
				Name: name,
				Reads: gpu.Bindings{
					"depth": surfaces.Depth, "surface": normals, "lights": scene.LightBuffer, "lampReaches": lamps.reaches,
					"cascades": shadows.reads["cascades"], "sunReaches": sunReaches,
				},
				Writes: lists,
				Steps: v.overPixels("lightlists.comp", several.With(shadows.constants).With(gpu.Constants{
					"IN_FRONT": gpu.Flag(inFront), "LAMP_SHADOWS": leavesOutShadowed,
					"ONE_NORMAL": gpu.Flag(oneNormal),
				}), shaders.LightTile/shaders.GroupSide),
			})
		}
		return lists
	}
	unused, tinted := v.frame.placeholder, v.frame.withTints(shadows)
	i := Illumination{
		reads: scene.SkyMaps.Bindings().With(lamps.reads).With(tinted.reads).With(gpu.Bindings{
			"exposure": exposure.buffer, "firstLights": scene.FirstLights,
			"ambientOcclusion": unused, "ambientDiffuse": v.frame.integerPlaceholder, "ambientSpecular": v.frame.integerPlaceholder,
		}),
		constants: several.With(gpu.Constants{"LIGHTS_ARE_UNIFORMS": gpu.Flag(scene.LightsAreUniforms)}).With(lamps.constants).With(ambient.constants).With(tinted.constants),
		onSolid:   lightLists("light lists", false).With(ambient.reads),
		bounce:    ambient.bounce,
	}
	if scene.Has(kind.SeeThrough) {
		i.inFront = lightLists("transparency light lists", true)
	}
	return i
}
