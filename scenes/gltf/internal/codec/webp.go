package codec

import (
	"image"
	"image/color"
)

// CopyLossyWebP fills into from the planes that package webp gives for a lossy file. They
// are BT.601 with black at 16 and white at 235, which package image would take for JPEG's 0 and 255.
func CopyLossyWebP(into *image.NRGBA, from image.Image) {
	withAlpha, hasAlpha := from.(*image.NYCbCrA)
	planes, _ := from.(*image.YCbCr)
	if hasAlpha {
		planes = &withAlpha.YCbCr
	}
	for y := range planes.Rect.Dy() {
		for x := range planes.Rect.Dx() {
			pixel := studioRange(planes.YCbCrAt(x, y))
			if hasAlpha {
				pixel.A = withAlpha.A[withAlpha.AOffset(x, y)]
			}
			into.SetNRGBA(into.Rect.Min.X+x, into.Rect.Min.Y+y, pixel)
		}
	}
}

func studioRange(c color.YCbCr) color.NRGBA {
	y, cb, cr := 1.164*(float32(c.Y)-16), float32(c.Cb)-128, float32(c.Cr)-128
	level := func(value float32) uint8 { return uint8(min(max(int(value+0.5), 0), 255)) }
	return color.NRGBA{level(y + 1.596*cr), level(y - 0.392*cb - 0.813*cr), level(y + 2.017*cb), 255}
}
