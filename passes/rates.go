package passes

import (
	"cmp"
	"image"
	"slices"

	"vrrender/foveation"
	"vrrender/internal/gpu"
)

// Rates is a map of how coarsely each part of each eye's layer is shaded.
type Rates struct {
	image     *gpu.Image
	constants gpu.Constants // for foveation.glsl
	// attachment is the image if the device shades by it. Otherwise every texel says 1x1.
	attachment *gpu.Image
}

// Rates keeps the map of shading rates up to date with the views.
func (v *ViewSet) Rates(rings foveation.Rings) Rates {
	f := v.frame
	device := f.scope.Device
	if !device.HasShadingRate() {
		rings = foveation.Rings{}
	}
	texel := cmp.Or(device.RateTexel, image.Pt(16, 16))
	spec := gpu.ImageSpec{
		Name: "shading rates", Size: image.Pt(foveation.GridOf(v.capacity.Layer, texel).Size()), Layers: v.count, Format: gpu.R8Uint,
		Usage: gpu.Sampled | gpu.CopyDestination | gpu.CopySource,
	}
	if rings.On() {
		spec.Usage |= gpu.RateAttachment
		spec.Layers = device.RateLayers(v.count)
	}
	rates := Rates{
		image:     f.scope.Image(spec),
		constants: gpu.Constants{"RATE_TEXEL_WIDTH": texel.X, "RATE_TEXEL_HEIGHT": texel.Y, "LAYERED_RATES": gpu.Flag(spec.Layers > 1)},
	}
	if rings.On() {
		rates.attachment = rates.image
	}

	layers := slices.Repeat([]foveation.LayerMap{{Map: foveation.Map{Rings: rings}}}, spec.Layers)
	texels := gpu.NewStream[foveation.Rate](f.scope, "shading rate texels", spec.Layers*spec.Size.X*spec.Size.Y, 0)
	inUse := func() image.Point { return image.Pt(foveation.GridOf(v.layout.Layer, texel).Size()) }
	var changed bool
	f.eachFrame(func(p *Parameters) {
		changed = false
		for n := range layers {
			changed = layers[n].Update(v.layout, texel, p.Views[n:][:len(p.Views)/len(layers)]...) || changed
		}
		if changed {
			perLayer := inUse().X * inUse().Y
			all := texels.Write(len(layers) * perLayer)
			for n := range layers {
				layers[n].Write(all[n*perLayer:][:perLayer], foveation.Coarsest(device.MaxFragment))
			}
		}
	})
	f.add(gpu.Pass{
		Name:  "rates",
		When:  func() bool { return changed },
		Uses:  []gpu.Use{{Resource: texels.Buffer, Access: gpu.CopyFrom}, {Resource: rates.image, Access: gpu.CopyTo}},
		Steps: []gpu.Step{{Record: func(c *gpu.Commands) { c.CopyToImage(texels.Buffer, rates.image, inUse()) }}},
	})
	return rates
}
