package passes

import "vrrender/internal/gpu"

// As in lights.glsl.
const (
	lightTile      = 16
	lightsPerGroup = 32
)

// lightLists finds the lights that reach the opaque surfaces in each tile of
// each eye, or else anywhere in front of them.
func (f *Frame) lightLists(name string, inFront bool) *gpu.Buffer {
	grid := tiles(f.capacity, lightTile)
	groups := (f.scene.Lights.Count + lightsPerGroup - 1) / lightsPerGroup
	lists := f.storage(name, gpu.SizeOf[[2]uint32](f.views*grid.X*grid.Y*groups))
	if groups > 0 {
		f.add(gpu.Pass{
			Name:   name,
			Reads:  gpu.Bindings{"depth": f.GBuffer.Depth, "lights": f.scene.Lights.Buffer},
			Writes: gpu.Bindings{"lightLists": lists},
			Steps:  f.overEyes("lightlists.comp", gpu.Constants{"LIGHT_COUNT": f.scene.Lights.Count, "IN_FRONT": gpu.Flag(inFront)}, lightTile/8),
		})
	}
	return lists
}

// lightsInFront lists the lights for what is not solid, when first asked for.
func (f *Frame) lightsInFront() *gpu.Buffer {
	if f.frontLights == nil {
		f.frontLights = f.lightLists("transparency light lists", true)
	}
	return f.frontLights
}
