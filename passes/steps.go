package passes

import (
	"image"
	"maps"

	"vrrender/internal/gpu"
)

// fullscreen runs a fragment shader on every visible pixel.
func fullscreen(shader string, constants gpu.Constants) []gpu.Step {
	return []gpu.Step{{
		Pipeline: gpu.Pipeline{Vertex: "fullscreen.vert", Fragment: shader, Constants: constants},
		Record:   func(c *gpu.Commands) { c.Draw(3) },
	}}
}

// overEyes runs a compute shader of 8x8 threads over each eye, with a thread for each square of pixels.
func (f *Frame) overEyes(shader string, constants gpu.Constants, square int) []gpu.Step {
	return compute(shader, constants, func(c *gpu.Commands) {
		groups := tiles(f.size, 8*square)
		c.Dispatch(groups.X, groups.Y, f.views)
	})
}

// overCapacity runs one over the whole of each eye's targets, in use or not.
func (f *Frame) overCapacity(shader string) []gpu.Step {
	groups := tiles(f.capacity, 8)
	return compute(shader, nil, func(c *gpu.Commands) { c.Dispatch(groups.X, groups.Y, f.views) })
}

// inRows runs at least a number of workgroups, which thisWorkgroup counts.
func inRows(shader string, constants gpu.Constants, workgroups int) []gpu.Step {
	const row = 1024
	return compute(shader, constants, func(c *gpu.Commands) { c.Dispatch(min(workgroups, row), (workgroups+row-1)/row, 1) })
}

func compute(shader string, constants gpu.Constants, dispatch func(*gpu.Commands)) []gpu.Step {
	return []gpu.Step{{Pipeline: gpu.Pipeline{Compute: shader, Constants: constants}, Record: dispatch}}
}

// tiles is how many squares of a given side it takes to cover a size.
func tiles(size image.Point, side int) image.Point {
	return size.Add(image.Pt(side-1, side-1)).Div(side)
}

func joined(sets ...gpu.Constants) gpu.Constants {
	all := gpu.Constants{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	return all
}
