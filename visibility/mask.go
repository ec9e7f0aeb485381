package visibility

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// HiddenFraction returns the share of the picture that the mask hides, to about
// 0.0002. It is too slow to call every frame.
func (m *Mask) HiddenFraction(fov FOV) float64 {
	const size = 4096
	shape := m.silhouette(fov, size, size)
	var area float64
	for y := range size {
		for _, hidden := range shape.cover(pixelRow(y, size)) {
			area += hidden.end - hidden.start
		}
	}
	return area / (size * size)
}

// Coverage reports which pixel centres the mask hides, row by row from the top
// left. As on a GPU, a centre on a top or left edge is hidden.
func (m *Mask) Coverage(fov FOV, width, height int) []bool {
	shape := m.silhouette(fov, width, height)
	pixels := make([]bool, width*height)
	for y := range height {
		for _, hidden := range shape.cover(pixelRow(y, width)) {
			for x := int(math.Ceil(hidden.start - 0.5)); float64(x)+0.5 < hidden.end; x++ {
				pixels[y*width+x] = true
			}
		}
	}
	return pixels
}

// Outline returns the border between what the mask hides and what it does not,
// in pixels and in no order. It may run outside the picture.
func (m *Mask) Outline(fov FOV, width, height int) []Segment {
	// An edge is on the border wherever nothing is hidden just outside it. The
	// step is wider than the cracks that rounding opens at a T-junction.
	const stepOutside = 1.0 / 512
	shape := m.silhouette(fov, width, height)
	var outline []Segment
	for _, triangle := range shape.triangles {
		for _, edge := range triangle {
			outside := edge
			outside.origin = edge.origin.Sub(edge.inward().Mul(stepOutside))
			visibleFrom := 0.0
			for _, hidden := range append(shape.cover(outside), span{edge.length, edge.length}) {
				if hidden.start > visibleFrom+seam {
					outline = append(outline, Segment{edge.at(visibleFrom), edge.at(hidden.start)})
				}
				visibleFrom = hidden.end
			}
		}
	}
	return outline
}

// Segment is a straight line between two points of a picture.
type Segment struct {
	From, To mgl64.Vec2
}

// silhouette projects the mask into a picture. A nil mask gives an empty one.
func (m *Mask) silhouette(fov FOV, width, height int) *silhouette {
	shape := new(silhouette)
	if m == nil {
		return shape
	}
	left, right, up, down := fov.Tangents()
	pixel := func(index uint32) mgl64.Vec2 {
		vertex := m.Vertices[index]
		return mgl64.Vec2{
			shareOfWay(left, right, vertex.X()) * float64(width),
			shareOfWay(up, down, vertex.Y()) * float64(height),
		}
	}
	for indices := m.Indices; len(indices) >= 3; indices = indices[3:] {
		shape.add(pixel(indices[0]), pixel(indices[1]), pixel(indices[2]))
	}
	return shape
}

func shareOfWay(from, to, at float32) float64 {
	return (float64(at) - float64(from)) / (float64(to) - float64(from))
}

// pixelRow runs through the centres of one row of pixels.
func pixelRow(y, width int) line {
	return line{origin: mgl64.Vec2{0, float64(y) + 0.5}, direction: mgl64.Vec2{1, 0}, length: float64(width)}
}
