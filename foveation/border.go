package foveation

import (
	"iter"

	"vrrender/visibility"
)

// rasterDoubt is how near an edge, in pixels, a centre may fall on either side
// of it: Vulkan promises only four bits of sub-pixel precision.
const rasterDoubt = 1.0 / 16

// refineBorder gives full rate to the texels whose pixel centres a piece of the
// mask's outline runs between.
func refineBorder(rates []Rate, grid Grid, border visibility.Segment) {
	columns, _ := grid.Size()
	from, to := border.From, border.To
	ys := spanning(from.Y(), to.Y())
	xAt := func(y float64) float64 {
		return from.X() + (to.X()-from.X())*(ys.clamp(y)-from.Y())/(to.Y()-from.Y())
	}
	for row, centres := range grid.down().centresMeeting(ys) {
		xs := spanning(from.X(), to.X())
		if from.Y() != to.Y() {
			xs = spanning(xAt(centres.low), xAt(centres.high))
		}
		for column := range grid.across().centresMeeting(xs) {
			rates[row*columns+column] = Rate1x1
		}
	}
}

// centresMeeting yields each texel whose range of pixel centres, widened by
// rasterDoubt, overlaps the given pixel coordinates, together with that range.
func (a axis) centresMeeting(pixels interval) iter.Seq2[int, interval] {
	const inset = 0.5 - rasterDoubt
	picture := interval{0, float64(a.pixels - 1)}
	texelAt := func(pixel float64) int { return int(picture.clamp(pixel)) / a.texelSize }
	return func(yield func(int, interval) bool) {
		for texel, last := texelAt(pixels.low), texelAt(pixels.high); texel <= last; texel++ {
			extent := a.extent(texel)
			centres := interval{extent.low + inset, extent.high - inset}
			if centres.overlaps(pixels) && !yield(texel, centres) {
				return
			}
		}
	}
}
