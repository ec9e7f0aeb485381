package renderer

import (
	"vrrender/internal/gpu"
	"vrrender/passes"
)

// Frame is a list of passes, and those of its results that are looked at from outside.
type Frame struct {
	*passes.Frame
	Eyes     *passes.ViewSet
	Surfaces passes.Surfaces
	// Light is the lit picture before anti-aliasing, or nil in a debug view. Like the G-buffer, it may not last to the end of the frame.
	Light    *gpu.Image
	Exposure passes.Exposure
	present  passes.Presenter
	picture  passes.Picture
	mask     passes.HiddenArea
}

// declare is the frame: each effect takes the results of those before it.
func (r *Renderer) declare(f *passes.Frame, s Settings) *Frame {
	lit := s.Show.IsLit()
	f.UseDetail(s.LOD)
	eyes := f.Eyes(r.target.Capacity(), r.output.Layers, r.insetInUse(), lit && s.AntiAliasing == TAA)
	exposure := f.Expose(s.Exposure.Fixed)
	lamps, bounce := r.declareLight(f, s)

	rates := eyes.Rates(s.Rings())
	early := eyes.EarlyDraws(s.Culling)
	mask := eyes.Mask(s.Mask)
	occluders := eyes.Caps(eyes.EarlyGeometry(mask, rates, early, lit && s.Reflections, lit && s.AntiAliasing == TAA || r.target.Motion.Vectors != nil))
	visible := eyes.Cull(occluders)
	surfaces := eyes.LateGeometry(visible)
	occlusion := eyes.AmbientOcclusion(surfaces, bounce, lit && s.AmbientOcclusion || s.Show == passes.Occlusion)
	present := func(painted passes.Painted) passes.Presenter {
		return eyes.Present(eyes.Labels(eyes.Props(painted, surfaces, r.carriesProps), &r.typesetter, r.carriesProps), mask)
	}
	if !lit {
		eyes.SubmitMotion(surfaces, r.target.Motion)
		return &Frame{f, eyes, surfaces, nil, exposure, present(eyes.Inspect(surfaces, occlusion, s.Show)), passes.Picture{}, mask}
	}

	shadows := f.Shadows(s.CacheShadows)
	reflections := eyes.Reflections(surfaces, shadows, lamps, bounce, exposure)
	ambient := eyes.Ambient(surfaces, occlusion, bounce, reflections, exposure)
	illumination := eyes.Illumination(surfaces, shadows, lamps, ambient, exposure)
	solid := eyes.Lighting(surfaces, illumination, s.Show)
	light := solid.Alone()
	if s.Show.IsFinished() {
		solid = eyes.Emission(solid, surfaces, exposure)
		solid = eyes.Forward(solid, surfaces, illumination)
		light = eyes.Transparency(eyes.Transmission(solid, surfaces, illumination), surfaces, illumination)
	}

	picture := eyes.AntiAlias(light, surfaces, ambient, exposure)
	eyes.SubmitMotion(surfaces, r.target.Motion)
	reduced := eyes.Reduce(picture, surfaces, ambient, s.Bloom || !s.Exposure.Fixed)
	exposure = eyes.Meter(reduced, surfaces, exposure)
	bloom := eyes.Bloom(reduced, s.Bloom)
	painted := eyes.TintByRate(eyes.ToneMap(picture, surfaces, bloom, exposure), surfaces, s.Show == passes.Rate)
	return &Frame{f, eyes, surfaces, light.Image, exposure, present(painted), picture, mask}
}

// declareLight is the part of the frame that needs no view.
func (r *Renderer) declareLight(f *passes.Frame, s Settings) (passes.Lamps, passes.Bounce) {
	lamps := f.Lamps(s.LampShadows && s.traces())
	return lamps, f.Bounce(lamps, s.bounces(), r.lightQuality())
}
