package foveation

import "image"

// Grid is a picture divided into the texels of a shading-rate image.
// All four sizes are in pixels.
type Grid struct {
	Width, Height, TexelWidth, TexelHeight int
}

// GridOf divides a picture of some size.
func GridOf(size, texel image.Point) Grid { return Grid{size.X, size.Y, texel.X, texel.Y} }

// Size counts the texels, including those that overhang the right and bottom edges.
func (g Grid) Size() (columns, rows int) {
	return g.across().texels(), g.down().texels()
}

func (g Grid) across() axis { return axis{g.Width, g.TexelWidth} }
func (g Grid) down() axis   { return axis{g.Height, g.TexelHeight} }

// axis is one dimension of a grid.
type axis struct {
	pixels, texelSize int
}

func (a axis) texels() int { return (a.pixels + a.texelSize - 1) / a.texelSize }

// extent returns the pixel coordinates of a texel, without any overhang.
func (a axis) extent(texel int) interval {
	return interval{float64(texel * a.texelSize), float64(min((texel+1)*a.texelSize, a.pixels))}
}

// interval is a closed range of coordinates.
type interval struct {
	low, high float64
}

func spanning(a, b float64) interval { return interval{min(a, b), max(a, b)} }

func (i interval) overlaps(other interval) bool { return i.low <= other.high && other.low <= i.high }

func (i interval) clamp(x float64) float64 {
	switch {
	case x < i.low:
		return i.low
	case x > i.high:
		return i.high
	}
	return x
}
