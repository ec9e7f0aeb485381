package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/AllenDang/cimgui-go/imgui"
)

// longestText is more letters than any part of the panel has room for.
const longestText = 400

// legible makes one paragraph of any bytes. Control characters would end or break a line unseen.
func legible(text string) string {
	if letters := []rune(text); len(letters) > longestText {
		text = shortened(letters, longestText)
	}
	return strings.Map(func(letter rune) rune {
		switch {
		case unicode.IsControl(letter) && unicode.IsSpace(letter):
			return ' '
		case unicode.IsControl(letter):
			return utf8.RuneError
		}
		return letter
	}, text)
}

// note is small wrapped text. Like a caption's and an entry's, it is never read as a format or an ID, so it may be the user's.
func (t *theme) note(text string, c colour) { t.smallText(text, c, mostNoteLines) }

// caption is a note of one line.
func (t *theme) caption(text string, c colour) { t.smallText(text, c, 1) }

const mostNoteLines = 4

func (t *theme) smallText(text string, c colour, lines int) {
	size, width := t.pixels(smallTextSize), imgui.ContentRegionAvail().X
	text = legible(text)
	if shaped := t.shaped.find(text, size, width, lines); shaped != nil {
		imgui.Dummy(imgui.NewVec2(width, float32(shaped.Rect.Max.Y+shaped.Rect.Min.Y)))
		t.shaped.show(shaped, imgui.ItemRectMin(), c)
		return
	}
	imgui.PushFont(t.font, size)
	imgui.PushStyleColorU32(imgui.ColText, c.packed())
	imgui.PushTextWrapPos()
	if lines == 1 {
		text = elided(text, width-1)
	}
	imgui.TextUnformatted(text)
	imgui.PopTextWrapPos()
	imgui.PopStyleColor()
	imgui.PopFont()
}

// entry is a button with its text at the left. Its ID is the caller's to push.
func (t *theme) entry(text string, width float32, l look) bool {
	pressed := button("##entry", width, l)
	margin := imgui.NewVec2(t.pixels(2*gap), t.pixels((rowHeight-textSize)/2))
	text, corner, room := legible(text), imgui.ItemRectMin().Add(margin), width-2*margin.X
	if shaped := t.shaped.find(text, t.pixels(textSize), room, 1); shaped != nil {
		t.shaped.show(shaped, corner, ink)
	} else {
		imgui.WindowDrawList().AddTextVec2(corner, ink.packed(), elided(text, room))
	}
	return pressed
}

// elided cuts out the middle of what is too wide, since names often differ only at their ends.
func elided(text string, width float32) string {
	letters := []rune(text)
	for kept := len(letters); kept > 0; {
		wanted := imgui.CalcTextSize(text).X
		if wanted <= width {
			break
		}
		kept = min(kept-1, int(float32(kept)*max(width, 0)/wanted))
		text = shortened(letters, kept)
	}
	return text
}

func shortened(letters []rune, kept int) string {
	return string(letters[:kept-kept/2]) + "…" + string(letters[len(letters)-kept/2:])
}

// capitalised begins a phrase, which the command line's help has in lower case, as a sentence.
func capitalised(phrase string) string {
	first, size := utf8.DecodeRuneInString(phrase)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + phrase[size:]
}
