package passes

import (
	"image"
	"slices"

	"vrrender/internal/gpu"
	"vrrender/shaders"
)

// sunReaches keeps a coarse copy of the sun's maps, by which the light lists leave the sun out of tiles in its shadow.
func (f *Frame) sunReaches(shadows Shadows) *gpu.Image {
	const side = shaders.ShadowMapSize / shaders.SunReachSide
	maps, cascades := shadows.reads["shadowMaps"], shadows.constants["CASCADES"]
	if cascades == 0 || f.scene.Lights == 0 {
		return f.placeholder
	}
	reaches := f.scope.Image(gpu.ImageSpec{
		Name: "the sun's reaches", Size: image.Pt(side, side), Layers: cascades, Format: gpu.R32F,
		Usage: gpu.Sampled | gpu.Storage, Sampler: gpu.Sampler{U: gpu.Clamp, V: gpu.Clamp},
	})
	casting := slices.DeleteFunc(slices.Clone(f.Passes), func(p gpu.Pass) bool { return p.Name != "shadows" })
	f.add(gpu.Pass{
		Name: "sun reaches",
		When: func() bool {
			return f.begun == 1 || slices.ContainsFunc(casting, func(p gpu.Pass) bool { return p.When == nil || p.When() })
		},
		Reads:  gpu.Bindings{"shadowMaps": maps},
		Writes: gpu.Bindings{"sunReaches": reaches},
		Steps:  compute("sun_reaches.comp", nil, func(c *gpu.Commands) { c.Dispatch(side/shaders.GroupSide, side/shaders.GroupSide, cascades) }),
	})
	return reaches
}
