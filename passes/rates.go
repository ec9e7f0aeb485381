package passes

import (
	"cmp"
	"image"

	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/internal/vk"
	"vrrender/visibility"
)

var softwareRateTexel = image.Pt(16, 16)

// rates is a map of how coarsely each part of each eye is shaded.
type rates struct {
	image     *gpu.Image
	constants gpu.Constants // for foveation.glsl
	// attachment is the image if the device shades by it. If software is set, lighting does so itself.
	attachment *gpu.Image
	software   bool
}

// Rates keeps the map of shading rates up to date with the views.
func (f *Frame) Rates(level foveation.Level) {
	device := f.scope.Device
	hardware := level != foveation.Off && device.HasShadingRate()
	texel := cmp.Or(device.RateTexel, softwareRateTexel)
	gridFor := func(size image.Point) foveation.Grid {
		return foveation.Grid{Width: size.X, Height: size.Y, TexelWidth: texel.X, TexelHeight: texel.Y}
	}
	spec := gpu.ImageSpec{
		Name: "shading rates", Size: image.Pt(gridFor(f.capacity).Size()), Layers: f.views, Format: vk.FormatR8Uint,
		Usage: vk.ImageUsageSampledBit | vk.ImageUsageTransferDstBit | vk.ImageUsageTransferSrcBit,
	}
	if hardware {
		spec.Usage |= vk.ImageUsageFragmentShadingRateAttachmentBitKHR
		if !device.LayeredRates {
			spec.Layers = 1
		}
	}
	f.rates = rates{
		image:     f.scope.Image(spec),
		constants: gpu.Constants{"RATE_TEXEL_WIDTH": texel.X, "RATE_TEXEL_HEIGHT": texel.Y, "LAYERED_RATES": gpu.Flag(spec.Layers > 1)},
		software:  level != foveation.Off && !hardware,
	}
	if hardware {
		f.rates.attachment = f.rates.image
	}

	m := &rateMaker{
		level: level, software: f.rates.software, layers: spec.Layers, views: make([]visibility.View, f.views),
		texels: gpu.NewStream[foveation.Rate](f.scope, "shading rate texels", spec.Layers*spec.Size.X*spec.Size.Y, 0),
	}
	f.eachFrame(func(now *Moment) error {
		m.update(now.Views, gridFor(f.size))
		return nil
	})
	f.add(gpu.Pass{
		Name:  "rates",
		When:  func() bool { return m.changed },
		Uses:  []gpu.Use{{Resource: m.texels.Buffer, Access: gpu.CopyFrom}, {Resource: f.rates.image, Access: gpu.CopyTo}},
		Steps: []gpu.Step{{Record: func(c *gpu.Commands) { c.CopyToImage(m.texels.Buffer, f.rates.image, image.Pt(m.grid.Size())) }}},
	})
}

// rateMaker remembers what the rates were last made for.
type rateMaker struct {
	level    foveation.Level
	software bool
	layers   int
	texels   *gpu.Stream[foveation.Rate]

	grid    foveation.Grid
	views   []visibility.View
	changed bool
}

func (m *rateMaker) update(views []visibility.View, grid foveation.Grid) {
	m.changed = grid != m.grid
	for n, view := range views {
		m.changed = m.changed || m.level != foveation.Off && foveation.Stale(m.views[n], view)
	}
	if !m.changed {
		return
	}
	m.grid = grid
	copy(m.views, views)
	columns, rows := grid.Size()
	all := m.texels.Write(m.layers * columns * rows)
	for layer := range m.layers {
		foveation.Fill(all[layer*columns*rows:], grid, m.level, views[layer:][:len(views)/m.layers]...)
	}
	for n := 0; m.software && n < len(all); n++ {
		all[n] = min(all[n], foveation.Rate2x2)
	}
}
