package passes

import (
	"image"
	"slices"

	"vrrender/internal/gpu"
	"vrrender/scenes/lettering"
	"vrrender/shaders"
)

// markBatch is the step in which quads are sent and drawn, so that changing text seldom changes the frame's commands.
const markBatch = 256

// Labels adds the labels and lines of the frame's parameters, if any are carried. They go straight into
// the display's image: foveation does not blur them, and no screenshot has them.
func (v *ViewSet) Labels(painted Painted, typesetter *lettering.Typesetter, carried bool) Painted {
	if !carried {
		return painted
	}
	scope, size := v.frame.scope, image.Pt(lettering.AtlasSide, lettering.AtlasSide)
	marks := gpu.NewStream[shaders.Mark](scope, "marks", lettering.MostMarks, gpu.StorageBuffer)
	texels := gpu.NewStream[byte](scope, "label texels", size.X*size.Y, 0)
	atlas := scope.Image(gpu.ImageSpec{
		Name: "label atlas", Size: size, Levels: lettering.AtlasLevels, Format: gpu.R8,
		Usage: gpu.Sampled | gpu.CopySource | gpu.CopyDestination, Sampler: gpu.Smooth,
	})
	count, revision, changed := 0, -1, false
	v.frame.eachFrame(func(p *Parameters) {
		if count, changed = 0, false; len(p.Labels)+len(p.Lines) == 0 {
			return
		}
		set := typesetter.Set(p.Labels, p.Lines, p.Views, p.Size.Y)
		count = (len(set) + markBatch - 1) / markBatch * markBatch
		room := marks.Write(count)
		clear(room[copy(room, set):])
		if changed = typesetter.Atlas.Revision != revision; changed {
			copy(texels.Write(size.X*size.Y), typesetter.Atlas.Texels())
			revision = typesetter.Atlas.Revision
		}
	})
	v.frame.Passes = append(v.frame.Passes,
		gpu.Filling("label atlas", atlas, texels.Buffer).Only(func() bool { return changed }),
		gpu.Mipmapping("label atlas", atlas).Only(func() bool { return changed }))

	v.labelling = gpu.Pass{
		Name:  "labels",
		When:  func() bool { return count > 0 },
		Reads: gpu.Bindings{"marks": marks.Buffer, "atlas": atlas},
		Steps: []gpu.Step{{
			Pipeline: gpu.Pipeline{ // alpha would lift them over a headset's panel
				Vertex: "labels.vert", Fragment: "labels.frag", Blend: gpu.Over, KeepAlpha: true, Constants: gpu.Constants{"IN_REGIONS": gpu.Flag(v.layout.Apart)},
			},
			Record: func(c *gpu.Commands) { v.drawInOutput(c, 6*count) },
		}},
	}
	painted.overlays = append(painted.overlays, v.labelling)
	return painted
}

// labelDepth returns the passes, if any, that add the labels to a display's depth. Without it a compositor would move them with what is behind.
func (v *ViewSet) labelDepth(output *gpu.Image) []gpu.Pass {
	pass := v.labelling
	if pass.Steps == nil {
		return nil
	}
	pass.Name, pass.Depth, pass.Steps = "submit depth", gpu.Attachment{Image: output}, slices.Clone(pass.Steps)
	pipeline := &pass.Steps[0].Pipeline
	pipeline.Fragment, pipeline.Blend, pipeline.Depth, pipeline.Stencil = "label_depth.frag", gpu.Overwrite, gpu.WriteAlways, gpu.IgnoreStencil
	return []gpu.Pass{v.inOutput(output, pass)}
}
