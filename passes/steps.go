package passes

import (
	"image"

	"vrrender/internal/gpu"
	"vrrender/scenes/prepare"
	"vrrender/shaders"
)

type kind = prepare.Kind

// fullscreen runs a fragment shader on every visible pixel.
func fullscreen(shader string, constants gpu.Constants) []gpu.Step {
	return []gpu.Step{{
		Pipeline: gpu.Pipeline{Vertex: "fullscreen.vert", Fragment: shader, Constants: constants},
		Record:   func(c *gpu.Commands) { c.Draw(3, 1) },
	}}
}

// inRows runs at least a number of workgroups, which thisWorkgroup counts.
func inRows(shader string, constants gpu.Constants, workgroups int) []gpu.Step {
	return compute(shader, constants, func(c *gpu.Commands) { dispatchInRows(c, workgroups) })
}

func dispatchInRows(c *gpu.Commands, workgroups int) {
	const row = shaders.WorkgroupRow
	c.Dispatch(min(workgroups, row), (workgroups+row-1)/row, 1)
}

func compute(shader string, constants gpu.Constants, dispatch func(*gpu.Commands)) []gpu.Step {
	return []gpu.Step{{Pipeline: gpu.Pipeline{Compute: shader, Constants: constants}, Record: dispatch}}
}

// tiles is how many squares of a given side it takes to cover a size.
func tiles(size image.Point, side int) image.Point {
	return size.Add(image.Pt(side-1, side-1)).Div(side)
}
