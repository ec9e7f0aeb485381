package passes

import (
	"image"

	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/internal/vk"
	"vrrender/visibility"
)

// Rates keeps the shading-rate image up to date with the views. The device must support one.
func (f *Frame) Rates(level foveation.Level) {
	device := f.scope.Device
	grid := foveation.Grid{Width: f.size.X, Height: f.size.Y, TexelWidth: device.RateTexel.X, TexelHeight: device.RateTexel.Y}
	columns, rows := grid.Size()
	layers, viewsPerLayer := f.views, 1
	if !device.LayeredRates {
		layers, viewsPerLayer = 1, f.views
	}
	f.rates = f.scope.Image(gpu.ImageSpec{
		Name: "shading rates", Size: image.Pt(columns, rows), Layers: layers, Format: vk.FormatR8Uint,
		Usage: vk.ImageUsageFragmentShadingRateAttachmentBitKHR | vk.ImageUsageTransferDstBit,
	})
	texels := gpu.NewStream[foveation.Rate](f.scope, "shading rate texels", layers*columns*rows, 0)

	filledFor := make([]visibility.View, f.views)
	stale := false
	f.eachFrame(func(m *Moment) error {
		stale = false
		for n, view := range m.Views {
			stale = stale || foveation.Stale(filledFor[n], view)
		}
		if stale {
			copy(filledFor, m.Views)
			all := texels.Write(layers * columns * rows)
			for layer := range layers {
				foveation.Fill(all[layer*columns*rows:], grid, level, m.Views[layer:][:viewsPerLayer]...)
			}
		}
		return nil
	})
	f.add(gpu.Pass{
		Name:  "rates",
		When:  func() bool { return stale },
		Uses:  []gpu.Use{{Resource: texels.Buffer, Access: gpu.CopyFrom}, {Resource: f.rates, Access: gpu.CopyTo}},
		Steps: []gpu.Step{{Record: func(c *gpu.Commands) { c.CopyToImage(texels.Buffer, f.rates) }}},
	})
}
