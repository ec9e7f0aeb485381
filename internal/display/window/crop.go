package window

import (
	"image"
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"vrrender/visibility"
)

// cropCells is how many cells each side of a picture has, in the search for a crop.
const cropCells = 256

// crop is a part of an eye's picture, in shares of its sides from the top left.
type crop struct {
	min, max mgl64.Vec2
}

// aspect is the width over the height of what an eye sees, whatever shape its pixels are.
func aspect(fov visibility.FOV) float64 {
	left, right, up, down := fov.Tangents()
	return float64(right-left) / float64(up-down)
}

// largestCrop returns the largest part of a view that has a window's shape and shows
// none of the mask, as near to the gaze as there is room. It is empty if all is hidden.
func largestCrop(view visibility.View, window image.Point) crop {
	// The largest size of that shape, in cells, of which every crop is a share.
	wider := float64(window.X) / float64(window.Y) / aspect(view.FOV)
	full := mgl64.Vec2{min(1, wider), min(1, 1/wider)}.Mul(cropCells)
	sized := func(cells int) mgl64.Vec2 { return full.Mul(float64(cells) / cropCells) }

	hidden, gaze := countHidden(view), gazeCell(view)
	cells := sort.Search(cropCells, func(cells int) bool {
		_, fits := hidden.room(sized(cells+1), gaze)
		return !fits
	})
	corner, _ := hidden.room(sized(cells), gaze)
	return crop{corner.Mul(1.0 / cropCells), corner.Add(sized(cells)).Mul(1.0 / cropCells)}
}

func gazeCell(view visibility.View) mgl64.Vec2 {
	if view.Gaze.Z() >= 0 {
		view.Gaze = visibility.Forward
	}
	clip := view.FOV.Projection().Mul4x1(view.Gaze.Vec4(0))
	return mgl64.Vec2{float64(clip.X()/clip.W()) + 1, float64(clip.Y()/clip.W()) + 1}.Mul(cropCells / 2)
}

// hiddenCounts is a summed-area table of the cells whose centres a mask hides.
type hiddenCounts struct {
	before [cropCells + 1][cropCells + 1]int32
	// margin is the cells kept clear round a crop, since a mask's edge runs between centres.
	margin int
}

func countHidden(view visibility.View) *hiddenCounts {
	h := &hiddenCounts{}
	if view.Mask != nil {
		h.margin = 1
	}
	for n, hidden := range view.Mask.Coverage(view.FOV, cropCells, cropCells) {
		x, y := n%cropCells, n/cropCells
		h.before[y+1][x+1] = h.before[y][x+1] + h.before[y+1][x] - h.before[y][x]
		if hidden {
			h.before[y+1][x+1]++
		}
	}
	return h
}

// room returns the top left corner of the clear rectangle of a size whose middle is nearest to a point.
func (h *hiddenCounts) room(size, near mgl64.Vec2) (corner mgl64.Vec2, found bool) {
	width, height := int(math.Ceil(size.X()))+2*h.margin, int(math.Ceil(size.Y()))+2*h.margin
	nearest := math.Inf(1)
	for y := 0; y+height <= cropCells; y++ {
		top, bottom := &h.before[y], &h.before[y+height]
		for x := 0; x+width <= cropCells; x++ {
			if bottom[x+width]-bottom[x] != top[x+width]-top[x] {
				continue
			}
			middle := mgl64.Vec2{float64(x) + float64(width)/2, float64(y) + float64(height)/2}
			if distance := middle.Sub(near).LenSqr(); distance < nearest {
				nearest, corner, found = distance, middle.Sub(size.Mul(0.5)), true
			}
		}
	}
	return corner, found
}

// pixels is the crop in a picture of a size, less the half pixel by which a filter reaches beyond it.
func (c crop) pixels(size image.Point) image.Rectangle {
	width, height := float64(size.X), float64(size.Y)
	return image.Rectangle{
		Min: image.Pt(int(math.Ceil(c.min.X()*width+0.5)), int(math.Ceil(c.min.Y()*height+0.5))),
		Max: image.Pt(int(c.max.X()*width-0.5), int(c.max.Y()*height-0.5)),
	}
}

// cachedCrop is an eye's crop, with what it was made for. The gaze is
// no part of that, or the picture would dart about with a tracked eye.
type cachedCrop struct {
	crop
	mask   *visibility.Mask
	fov    visibility.FOV
	window image.Point
}

func (c *cachedCrop) update(view visibility.View, window image.Point) {
	if view.Mask != c.mask || view.FOV != c.fov || window != c.window {
		*c = cachedCrop{largestCrop(view, window), view.Mask, view.FOV, window}
	}
}

// letterbox returns the largest rectangle of an aspect that fits in the middle of a window.
func letterbox(aspect float64, window image.Point) image.Rectangle {
	size := image.Pt(min(window.X, int(math.Round(float64(window.Y)*aspect))), min(window.Y, int(math.Round(float64(window.X)/aspect))))
	return image.Rectangle{Max: size}.Add(window.Sub(size).Div(2))
}
