package foveation

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/visibility"
)

// tangents holds the extents of a grid's columns and rows on an eye's z = -1 plane.
type tangents struct {
	columns, rows []interval
}

func (g Grid) tangents(fov visibility.FOV) tangents {
	left, right, up, down := fov.Tangents()
	return tangents{g.across().tangents(left, right), g.down().tangents(up, down)}
}

// refineRings makes each texel at least as fine as its angle from the gaze asks.
func refineRings(rates []Rate, grid tangents, rings Rings, direction mgl32.Vec3) {
	direction = direction.Normalize()
	gaze := gaze{float64(direction.X()), float64(direction.Y()), -float64(direction.Z())}
	fine, mid := closenessAt(rings.Fine), closenessAt(rings.Mid)

	for row, ys := range grid.rows {
		texels := rates[row*len(grid.columns):]
		for column, xs := range grid.columns {
			switch closeness := gaze.closenessTo(xs, ys); {
			case closeness >= fine:
				texels[column] = Rate1x1
			case closeness >= mid:
				texels[column] = min(texels[column], Rate2x2)
			}
		}
	}
}

// tangents returns each texel's extent on the z = -1 plane, given the picture's.
func (a axis) tangents(first, last float32) []interval {
	perPixel := float64(last-first) / float64(a.pixels)
	tangents := make([]interval, a.texels())
	for texel := range tangents {
		pixels := a.extent(texel)
		tangents[texel] = spanning(float64(first)+pixels.low*perPixel, float64(first)+pixels.high*perPixel)
	}
	return tangents
}

// closenessAt ranks an angle by its cosine squared, with the sign kept, which
// can be had from two directions with no root and no trigonometry.
func closenessAt(degrees float64) float64 {
	cos := math.Cos(mgl64.DegToRad(degrees))
	return cos * math.Abs(cos)
}

// gaze is a unit direction in an eye's space.
type gaze struct {
	x, y, forward float64
}

// closenessTo ranks the smallest angle to a rectangle on the z = -1 plane. The
// nearest point is on the horizontal or the vertical side that faces the gaze.
func (g gaze) closenessTo(xs, ys interval) float64 {
	transposed := gaze{g.y, g.x, g.forward}
	return max(g.closenessAlongX(xs, ys), transposed.closenessAlongX(ys, xs))
}

// closenessAlongX ranks the smallest angle to the horizontal side that faces the
// gaze. The best x moves with y, because the rings are not circles on the plane.
func (g gaze) closenessAlongX(xs, ys interval) float64 {
	y := ys.clamp(project(g.y, g.forward))
	x := xs.clamp(project(g.x*(y*y+1), g.y*y+g.forward))
	dot := g.x*x + g.y*y + g.forward
	return dot * math.Abs(dot) / (x*x + y*y + 1)
}

// project divides by depth, sending what is not in front far off to its side.
func project(offset, depth float64) float64 {
	const leastDepth = 1e-12
	if depth < leastDepth {
		depth = leastDepth
	}
	return offset / depth
}
