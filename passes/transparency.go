package passes

import (
	"vrrender/internal/gpu"
	"vrrender/internal/gpuscene"
	"vrrender/internal/vk"
	"vrrender/scenes"
)

// slotsPerPixel is EXACT_LAYERS in layers.glsl, and one for the rest.
const slotsPerPixel = 9

func isGlass(kind gpuscene.Kind) bool { return kind.Alpha == scenes.Blended }

// Transparency blends BLEND materials into Light, whatever order they are drawn in. It draws them
// twice: to learn each pixel's layers, then to light each by how much of it shows through those in front.
func (f *Frame) Transparency() {
	if !f.scene.Has(isGlass) {
		return
	}
	layers := gpu.Bindings{"layers": f.scope.Image(gpu.ImageSpec{
		Name: "transparent layers", Size: f.capacity, Layers: f.views * slotsPerPixel, Format: vk.FormatR32Uint,
		Usage: vk.ImageUsageStorageBit | vk.ImageUsageSampledBit | vk.ImageUsageTransferSrcBit,
	})}
	reads, constants := f.shading(f.lightLists("transparency light lists", true))
	draw := func(pass gpu.Pass, pipeline gpu.Pipeline) {
		pass.Name, pass.Colours, pass.Depth = "transparency", []gpu.Attachment{{Image: f.Light}}, f.GBuffer.Test()
		pipeline.Depth, pipeline.CullBack = gpu.TestNearer, true
		f.add(f.scene.Draw(pass, func(kind gpuscene.Kind) (gpu.Pipeline, bool) { return pipeline, isGlass(kind) }, f.Early, f.Late))
	}
	f.add(gpu.Pass{Name: "transparency", Writes: layers, Steps: compute("layers_clear.comp", nil, func(c *gpu.Commands) {
		groups := tiles(f.capacity, 8)
		c.Dispatch(groups.X, groups.Y, f.views)
	})})
	draw(gpu.Pass{Writes: layers}, gpu.Pipeline{Fragment: "layers_sort.frag", Blend: gpu.Dim})
	draw(gpu.Pass{Reads: reads.With(layers).With(gpu.Bindings{"shelter": f.scene.Shelter.Image})}, gpu.Pipeline{
		Fragment: "layers_light.frag", Blend: gpu.Add, Constants: joined(constants, gpu.Constants{"ANTI_ALIASED": gpu.Flag(f.jittered)}),
	})
}
