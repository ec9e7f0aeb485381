package passes

import (
	"image"

	"vrrender/internal/gpu"
)

// Reflections are what glossy surfaces show of the scene, with all that it takes to trace a mirror's too.
type Reflections struct {
	glossy *gpu.Image
	on     bool
	// These are for reflection.glsl.
	reads     gpu.Bindings
	constants gpu.Constants
}

// glossyStep is the pixels between one glossy ray and the next, which keeps their blur under about a degree.
func glossyStep(capacity image.Point) int {
	if capacity.Y > 1400 {
		return 4
	}
	return 2
}

// Reflections traces each view's own, so they lie at the right depth in each.
func (v *ViewSet) Reflections(surfaces Surfaces, shadows Shadows, lamps Lamps, bounce Bounce, exposure Exposure) Reflections {
	scene := v.frame.scene
	if !surfaces.reflective || !scene.HasGloss {
		return Reflections{glossy: v.frame.placeholder}
	}
	step := glossyStep(v.capacity.Picture)
	noisy := v.image("noisy reflections", step, lightFormat, gpu.Storage)
	r := Reflections{
		glossy: v.image("glossy reflections", step, lightFormat, gpu.Storage), on: true,
		reads:     surfaces.Bindings().With(scene.SkyMaps.Cubes()).With(shadows.reads).With(lamps.reads).With(bounce.reads),
		constants: shadows.constants.With(lamps.constants).With(gpu.Constants{"BOUNCES": gpu.Flag(bounce.on)}),
	}
	r.reads["exposure"] = exposure.buffer
	v.add(scene.Trace(gpu.Pass{
		Name:   "reflections",
		Reads:  r.reads,
		Writes: gpu.Bindings{"glossy": noisy},
		Steps:  v.overPixels("glossy.comp", r.constants, step),
	}))
	v.add(gpu.Pass{
		Name:   "reflections",
		Reads:  gpu.Bindings{"glossy": noisy, "depth": surfaces.Depth, "surface": surfaces.Surface},
		Writes: gpu.Bindings{"blurred": r.glossy},
		Steps:  v.overPixels("glossy_blur.comp", nil, step),
	})
	return r
}

// mirrors traces the pixels that need a ray each, over the ambient light that their highlights would have.
func (v *ViewSet) mirrors(r Reflections, rates Rates, specular *gpu.Image) (imageDepth *gpu.Image) {
	imageDepth = v.image("depth of mirrors' images", 2, gpu.RG16F, gpu.Storage)
	v.add(v.frame.scene.Trace(gpu.Pass{
		Name:   "mirrors",
		Reads:  r.reads.With(gpu.Bindings{"rates": rates.image}),
		Writes: gpu.Bindings{"ambientSpecular": specular, "imageDepth": imageDepth},
		Steps:  v.overPixels("mirror.comp", r.constants.With(rates.constants), 2),
	}))
	return imageDepth
}
