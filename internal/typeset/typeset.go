// Package typeset draws text in any script: shaped, in either direction, and in the system's fonts where the built-in one has no glyph.
package typeset

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
	"golang.org/x/text/unicode/bidi"
)

// These are shares of a line's height, as the built-in font has them.
const em, baseline = 0.865, 0.817

// Block is some text, and the room that it has.
type Block struct {
	Text string
	// LineHeight and Width are in pixels. What needs more than Lines ends in an ellipsis.
	LineHeight, Width, Lines int
}

var builtIn = sync.OnceValue(func() *font.Font {
	face, err := font.ParseTTF(bytes.NewReader(gomedium.TTF))
	if err != nil {
		panic(err)
	}
	return face.Font
})

// Plain reports whether the built-in font can show a text one character after another.
func Plain(text string) bool {
	return !strings.ContainsFunc(text, func(character rune) bool {
		if character <= unicode.MaxASCII {
			return false
		}
		_, has := builtIn().NominalGlyph(character)
		return !has
	})
}

// setter serves one goroutine at a time.
type setter struct {
	sync.Mutex
	fonts     *fontscan.FontMap
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	wrapper   shaping.LineWrapper
}

var shared = sync.OnceValue(func() *setter {
	const family = "vrrender built-in"
	medium := font.Aspect{Style: font.StyleNormal, Weight: font.WeightMedium, Stretch: font.StretchNormal}
	fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	if cache, err := os.UserCacheDir(); err == nil {
		_ = fonts.UseSystemFonts(filepath.Join(cache, "vrrender", "fonts")) // without them, characters show as their numbers
	}
	fonts.AddFace(font.NewFace(builtIn()), fontscan.Location{File: family}, font.Description{Family: family, Aspect: medium})
	fonts.SetQuery(fontscan.Query{Families: []string{family, fontscan.SansSerif}, Aspect: medium})
	return &setter{fonts: fonts}
})

// Draw returns the text's coverage. The first line's top left is at the origin, and marks may reach above it.
// The first call, and the first for each font, can take a second.
func Draw(b Block) *image.Alpha {
	s := shared()
	s.Lock()
	defer s.Unlock()
	lines, width := s.layOut(b), fixed.I(1)
	for _, line := range lines {
		var advance fixed.Int26_6
		for _, run := range line {
			advance += run.Advance
		}
		width = max(width, advance)
	}
	margin := b.LineHeight / 4
	coverage := image.NewAlpha(image.Rect(0, -margin, min(width.Ceil()+1, b.Width), len(lines)*b.LineHeight+margin))
	pen := vector.NewRasterizer(coverage.Rect.Dx(), coverage.Rect.Dy())
	for n, line := range lines {
		x, y := fixed.I(0), fixed.I(margin+n*b.LineHeight+int(math.Round(baseline*float64(b.LineHeight))))
		slices.SortFunc(line, func(a, b shaping.Output) int { return cmp.Compare(a.VisualIndex, b.VisualIndex) })
		for _, run := range line {
			for _, glyph := range run.Glyphs {
				outline, _ := run.Face.GlyphDataOutline(glyph.GlyphID) // a space has none
				trace(pen, outline, pixels(x+glyph.XOffset), pixels(y-glyph.YOffset), pixels(run.Size)/float32(run.Face.Upem()))
				x += glyph.Advance
			}
		}
	}
	pen.Draw(coverage, coverage.Rect, image.Opaque, image.Point{})
	return coverage
}

func pixels(length fixed.Int26_6) float32 { return float32(length) / 64 }

func (s *setter) layOut(b Block) []shaping.Line {
	size := fixed.I(max(int(math.Round(em*float64(b.LineHeight))), 1))
	text := s.withNumbers(cmp.Or(b.Text, " "))
	config := shaping.WrapConfig{Direction: directionOf(text), TruncateAfterLines: b.Lines, Truncator: s.shape([]rune("…"), size)[0]}
	if b.Lines == 1 {
		config.BreakPolicy = shaping.Always
	}
	lines, _ := s.wrapper.WrapParagraph(config, b.Width, text, shaping.NewSliceIterator(s.shape(text, size)))
	return lines
}

func (s *setter) shape(text []rune, size fixed.Int26_6) (runs []shaping.Output) {
	for _, run := range s.segmenter.Split(shaping.Input{Text: text, RunEnd: len(text), Direction: directionOf(text), Size: size}, s.fonts) {
		runs = append(runs, s.shaper.Shape(run))
	}
	return runs
}

// directionOf is that of the first letter that has one.
func directionOf(text []rune) di.Direction {
	for _, character := range text {
		switch properties, _ := bidi.LookupRune(character); properties.Class() {
		case bidi.L:
			return di.DirectionLTR
		case bidi.R, bidi.AL:
			return di.DirectionRTL
		}
	}
	return di.DirectionLTR
}

// withNumbers spells out each character that no font has an outline for, so that two names never look alike.
func (s *setter) withNumbers(text string) (shown []rune) {
	for _, character := range text {
		if unicode.In(character, unicode.Cc, unicode.Zl, unicode.Zp) { // a block is one paragraph
			character = ' '
		}
		if !unicode.IsPrint(character) && !unicode.Is(unicode.Co, character) || unicode.Is(unicode.Variation_Selector, character) || s.canDraw(character) {
			shown = append(shown, character)
		} else {
			shown = append(shown, []rune(fmt.Sprintf("<%U>", character))...)
		}
	}
	return shown
}

func (s *setter) canDraw(character rune) bool {
	s.fonts.SetScript(language.LookupScript(character))
	face := s.fonts.ResolveFace(character)
	glyph, has := face.NominalGlyph(character)
	outline, _ := face.GlyphDataOutline(glyph)
	return has && (len(outline.Segments) > 0 || character == ' ')
}

// trace adds a glyph whose origin is at x, y. Its own Y points up.
func trace(pen *vector.Rasterizer, outline font.GlyphOutline, x, y, scale float32) {
	for _, segment := range outline.Segments {
		p := segment.Args
		for i := range p {
			p[i].X, p[i].Y = x+scale*p[i].X, y-scale*p[i].Y
		}
		switch segment.Op {
		case ot.SegmentOpMoveTo:
			pen.ClosePath()
			pen.MoveTo(p[0].X, p[0].Y)
		case ot.SegmentOpLineTo:
			pen.LineTo(p[0].X, p[0].Y)
		case ot.SegmentOpQuadTo:
			pen.QuadTo(p[0].X, p[0].Y, p[1].X, p[1].Y)
		case ot.SegmentOpCubeTo:
			pen.CubeTo(p[0].X, p[0].Y, p[1].X, p[1].Y, p[2].X, p[2].Y)
		}
	}
	pen.ClosePath()
}
