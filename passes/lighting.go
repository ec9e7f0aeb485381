package passes

import (
	"vrrender/internal/gpu"
	"vrrender/internal/vk"
)

// Lighting turns the G-buffer into Light, and draws the sky where it is empty.
func (f *Frame) Lighting() {
	f.Light = f.perEye("light", f.size, vk.FormatR16G16B16A16Sfloat, vk.ImageUsageColorAttachmentBit)
	f.add(gpu.Pass{
		Name:    "lighting",
		Reads:   f.GBuffer.Bindings().With(gpu.Bindings{"lights": f.scene.Lights.Buffer, "lightLists": f.lightLists}),
		Colours: []gpu.Attachment{{Image: f.Light, Start: gpu.Clear}},
		Depth:   f.GBuffer.Test(),
		Rates:   f.rates,
		Steps:   fullscreen("lighting.frag", f.lightConstants()),
	})
}
