package passes

import (
	"cmp"

	"vrrender/internal/gpu"
)

// IndirectPass names the passes that bring reflections and bounced light to each pixel.
const IndirectPass = "indirect light"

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
	diffuse, specular := v.image("diffuse ambient light", 1, gpu.R32Uint, gpu.Storage), v.image("specular ambient light", 1, gpu.R32Uint, gpu.Storage)
	images := gpu.Bindings{"ambientDiffuse": diffuse, "ambientSpecular": specular}
	// A few long rays leave most of a device idle, so the rest of the work runs beside them.
	gather, bounced := gpu.Pass{Name: IndirectPass}, f.placeholder
	var blur gpu.Pass
	if reflections.on {
		var glossy, mirrors gpu.Pass
		glossy, blur, ambient.glossy = v.glossy(reflections, surfaces)
		mirrors, ambient.imageDepth = v.mirrors(reflections, surfaces.rates, specular)
		gather = gather.Alongside(glossy).Alongside(mirrors)
	}
	if bounce.on {
		bounced = v.image("bounced light", 2, lightFormat, gpu.Storage)
		gather = gather.Alongside(gpu.Pass{
			Reads:  bounce.reads.With(gpu.Bindings{"depth": surfaces.Depth, "surface": surfaces.Surface, "exposure": exposure.buffer}),
			Writes: gpu.Bindings{"bounced": bounced},
			Steps:  v.overPixels("bounce.comp", nil, 2),
		})
	}
	if v.add(gather); reflections.on {
		v.add(blur)
	}
	v.add(gpu.Pass{
		Name: IndirectPass,
		Reads: surfaces.Bindings().With(f.scene.SkyMaps.Cubes()).With(gpu.Bindings{
			"bounced": bounced, "glossy": cmp.Or(ambient.glossy, f.placeholder), "ambientOcclusion": occlusion.image, "exposure": exposure.buffer,
		}),
		Writes: images,
		Steps: v.overPixels("ambient.comp", gpu.Constants{
			"BOUNCES": gpu.Flag(bounce.on), "GLOSSY": gpu.Flag(reflections.on), "AMBIENT_OCCLUSION": gpu.Flag(occlusion.on), "SECTION": gpu.Flag(f.scene.IsCut()),
		}, 2),
	})
	ambient.reads = ambient.reads.With(images)
	return ambient
}
