package passes

import (
	"cmp"
	"math"

	"vrrender/internal/gpu"
	"vrrender/scenes/prepare"
	"vrrender/scenes/sky"
	"vrrender/shaders"
)

// Exposure is the one that all views share.
type Exposure struct {
	buffer *gpu.Buffer
	fixed  bool
}

type exposureState struct {
	buffer *gpu.Buffer
	frames int
}

// ExposureScale is what luminance is multiplied by at an EV100: one over the
// luminance that saturates a sensor of ISO 100.
func ExposureScale(ev float64) float64 { return 1 / (1.2 * math.Exp2(ev)) }

// exposureValue undoes ExposureScale.
func exposureValue(scale float64) float64 { return -math.Log2(1.2 * scale) }

// LikelyExposure is an EV100 to start from: it shows a middle grey that the sun and the sky light.
func LikelyExposure(scene *prepare.Layout) float64 {
	light := sky.Luminance(scene.Sun.Illuminance)/(2*math.Pi) + scene.Sky.Average
	return exposureValue(1 / float64(cmp.Or(light, 1)))
}

// Expose takes the exposure from the frame's parameters: in every frame if it is fixed, and else only to start from.
func (f *Frame) Expose(fixed bool) Exposure {
	state := f.lasting.exposure.get(f, struct{}{}, func(s *gpu.Scope) *exposureState {
		return &exposureState{buffer: s.Buffer("exposure", gpu.SizeOf[shaders.Exposure](1), gpu.UniformBuffer|gpu.StorageBuffer, gpu.OnDevice)}
	})
	f.eachFrame(func(*Parameters) { state.frames++ })
	f.add(gpu.Pass{
		Name:   "exposure",
		When:   func() bool { return fixed || state.frames == 1 },
		Writes: gpu.Bindings{"exposure": state.buffer},
		Steps:  inRows("expose.comp", nil, 1),
	})
	return Exposure{state.buffer, fixed}
}

// Meter moves the exposure, unless it is fixed, toward what suits the visible pixels of all views.
func (v *ViewSet) Meter(reduced Reduced, surfaces Surfaces, exposure Exposure) Exposure {
	if exposure.fixed {
		return exposure
	}
	f, bytes := v.frame, gpu.SizeOf[uint32](shaders.HistogramBins)
	histogram := f.storage("luminance histogram", bytes)
	f.addOnce(gpu.Zeroing("exposure", histogram, bytes))
	depth := f.placeholder
	if f.scene.Sun.OnlyFills {
		depth = surfaces.Depth
	}
	v.add(gpu.Pass{
		Name:   "exposure",
		Reads:  gpu.Bindings{"reduced": reduced.image, "depth": depth, "exposure": exposure.buffer},
		Writes: gpu.Bindings{"histogram": histogram},
		Steps:  v.overPicture("meter.comp", gpu.Constants{"LAMPS_LEAD": gpu.Flag(f.scene.Sun.OnlyFills)}, 4*reduction),
	})
	f.add(gpu.Pass{Name: "exposure", Writes: gpu.Bindings{"histogram": histogram, "exposure": exposure.buffer}, Steps: inRows("adapt.comp", nil, 1)})
	return exposure
}

// EV waits for the GPU, and returns the EV100 that the last frame was shown at.
func (e Exposure) EV(device *gpu.Device) (float64, error) {
	now, err := gpu.DownloadBuffer[shaders.Exposure](device, e.buffer)
	if err != nil {
		return 0, err
	}
	return exposureValue(float64(now[0].Scale)), nil
}
