package lettering

import (
	"image"
	"image/draw"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// The atlas is a grid of square cells. Its mipmaps end before a texel mixes the ink of two.
const (
	AtlasSide   = 1024
	AtlasLevels = 4
	cellSide    = 64
	cellsAcross = AtlasSide / cellSide
	// em is the font's size in texels, and the pen starts so far into a cell.
	em                    = 44
	penAcross, penBeneath = 8, 48
)

var builtIn = sync.OnceValue(func() *opentype.Font {
	parsed, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		panic(err)
	}
	return parsed
})

// content is a character, or a tile of a picture of text.
type content struct {
	character rune
	picture   *image.Alpha
	left      int
}

// glyph is a character's cell, and how far it moves the pen, in ems.
type glyph struct {
	cell    image.Point
	advance float32
}

// Atlas holds the coverage of the characters that have been used. Its zero value is empty.
type Atlas struct {
	// Revision rises with each change of the texels.
	Revision int
	image    *image.Alpha
	face     font.Face
	glyphs   map[content]glyph
	// full says that a character found no cell.
	full bool
}

// Texels are the rows from the top.
func (a *Atlas) Texels() []byte { return a.image.Pix }

// makeRoom comes before a frame's text, so that no cell changes under a character already laid out.
func (a *Atlas) makeRoom() {
	if a.image == nil {
		a.image, a.glyphs = image.NewAlpha(image.Rect(0, 0, AtlasSide, AtlasSide)), make(map[content]glyph, cellsAcross*cellsAcross)
		a.face, _ = opentype.NewFace(builtIn(), &opentype.FaceOptions{Size: em, DPI: 72}) // it never fails
	}
	if a.full {
		clear(a.glyphs)
		a.full = false
	}
}

func (a *Atlas) glyph(character rune) (glyph, bool) {
	return a.find(content{character: character}, func(area image.Rectangle) float32 {
		inked, mask, corner, advance, _ := a.face.Glyph(fixed.P(area.Min.X+penAcross, area.Min.Y+penBeneath), character)
		if within := inked.Intersect(area.Inset(1)); !within.Empty() {
			draw.Draw(a.image, within, mask, corner.Add(within.Min.Sub(inked.Min)), draw.Src)
		}
		return float32(advance) / 64 / em
	})
}

// find returns the cell that holds something. If none does and one is free, it has that painted.
func (a *Atlas) find(wanted content, paint func(area image.Rectangle) (advance float32)) (glyph, bool) {
	if known, ok := a.glyphs[wanted]; ok {
		return known, true
	}
	if a.full = len(a.glyphs) == cellsAcross*cellsAcross; a.full {
		return glyph{}, false
	}
	cell := image.Pt(len(a.glyphs)%cellsAcross, len(a.glyphs)/cellsAcross)
	area := image.Rectangle{cell.Mul(cellSide), cell.Add(image.Pt(1, 1)).Mul(cellSide)}
	draw.Draw(a.image, area, image.Transparent, image.Point{}, draw.Src)
	a.glyphs[wanted] = glyph{cell, paint(area)}
	a.Revision++
	return a.glyphs[wanted], true
}
