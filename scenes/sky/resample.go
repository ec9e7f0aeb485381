package sky

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
)

// PowerOfTwo returns the picture with its sides stretched to powers of two, and all of its light.
// Mipmaps of any other size skip pixels, and so may lose a small sun.
func (p *Panorama) PowerOfTwo() *Panorama {
	width, height := 1<<bits.Len(uint(p.Width-1)), 1<<bits.Len(uint(p.Height-1))
	if width == p.Width && height == p.Height {
		return p
	}
	return &Panorama{width, height, func(x, y int) mgl32.Vec3 {
		left, right, rightShare := covered(x, width, p.Width)
		top, bottom, bottomShare := covered(y, height, p.Height)
		row := func(y int) mgl32.Vec3 { return mix(p.At(left, y), p.At(right, y), rightShare) }
		return mix(row(top), row(bottom), bottomShare)
	}}
}

// covered finds the one or two pixels of a coarse row that lie under a pixel of a fine one, and the second's share of it.
func covered(pixel, fine, coarse int) (first, second int, share float32) {
	start, end := pixel*coarse, (pixel+1)*coarse
	first, second = start/fine, (end-1)/fine
	return first, second, float32(end-max(start, second*fine)) / float32(coarse)
}
