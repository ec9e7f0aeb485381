package bench

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// centreDegrees is the angle from the gaze within which every level shades at full rate.
const centreDegrees = 15

// Difference is the root mean square error between pictures, in 8-bit sRGB levels.
// It leaves out the pixels that the lenses hide.
type Difference struct {
	Centre float64 `json:"centre"`
	Whole  float64 `json:"whole"`
}

type meanSquare struct{ sum, count int64 }

func (m *meanSquare) add(a, b []uint8) {
	for channel := range 3 {
		d := int64(a[channel]) - int64(b[channel])
		m.sum, m.count = m.sum+d*d, m.count+1
	}
}

func (m meanSquare) root() float64 { return math.Sqrt(float64(m.sum) / float64(max(m.count, 1))) }

func difference(pictures, references []*image.NRGBA, eyes []visibility.View) Difference {
	var centre, whole meanSquare
	centreCosine := float32(math.Cos(centreDegrees * math.Pi / 180))
	for n, eye := range eyes {
		size, gaze := pictures[n].Rect.Size(), eye.Gaze
		left, right, up, down := eye.FOV.Tangents()
		for pixel, hidden := range eye.Mask.Coverage(eye.FOV, size.X, size.Y) {
			if hidden {
				continue
			}
			x, y := pixel%size.X, pixel/size.X
			at := pictures[n].PixOffset(x, y)
			a, b := pictures[n].Pix[at:], references[n].Pix[at:]
			whole.add(a, b)
			u, v := (float32(x)+0.5)/float32(size.X), (float32(y)+0.5)/float32(size.Y)
			if ray := (mgl32.Vec3{left + (right-left)*u, up + (down-up)*v, -1}); ray.Dot(gaze) >= centreCosine*ray.Len() {
				centre.add(a, b)
			}
		}
	}
	return Difference{centre.root(), whole.root()}
}
