package app

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

// sheet is a window's picture as something to write on, in pixels.
type sheet struct {
	view visibility.View
	size image.Point
	// panel is empty while that is closed.
	panel image.Rectangle
}

func (s sheet) margin() int { return s.size.Y / 50 }

// middle is half way across what the panel leaves.
func (s sheet) middle() int { return (s.panel.Max.X + s.size.X) / 2 }

// inWorld is a place that shows at a pixel. Far from the origin it is further off, or rounding would jumble the letters.
func (s sheet) inWorld(x, y int) mgl32.Vec3 {
	way := s.view.Through(float32(x)/float32(s.size.X), float32(y)/float32(s.size.Y))
	return s.view.Head.Add(way.Mul(max(1, s.view.Head.Len())))
}

func (s sheet) label(text string, plate image.Rectangle, faded float32) scenes.Label {
	return scenes.Label{Text: text, At: s.inWorld(plate.Max.X, plate.Max.Y), Pivot: mgl32.Vec2{1, -1}, Faded: faded}
}
