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
	letters := 0
	return strings.Map(func(letter rune) rune {
		switch letters++; {
		case letters > longestText:
			return -1
		case unicode.IsControl(letter) && unicode.IsSpace(letter):
			return ' '
		case unicode.IsControl(letter):
			return utf8.RuneError
		}
		return letter
	}, text)
}

// note is small wrapped text. It is never read as a format or an ID, so it may be the user's.
func (t *theme) note(text string, c colour) {
	imgui.PushFont(t.font, t.pixels(smallTextSize))
	imgui.PushStyleColorU32(imgui.ColText, c.packed())
	imgui.PushTextWrapPos()
	imgui.TextUnformatted(legible(text))
	imgui.PopTextWrapPos()
	imgui.PopStyleColor()
	imgui.PopFont()
}

// capitalised begins a phrase, which the command line's help has in lower case, as a sentence.
func capitalised(phrase string) string {
	first, size := utf8.DecodeRuneInString(phrase)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + phrase[size:]
}
