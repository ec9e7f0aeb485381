package passes

import (
	"image"

	"vrrender/internal/gpu"
)

// Painted is the finished regions of each view, as square roots of a display's range. Hidden pixels are zero, and the others' alpha one.
type Painted struct {
	image *gpu.Image
	// data says that its pixels are values to look at, which must not be blended.
	data bool
	// linear is for light that is not to be shown, and is held as it is.
	linear bool
	// overlays draw over a display's image once it is composed, and never over a screenshot. Present gives them their attachment.
	overlays []gpu.Pass
}

func (v *ViewSet) newPainted(data bool) Painted {
	return Painted{image: v.image("finished regions", 1, lightFormat, gpu.Storage|gpu.ColourAttachment), data: data}
}

// Presenter returns the passes that put the last frame into a display's image, or a screenshot's, which always has the regions joined.
type Presenter func(output *gpu.Image, screenshot bool) []gpu.Pass

// Present joins each view's regions into one picture, whose wide view reaches a pixel or two under the mask. A screenshot has that blacked out.
// A display that takes the regions apart gets them as they are.
func (v *ViewSet) Present(painted Painted, mask HiddenArea) Presenter {
	return func(output *gpu.Image, screenshot bool) []gpu.Pass {
		apart := v.layout.Apart
		// A compositor's filter may reach past a picture that is only a part of the image.
		margin := gpu.Pass{
			Name:    "compose",
			Colours: []gpu.Attachment{{Image: output, LoadOp: gpu.Clear}},
			When:    func() bool { return !apart && v.layout.Picture != output.Size },
		}
		compose := gpu.Pass{
			Name:    "compose",
			Reads:   gpu.Bindings{"regions": painted.image},
			Colours: []gpu.Attachment{{Image: output, LoadOp: gpu.DontCare}},
			Steps: fullscreen("compose.frag", gpu.Constants{
				"NEAREST": gpu.Flag(painted.data), "ROOTS": gpu.Flag(!painted.linear), "APART": gpu.Flag(apart), "JOINED": gpu.Flag(screenshot || !apart),
			}),
		}
		blackout := gpu.Pass{
			Name:    "blackout",
			Colours: []gpu.Attachment{{Image: output}},
			Steps:   mask.mesh.steps(gpu.Pipeline{Fragment: "black.frag", Constants: gpu.Constants{"IN_PICTURE": 1}}, func(c *gpu.Commands, vertices int) { c.Draw(vertices, 1) }),
			When:    func() bool { return !apart && v.layout.HasInset() },
		}
		list := []gpu.Pass{margin, v.inOutput(output, compose)}
		if screenshot {
			return append(list, v.inOutput(output, blackout))
		}
		for _, overlay := range painted.overlays {
			overlay.Colours = []gpu.Attachment{{Image: output}}
			list = append(list, v.inOutput(output, overlay))
		}
		return list
	}
}

// inOutput completes a pass that draws a whole picture into an image, or fills that with regions that are apart.
func (v *ViewSet) inOutput(output *gpu.Image, pass gpu.Pass) gpu.Pass {
	pass.Area = func() image.Point {
		if v.layout.Apart {
			return output.Size
		}
		return v.layout.Picture
	}
	return v.completed(pass)
}

// drawInOutput draws once over a whole picture, or in each of the regions that a display takes apart.
func (v *ViewSet) drawInOutput(c *gpu.Commands, vertices int) {
	if v.layout.Apart {
		v.drawInRegions(c, vertices)
	} else {
		c.Draw(vertices, 1)
	}
}
