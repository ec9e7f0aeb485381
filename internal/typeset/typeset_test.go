package typeset

import (
	"bytes"
	"image"
	"log"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"vrrender/internal/testenv"
)

// TestMain keeps the index of the system's fonts out of the user's cache. The tests need one with Arabic and Hebrew, such as DejaVu Sans.
func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "vrrender-fonts")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(cache)
	os.Setenv("XDG_CACHE_HOME", cache)
	testenv.RunSeeded(m)
}

func line(text string) *image.Alpha { return Draw(Block{text, 40, 1000, 1}) }

// inkAbove is the mean X of what lies above the baseline, as a share of the width.
func inkAbove(coverage *image.Alpha, y int) float64 {
	var sum, ink float64
	for row := coverage.Rect.Min.Y; row < y; row++ {
		for x := range coverage.Rect.Dx() {
			sum, ink = sum+float64(x)*float64(coverage.AlphaAt(x, row).A), ink+float64(coverage.AlphaAt(x, row).A)
		}
	}
	return sum / ink / float64(coverage.Rect.Dx())
}

func TestHebrewRunsFromRightToLeft(t *testing.T) {
	const tall, short = "ל", "םםם" // only the lamed rises above the others
	if first, last := inkAbove(line(tall+short), 11), inkAbove(line(short+tall), 11); !(first > 0.7 && last < 0.3) {
		t.Errorf("a first letter is at %.2f of the width and a last at %.2f, want the right and the left", first, last)
	}
}

func TestANumberFollowsARightToLeftName(t *testing.T) {
	if at := inkAbove(line("םםםם 2"), 11); !(at < 0.3) {
		t.Errorf("it is at %.2f of the width, want the left", at)
	}
}

func TestArabicLettersJoin(t *testing.T) {
	if word, forms := line("ببب"), line("\uFE91\uFE92\uFE90"); !bytes.Equal(word.Pix, forms.Pix) || word.Rect.Dx() > 2*line("ب").Rect.Dx() {
		t.Errorf("three letters span %v, want their initial, medial and final forms, in %v", word.Rect, forms.Rect)
	}
}

func TestACharacterInNoFontShowsItsNumber(t *testing.T) {
	if got, want := line("a\U0010FFFD"), line("a<U+10FFFD>"); !bytes.Equal(got.Pix, want.Pix) {
		t.Errorf("it spans %v, and its number %v", got.Rect, want.Rect)
	}
}

func TestOnlyWhatTheBuiltInFontHasIsPlain(t *testing.T) {
	for text, want := range map[string]bool{"": true, "Crème 2×…": true, "Кухня": true, "赤": false, "aب": false} {
		if Plain(text) != want {
			t.Errorf("Plain(%q) is %v", text, !want)
		}
	}
}

func TestLongTextWrapsAsFarAsItMay(t *testing.T) {
	if got := Draw(Block{strings.Repeat("שלום ", 100), 20, 200, 3}).Rect; got.Dx() < 150 || got.Max.Y+got.Min.Y != 60 {
		t.Errorf("it spans %v, want three full lines", got)
	}
}

func TestAnyTextKeepsToItsRoom(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := Block{rapid.String().Draw(t, "text"), rapid.IntRange(1, 40).Draw(t, "height"), rapid.IntRange(1, 300).Draw(t, "width"), rapid.IntRange(1, 3).Draw(t, "lines")}
		if got := Draw(b).Rect; got.Dx() > b.Width || got.Max.Y+got.Min.Y > b.Lines*b.LineHeight {
			t.Fatalf("it spans %v", got)
		}
	})
}
