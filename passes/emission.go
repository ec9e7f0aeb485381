package passes

import (
	"vrrender/internal/gpu"
	"vrrender/internal/gpuscene"
)

// Emission adds the glow of emissive materials. They are few, so drawing them
// again costs less than keeping their colour in every pixel of the G-buffer.
func (f *Frame) Emission() {
	glows := func(kind gpuscene.Kind) bool { return kind.Emissive && kind.Solid() && !kind.Rare() }
	if !f.scene.Has(glows) {
		return
	}
	f.add(f.scene.Draw(gpu.Pass{
		Name:    "emission",
		Reads:   gpu.Bindings{"exposure": f.exposure.Buffer},
		Colours: []gpu.Attachment{{Image: f.Light}},
		Depth:   f.GBuffer.Test(),
		Rates:   f.rates.attachment,
	}, func(kind gpuscene.Kind) (gpu.Pipeline, bool) {
		return gpu.Pipeline{Fragment: "emission.frag", Depth: gpu.TestEqual, CullBack: true, Blend: gpu.Add}, glows(kind)
	}, f.Early, f.Late))
}
