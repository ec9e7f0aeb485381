package passes

import "vrrender/internal/gpu"

// Ambient is the light that reaches each pixel's surface from all round, as ambient_images.glsl reads it.
type Ambient struct {
	reads     gpu.Bindings
	constants gpu.Constants
	bounce    Bounce
	// imageDepth says how far behind a mirror its image lies, if mirrors are traced.
	// It and glossy also say what they show of unlit surfaces.
	imageDepth, glossy *gpu.Image
}

// Ambient joins the sky, ambient occlusion, bounced light and reflections of the scene. With neither of the last two it adds no pass.
func (v *ViewSet) Ambient(surfaces Surfaces, occlusion AmbientOcclusion, bounce Bounce, reflections Reflections, exposure Exposure) Ambient {
	f := v.frame
	ambient := Ambient{
		reads:     gpu.Bindings{"ambientOcclusion": occlusion.image, "ambientDiffuse": f.integerPlaceholder, "ambientSpecular": f.integerPlaceholder},
		constants: gpu.Constants{"AMBIENT_OCCLUSION": gpu.Flag(occlusion.on), "AMBIENT_IMAGES": gpu.Flag(bounce.on || reflections.on)},
		bounce:    bounce,
	}
	if !bounce.on && !reflections.on {
		return ambient
	}
	bounced := f.placeholder
	if bounce.on {
		bounced = v.image("bounced light", 2, lightFormat, gpu.Storage)
		v.add(gpu.Pass{
			Name:   "bounced light",
			Reads:  bounce.reads.With(gpu.Bindings{"depth": surfaces.Depth, "surface": surfaces.Surface, "exposure": exposure.buffer}),
			Writes: gpu.Bindings{"bounced": bounced},
			Steps:  v.overPixels("bounce.comp", nil, 2),
		})
	}
	diffuse, specular := v.image("diffuse ambient light", 1, gpu.R32Uint, gpu.Storage), v.image("specular ambient light", 1, gpu.R32Uint, gpu.Storage)
	images := gpu.Bindings{"ambientDiffuse": diffuse, "ambientSpecular": specular}
	v.add(gpu.Pass{
		Name: "ambient",
		Reads: surfaces.Bindings().With(f.scene.SkyMaps.Cubes()).With(gpu.Bindings{
			"bounced": bounced, "glossy": reflections.glossy, "ambientOcclusion": occlusion.image, "exposure": exposure.buffer,
		}),
		Writes: images,
		Steps: v.overPixels("ambient.comp", gpu.Constants{
			"BOUNCES": gpu.Flag(bounce.on), "GLOSSY": gpu.Flag(reflections.on), "AMBIENT_OCCLUSION": gpu.Flag(occlusion.on),
		}, 2),
	})
	if reflections.on {
		ambient.imageDepth, ambient.glossy = v.mirrors(reflections, surfaces.rates, specular), reflections.glossy
	}
	ambient.reads = ambient.reads.With(images)
	return ambient
}
