package ui

import (
	"image"
	"image/draw"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"vrrender/internal/typeset"
)

// shapedText is what Dear ImGui cannot set itself. The painter keeps its coverage below the glyphs, where V runs from 1 to 2.
type shapedText struct {
	cache typeset.Cache
	// These are the blocks of this frame, and those that coverage has.
	placed, held []placedText
	// pen is where the next block goes, and shelfEnd the foot of the tallest beside it.
	pen      image.Point
	shelfEnd int
	coverage *image.Alpha
}

type placedText struct {
	text *image.Alpha
	at   image.Rectangle
}

// find is nil for text that is left to Dear ImGui, for good or until it has been drawn.
func (s *shapedText) find(text string, size, width float32, lines int) *image.Alpha {
	if typeset.Plain(text) {
		return nil
	}
	return s.cache.Get(typeset.Block{Text: text, LineHeight: max(int(size), 1), Width: min(max(int(width), 1), atlasSide), Lines: lines})
}

// show draws a block with its first line's top left at a corner.
func (s *shapedText) show(text *image.Alpha, corner imgui.Vec2, c colour) {
	size := text.Rect.Size()
	if s.pen.X+size.X > atlasSide {
		s.pen = image.Pt(0, s.shelfEnd)
	}
	at := image.Rectangle{s.pen, s.pen.Add(size)}
	if at.Max.Y > atlasSide {
		return
	}
	s.placed, s.pen.X, s.shelfEnd = append(s.placed, placedText{text, at}), at.Max.X, max(s.shelfEnd, at.Max.Y)
	uv := func(p image.Point) imgui.Vec2 { return vec(p.Add(image.Pt(0, atlasSide))).Div(atlasSide) }
	onScreen := text.Rect.Add(image.Pt(int(corner.X), int(corner.Y)))
	list := imgui.WindowDrawList()
	list.PrimReserve(6, 4)
	list.PrimRectUV(vec(onScreen.Min), vec(onScreen.Max), uv(at.Min), uv(at.Max), c.packed())
}

// endFrame reports whether the coverage has changed.
func (s *shapedText) endFrame() (changed bool) {
	if s.coverage == nil {
		s.coverage = image.NewAlpha(image.Rect(0, 0, atlasSide, atlasSide))
	}
	if changed = !slices.Equal(s.placed, s.held); changed {
		for _, p := range s.placed {
			draw.Draw(s.coverage, p.at, p.text, p.text.Rect.Min, draw.Src)
		}
	}
	s.held, s.placed, s.pen, s.shelfEnd = s.placed, s.held[:0], image.Point{}, 0
	return changed
}
