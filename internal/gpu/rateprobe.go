package gpu

import (
	"context"
	"fmt"
	"image"
	"slices"

	"vrrender/shaders"
)

// measureRates asks for the coarsest shading in every view, and believes what comes of it.
// Some drivers apply a rate image of one layer to the first view alone.
func (d *Device) measureRates() error {
	const rate4x4 = 2<<2 | 2
	s := d.NewScope()
	defer s.Release()
	target := func(name string, format Format, usage ImageUsage) *Image {
		return s.Image(ImageSpec{Name: name, Size: image.Pt(4*d.RateTexel.X, 4*d.RateTexel.Y), Layers: shaders.MaxViews, Format: format, Usage: usage})
	}
	sides := target("measured fragment sizes", R32Uint, ColourAttachment|CopySource)
	spec := ImageSpec{Name: "coarsest rates", Size: image.Pt(4, 4), Layers: d.RateLayers(shaders.MaxViews), Format: R8Uint, Usage: RateAttachment | CopyDestination}
	rates := s.Image(spec)
	texels, upload := UploadBuffer(s, spec.Name, 4*4*spec.Layers, 0, func(all []byte) { copy(all, slices.Repeat([]byte{rate4x4}, len(all))) })
	s.Upload(context.Background(), upload)
	s.Run(Filling("measure rates", rates, texels), Pass{
		Name:    "measure rates",
		Colours: []Attachment{{sides, DontCare}},
		// AMD keeps the rates with the depth, so this has one as a frame does.
		Depth: Attachment{target("depth", d.DepthFormat, DepthAttachment|Sampled), Clear},
		Rates: rates,
		Steps: []Step{{Pipeline{Vertex: "fullscreen.vert", Fragment: "rate_probe.frag"}, func(c *Commands) { c.Draw(3, 1) }}},
	})
	if err := s.Err(); err != nil {
		return fmt.Errorf("cannot measure the shading rates of %s: %w", d.Name, err)
	}
	views, err := Download[uint32](d, sides)
	d.believeRates(views)
	return err
}

// believeRates takes the side of the fragment that shaded each pixel of each view.
// If the views differ, the rates are given up: the eyes must be alike.
func (a *Adapter) believeRates(views [][]uint32) {
	if sides := slices.Compact(slices.Concat(views...)); len(sides) == 1 && sides[0] > 1 {
		a.MaxFragment = int(sides[0])
	} else {
		a.RateTexel, a.MaxFragment = image.Point{}, 0
	}
}

// RateLayers is how many layers a rate image can have, for a number of views.
func (a *Adapter) RateLayers(views int) int {
	if a.LayeredRates || !a.HasShadingRate() {
		return views
	}
	return 1
}
