package lettering

import (
	"image"
	"image/draw"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/typeset"
)

// Text that the built-in font cannot spell out is drawn whole, and cut into tiles of a cell each. Neighbours overlap, so that a filter finds no seam.
const (
	tileWidth, mostTiles = cellSide - 2*penAcross, 24
	// A line of this height has the atlas's em, and its baseline so far down.
	shapedHeight, shapedBaseline = 51, 42
	// waiting stands in while a font is being found.
	waiting = "…"
)

// shape returns a text's picture, or else nil and the characters to spell out.
func (t *Typesetter) shape(text string) (*image.Alpha, string) {
	if typeset.Plain(text) {
		return nil, text
	}
	return t.shaped.Get(typeset.Block{Text: strings.TrimSuffix(text, "\n"), LineHeight: shapedHeight, Width: tileWidth * mostTiles, Lines: 1}), waiting
}

func (t *Typesetter) writeShaped(p paper, picture *image.Alpha, pen mgl32.Vec2, colour mgl32.Vec3, faded float32) {
	for left := 0; left < picture.Rect.Dx(); left += tileWidth {
		if tile, found := t.Atlas.tile(picture, left); found {
			t.add(p.cell(tile, pen.Add(mgl32.Vec2{float32(left) / em, 0}), penAcross, colour), faded)
		}
	}
}

func (a *Atlas) tile(picture *image.Alpha, left int) (glyph, bool) {
	return a.find(content{picture: picture, left: left}, func(area image.Rectangle) float32 {
		draw.Draw(a.image, area, picture, image.Pt(left-penAcross, shapedBaseline-penBeneath), draw.Src)
		return 0
	})
}
