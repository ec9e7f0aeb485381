package passes

import (
	"vrrender/internal/gpu"
	"vrrender/internal/gpuscene"
	"vrrender/scenes"
)

// Depth draws depth alone, so that the G-buffer shades each pixel once. It runs at
// full rate: holes are cut here, where a discard drops one pixel and not a block.
func (f *Frame) Depth() {
	f.add(f.Draws.Draw(gpu.Pass{Name: "depth", Depth: gpu.Attachment{Image: f.GBuffer.Depth}}, depthOnly))
}

func depthOnly(kind gpuscene.Kind) (gpu.Pipeline, bool) {
	pipeline := gpu.Pipeline{Depth: gpu.WriteNearer}
	if kind.Alpha == scenes.Masked {
		pipeline.Fragment = "cutout.frag"
	}
	return pipeline, true
}
