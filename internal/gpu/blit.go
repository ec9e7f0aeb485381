package gpu

import (
	"image"

	"vrrender/internal/native/vk"
)

// Stretch returns the passes that fill an image of one layer with the top left part of another,
// and leave the source a colour attachment, as a [Target] must be. The part is read
// when they are recorded, and is either the whole or at least a third of the result's size.
func Stretch(name string, from *Image, part *image.Point, to *Image) []Pass {
	blit := func(filter vk.Filter, of func(size image.Point) image.Rectangle) Pass {
		return Pass{Name: name, Uses: []Use{{from, CopyFrom}, {to, CopyTo}}, Steps: []Step{{Record: func(c *Commands) {
			c.blit(from, Cutting{From: of(*part), To: of(to.Size)}, to, filter)
		}}}}
	}
	whole := blit(vk.FilterLinear, func(size image.Point) image.Rectangle { return image.Rectangle{Max: size} })
	// A blit's filter stops at the image's edge, not the part's, so the last column and row are done again without it.
	column := blit(vk.FilterNearest, func(size image.Point) image.Rectangle { return image.Rect(size.X-1, 0, size.X, size.Y) })
	row := blit(vk.FilterNearest, func(size image.Point) image.Rectangle { return image.Rect(0, size.Y-1, size.X, size.Y) })
	column.When = func() bool { return *part != from.Size }
	row.When = column.When
	return []Pass{whole, column, row, AsTarget(name, from)}
}

// AsTarget returns a pass that only leaves an image a colour attachment.
func AsTarget(name string, i *Image) Pass { return Pass{Name: name, Uses: []Use{{i, colourTarget}}} }

// Cutting is a part of one layer of an image, and where in another it goes.
type Cutting struct {
	Layer    int
	From, To image.Rectangle
}

// Collage returns the passes that paste cuttings of one image on black in another, and leave the
// source a colour attachment. The cuttings are read when they are recorded; empty ones are left out.
func Collage(name string, from *Image, cuttings []Cutting, to *Image) []Pass {
	paste := func(c *Commands) {
		for _, cutting := range cuttings {
			if !cutting.From.Empty() && !cutting.To.Empty() {
				c.blit(from, cutting, to, vk.FilterLinear)
			}
		}
	}
	return []Pass{
		{Name: name, Colours: []Attachment{{to, Clear}}},
		{Name: name, Uses: []Use{{from, CopyFrom}, {to, CopyTo}}, Steps: []Step{{Record: paste}}},
		AsTarget(name, from),
	}
}

// blit copies to an image of one layer.
func (c *Commands) blit(from *Image, cutting Cutting, to *Image, filter vk.Filter) {
	source := from.layers(vk.ImageAspectColorBit, 0)
	source.BaseArrayLayer, source.LayerCount = source.BaseArrayLayer+uint32(cutting.Layer), 1
	c.imageBlit[0] = vk.ImageBlit{
		SrcSubresource: source, SrcOffsets: offsets(cutting.From),
		DstSubresource: to.layers(vk.ImageAspectColorBit, 0), DstOffsets: offsets(cutting.To),
	}
	note(c, [...]vk.Image{from.handle, to.handle})
	note(c, c.imageBlit)
	vk.CmdBlitImage(c.handle, from.handle, CopyFrom.layout, to.handle, CopyTo.layout, c.imageBlit[:], filter)
}

func offsets(r image.Rectangle) [2]vk.Offset3D {
	return [2]vk.Offset3D{{X: int32(r.Min.X), Y: int32(r.Min.Y)}, {X: int32(r.Max.X), Y: int32(r.Max.Y), Z: 1}}
}
