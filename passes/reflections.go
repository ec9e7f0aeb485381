package passes

import (
	"image"

	"vrrender/internal/gpu"
	"vrrender/shaders"
)

// Reflections are what it takes to trace what glossy surfaces and mirrors show of the scene.
type Reflections struct {
	on bool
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

// Reflections are each view's own, so they lie at the right depth in each. Ambient traces them.
func (v *ViewSet) Reflections(surfaces Surfaces, shadows Shadows, lamps Lamps, bounce Bounce, exposure Exposure) Reflections {
	scene := v.frame.scene
	if !surfaces.reflective || !scene.HasGloss {
		return Reflections{}
	}
	shadows = v.frame.withTints(shadows)
	return Reflections{
		on: true,
		reads: surfaces.Bindings().With(shadows.reads).With(lamps.reads).With(bounce.reads).With(gpu.Bindings{
			"exposure": exposure.buffer, "skySpecular": scene.SkyMaps.Cubes()["skySpecular"],
		}),
		constants: shadows.constants.With(lamps.constants).With(gpu.Constants{"BOUNCES": gpu.Flag(bounce.on)}),
	}
}

// glossy lists a few of the glossy pixels, and returns the passes that trace and then blur them.
func (v *ViewSet) glossy(r Reflections, surfaces Surfaces) (trace, blur gpu.Pass, blurred *gpu.Image) {
	step := glossyStep(v.capacity.Picture)
	noisy, blurred := v.image("noisy reflections", step, lightFormat, gpu.Storage), v.image("glossy reflections", step, lightFormat, gpu.Storage)
	texels := tiles(v.capacity.Layer, step)
	queue := v.frame.storage("glossy texels", gpu.SizeOf[uint32](shaders.MaxViews+v.count*texels.X*texels.Y))
	v.frame.addOnce(gpu.Zeroing(IndirectPass, queue, gpu.SizeOf[uint32](shaders.MaxViews)))
	v.add(gpu.Pass{Name: IndirectPass, Reads: surfaces.Bindings(), Writes: gpu.Bindings{"glossy": noisy, "glossyQueue": queue}, Steps: v.overPixels("glossy_list.comp", nil, step)})
	trace = v.frame.scene.Trace(gpu.Pass{Reads: r.reads.With(gpu.Bindings{"glossyQueue": queue}), Writes: gpu.Bindings{"glossy": noisy}, Steps: v.overPixels("glossy.comp", r.constants, step)})
	return trace, gpu.Pass{
		Name:   IndirectPass,
		Reads:  gpu.Bindings{"glossy": noisy, "depth": surfaces.Depth, "surface": surfaces.Surface},
		Writes: gpu.Bindings{"blurred": blurred, "glossyQueue": queue},
		Steps:  v.overPixels("glossy_blur.comp", nil, step),
	}, blurred
}

// mirrors traces the pixels that need a ray each, straight into the light that their highlights will have.
func (v *ViewSet) mirrors(r Reflections, rates Rates, specular *gpu.Image) (trace gpu.Pass, imageDepth *gpu.Image) {
	imageDepth = v.image("depth of mirrors' images", 2, gpu.RG16F, gpu.Storage)
	return v.frame.scene.Trace(gpu.Pass{
		Reads:  r.reads.With(gpu.Bindings{"rates": rates.image}),
		Writes: gpu.Bindings{"ambientSpecular": specular, "imageDepth": imageDepth},
		Steps:  v.overPixels("mirror.comp", r.constants.With(rates.constants), 2),
	}), imageDepth
}
