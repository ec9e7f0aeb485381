package passes

import (
	"vrrender/internal/gpu"
	"vrrender/internal/gpuscene"
)

// Geometry fills the G-buffer with the surfaces that Depth found nearest.
func (f *Frame) Geometry() {
	f.add(f.Draws.Draw(gpu.Pass{
		Name:    "gbuffer",
		Colours: f.GBuffer.Attachments(),
		Depth:   f.GBuffer.Test(),
		Rates:   f.rates,
	}, func(gpuscene.Kind) (gpu.Pipeline, bool) {
		return gpu.Pipeline{Fragment: "gbuffer.frag", Depth: gpu.TestEqual}, true
	}))
}
