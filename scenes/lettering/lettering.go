// Package lettering turns labels and lines into quads in the world. They are
// arranged about the head, so both eyes see the same ones.
package lettering

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/typeset"
	"vrrender/scenes"
	"vrrender/shaders"
	"vrrender/visibility"
)

// MostMarks bounds a frame's quads. What is beyond it is left out.
const MostMarks = 4096

// Lengths in ems.
const (
	lineHeight, baseline = 1.3, 0.98
	marginAcross         = 0.55
	marginAbove          = 0.25
	columnGap            = 0.9
	cornerRadius         = 0.4
	// These are half a line's width, half a dot's, and the width of the dark rim that sets either off.
	stroke, dot, rim = 0.08, 0.26, 0.06
)

var (
	white     = mgl32.Vec3{1, 1, 1}
	highlight = mgl32.Vec3{0.3, 0.55, 1}
	plate     = mgl32.Vec4{0.008, 0.01, 0.016, 0.94}
)

// Typesetter lays out one frame after another. It allocates only at first, and for text that it has not met.
type Typesetter struct {
	Atlas  Atlas
	marks  []shaders.Mark
	sight  sight
	shaped typeset.Cache
}

// Set returns the quads in the order to draw them, for views whose pictures are so many pixels high. They last until the next call.
func (t *Typesetter) Set(labels []scenes.Label, lines []scenes.Line, views []visibility.View, height int) []shaders.Mark {
	if t.marks == nil {
		t.marks = make([]shaders.Mark, 0, MostMarks)
	}
	t.Atlas.makeRoom()
	t.marks, t.sight = t.marks[:0], sightOf(views, height)
	for _, line := range lines {
		t.line(line, rim, plate)
	}
	for _, line := range lines {
		t.line(line, 0, line.Colour.Vec4(1))
	}
	for _, label := range labels {
		t.label(label)
	}
	return t.marks
}

func (t *Typesetter) add(mark shaders.Mark, faded float32) {
	if mark.Colour[3] *= 1 - faded; faded < 1 && len(t.marks) < MostMarks {
		t.marks = append(t.marks, mark)
	}
}

func (t *Typesetter) line(l scenes.Line, widened float32, colour mgl32.Vec4) {
	if l.From == l.To {
		radius := dot + widened
		t.add(t.sight.paperAt(l.From).box(mgl32.Vec2{-radius, -radius}, mgl32.Vec2{radius, radius}, radius, colour), l.Faded)
		return
	}
	from, to, seen := t.sight.clip(l.From, l.To)
	across := to.Sub(from).Cross(from.Sub(t.sight.head))
	if !seen || !(across.Len() > 0) {
		return
	}
	// The quad is twice as wide as the ink, to leave room for a smooth edge.
	half := stroke + widened
	across = across.Mul(2 * half / across.Len())
	t.add(shaders.Mark{
		From: from, To: to, UpAtFrom: across.Mul(t.sight.emAt(from)), UpAtTo: across.Mul(t.sight.emAt(to)),
		Area: mgl32.Vec4{0, -2 * half, 0, 2 * half}, HalfSize: mgl32.Vec2{1, half}, Colour: colour,
	}, l.Faded)
}

// FlatSize is the pixels that a label's plate takes in a single picture of some height.
func (t *Typesetter) FlatSize(text string, height int) mgl32.Vec2 {
	t.Atlas.makeRoom()
	half, _ := t.measure(text)
	return half.Mul(2 * flatEm(height))
}

// measure gives half the size of a text's plate, and where its second column begins.
func (t *Typesetter) measure(text string) (half mgl32.Vec2, indent float32) {
	var rows, second, whole float32
	for row := range strings.Lines(text) {
		if first, rest, parted := strings.Cut(row, "\t"); parted {
			indent, second = max(indent, t.width(first)+columnGap), max(second, t.width(rest))
		} else {
			whole = max(whole, t.width(row))
		}
		rows++
	}
	return mgl32.Vec2{max(whole, indent+second)/2 + marginAcross, rows*lineHeight/2 + marginAbove}, indent
}

func (t *Typesetter) label(l scenes.Label) {
	if l.Text == "" || l.Faded >= 1 {
		return
	}
	half, indent := t.measure(l.Text)
	p := t.sight.paperAt(l.At)
	centre := t.sight.slideIn(p, mgl32.Vec2{-l.Pivot.X() * half.X(), -l.Pivot.Y() * half.Y()}, half.X())
	t.add(p.box(centre.Sub(half), centre.Add(half), cornerRadius, plate), l.Faded)

	pen := centre.Add(mgl32.Vec2{marginAcross - half.X(), half.Y() - marginAbove - baseline})
	for row := range strings.Lines(l.Text) {
		if first, rest, parted := strings.Cut(row, "\t"); parted {
			t.write(p, first, pen, highlight, l.Faded)
			t.write(p, rest, pen.Add(mgl32.Vec2{indent, 0}), cmp.Or(l.Colour, white), l.Faded)
		} else {
			t.write(p, row, pen, cmp.Or(l.Colour, white), l.Faded)
		}
		pen[1] -= lineHeight
	}
}

func (t *Typesetter) width(text string) (ems float32) {
	picture, text := t.shape(text)
	if picture != nil {
		return float32(picture.Rect.Dx()) / em
	}
	for _, character := range text {
		if unicode.IsGraphic(character) {
			g, _ := t.Atlas.glyph(character)
			ems += g.advance
		}
	}
	return ems
}

func (t *Typesetter) write(p paper, text string, pen mgl32.Vec2, colour mgl32.Vec3, faded float32) {
	picture, text := t.shape(text)
	if picture != nil {
		t.writeShaped(p, picture, pen, colour, faded)
		return
	}
	for _, character := range text {
		if !unicode.IsGraphic(character) {
			continue
		}
		g, found := t.Atlas.glyph(character)
		if found && !unicode.IsSpace(character) {
			t.add(p.cell(g, pen, 0, colour), faded)
		}
		pen[0] += g.advance
	}
}

// cell puts a glyph's cell at a pen, less so many texels on either side.
func (p paper) cell(g glyph, pen mgl32.Vec2, trimmed float32, colour mgl32.Vec3) shaders.Mark {
	low, high := mgl32.Vec2{trimmed - penAcross, penBeneath - cellSide}, mgl32.Vec2{cellSide - trimmed - penAcross, penBeneath}
	mark := p.quad(pen.Add(low.Mul(1.0/em)), pen.Add(high.Mul(1.0/em)), colour.Vec4(1))
	x, y := float32(g.cell.X*cellSide), float32(g.cell.Y*cellSide)
	mark.Area = mgl32.Vec4{x + trimmed, y + cellSide, x + cellSide - trimmed, y}.Mul(1.0 / AtlasSide)
	return mark
}
