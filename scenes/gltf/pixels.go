package gltf

import (
	"image"
	"image/color"
	"image/draw"
)

// copyPixels fills into from a decoded picture of the same size. Pictures with
// alpha avoid image/draw, which premultiplies and so loses the colour under zero alpha.
func copyPixels(into *image.NRGBA, from image.Image) {
	size := into.Rect.Size()
	row := func(y int) []byte { return into.Pix[y*into.Stride:][:4*size.X] }
	switch from := from.(type) {
	case *image.NRGBA:
		for y := range size.Y {
			copy(row(y), from.Pix[y*from.Stride:])
		}
	case *image.NRGBA64:
		for y := range size.Y {
			narrow, wide := row(y), from.Pix[y*from.Stride:]
			for i := range narrow {
				narrow[i] = wide[2*i] // the high byte comes first
			}
		}
	case *image.Paletted:
		var palette [256]color.NRGBA
		for i, colour := range from.Palette {
			palette[i] = color.NRGBAModel.Convert(colour).(color.NRGBA)
		}
		for y := range size.Y {
			for x, index := range from.Pix[y*from.Stride:][:size.X] {
				into.SetNRGBA(into.Rect.Min.X+x, into.Rect.Min.Y+y, palette[index])
			}
		}
	default:
		// The rest are opaque, so RGBA has the same bytes, and image/draw is fast only for RGBA.
		draw.Draw((*image.RGBA)(into), into.Rect, from, image.Point{}, draw.Src)
	}
}
