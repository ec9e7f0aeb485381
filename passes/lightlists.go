package passes

import (
	"vrrender/internal/gpu"
	"vrrender/internal/vk"
)

// As in lights.glsl.
const (
	lightTile      = 16
	lightsPerGroup = 32
)

// LightLists finds the lights that reach the surfaces in each tile of each eye.
func (f *Frame) LightLists() {
	grid := tiles(f.size, lightTile)
	groups := (f.scene.Lights.Count + lightsPerGroup - 1) / lightsPerGroup
	f.lightLists = f.scope.Buffer("light lists", gpu.SizeOf[[2]uint32](f.views*grid.X*grid.Y*groups), vk.BufferUsageStorageBufferBit, gpu.OnDevice)
	if groups == 0 {
		return
	}
	f.add(gpu.Pass{
		Name:   "light lists",
		Reads:  gpu.Bindings{"depth": f.GBuffer.Depth, "lights": f.scene.Lights.Buffer},
		Writes: gpu.Bindings{"lightLists": f.lightLists},
		Steps:  compute("lightlists.comp", f.lightConstants(), grid, f.views),
	})
}

func (f *Frame) lightConstants() gpu.Constants {
	return gpu.Constants{"LIGHT_COUNT": f.scene.Lights.Count, "HAS_SPOTS": gpu.Flag(f.scene.Lights.HasSpots)}
}
