package gpu

import (
	"fmt"

	"vrrender/internal/native/vk"
)

// Sampler says how an image is filtered. The zero value takes the nearest texel, and repeats.
type Sampler struct {
	Magnify, Minify, Mipmaps Filter
	// FinestOnly leaves the mipmaps unread.
	FinestOnly bool
	U, V       Wrap
	Anisotropy float32
	// Shadow compares a depth with the texels, and gives 1 where it is at least as near.
	Shadow bool
}

// Filter is how a sampler reads between texels.
type Filter vk.Filter

// The filters.
const (
	Nearest = Filter(vk.FilterNearest)
	Linear  = Filter(vk.FilterLinear)
)

// Wrap is what a sampler reads outside an image.
type Wrap vk.SamplerAddressMode

// The wraps.
const (
	Repeat = Wrap(vk.SamplerAddressModeRepeat)
	Mirror = Wrap(vk.SamplerAddressModeMirroredRepeat)
	Clamp  = Wrap(vk.SamplerAddressModeClampToEdge)
	Zero   = Wrap(vk.SamplerAddressModeClampToBorder)
)

// Smooth filters linearly and clamps at the edges.
var Smooth = Sampler{Magnify: Linear, Minify: Linear, Mipmaps: Linear, U: Clamp, V: Clamp}

// sampler returns the device's one sampler of a kind.
func (s *Scope) sampler(kind Sampler) vk.Sampler {
	d := s.Device
	d.cacheLock.Lock()
	defer d.cacheLock.Unlock()
	if sampler, ok := d.samplers[kind]; ok {
		return sampler
	}
	anisotropy := min(kind.Anisotropy, d.Limits.MaxSamplerAnisotropy)
	info := &vk.SamplerCreateInfo{
		MagFilter: vk.Filter(kind.Magnify), MinFilter: vk.Filter(kind.Minify),
		AddressModeU: vk.SamplerAddressMode(kind.U), AddressModeV: vk.SamplerAddressMode(kind.V),
		AnisotropyEnable: bool32(anisotropy > 1),
		MaxAnisotropy:    anisotropy,
		CompareEnable:    bool32(kind.Shadow), CompareOp: vk.CompareOpGreaterOrEqual,
		MaxLod: vk.LodClampNone,
	}
	if kind.FinestOnly {
		info.MaxLod = 0.25 // at zero, it would always magnify
	} else if kind.Mipmaps == Linear {
		info.MipmapMode = vk.SamplerMipmapModeLinear
	}
	sampler := create(d.permanent, fmt.Sprintf("sampler %+v", kind), vk.ObjectTypeSampler, info, vk.CreateSampler, vk.DestroySampler)
	if !s.fail("sampler", d.permanent.err) {
		d.samplers[kind] = sampler
	}
	return sampler
}

func bool32(b bool) vk.Bool32 {
	if b {
		return vk.True
	}
	return vk.False
}
