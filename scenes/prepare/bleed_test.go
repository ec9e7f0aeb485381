package prepare

import (
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"vrrender/scenes"
)

func TestBleedingKeepsWhatIsSeenAndFillsTheRestFromIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size, clearBelow := image.Pt(rapid.IntRange(1, 13).Draw(t, "width"), rapid.IntRange(1, 13).Draw(t, "height")), rapid.ByteMin(1).Draw(t, "clear below")
		before := rapid.SliceOfN(rapid.Byte(), 4*size.X*size.Y, 4*size.X*size.Y).Draw(t, "texels")
		before[len(before)-1] = 255
		after := slices.Clone(before)
		bleed(after, size, clearBelow)
		low, high := [3]byte{255, 255, 255}, [3]byte{}
		for n, value := range before {
			if c := n % 4; c < 3 && before[n|3] >= clearBelow {
				low[c], high[c] = min(low[c], value), max(high[c], value)
			}
		}
		for n, value := range after {
			if c := n % 4; c == 3 || before[n|3] >= clearBelow {
				if value != before[n] {
					t.Fatalf("byte %d went from %d to %d", n, before[n], value)
				}
			} else if value < low[c] || value > high[c] {
				t.Fatalf("byte %d is %d, and what is seen runs from %d to %d", n, value, low[c], high[c])
			}
		}
	})
}

func TestOnlyAnAlphaOfAllOrNothingIsTakenForCoverage(t *testing.T) {
	for name, c := range map[string]struct {
		alphas []byte
		want   bool
	}{
		"hard edges":       {[]byte{0, 0, 0, 255, 255}, true},
		"smoothed edges":   {[]byte{0, 0, 100, 255, 254, 160}, true},
		"a ramp":           {[]byte{0, 30, 60, 90, 120, 150, 180, 210, 240}, false},
		"faint leaves":     {[]byte{0, 0, 200, 200, 200}, false},
		"noise that fails": {[]byte{30, 120}, false},
	} {
		var texels []byte
		for _, alpha := range slices.Repeat(c.alphas, 4) {
			texels = append(texels, 0, 0, 0, alpha)
		}
		if got := alphaIsCoverage(texels, image.Pt(len(c.alphas), 4), 128); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestOnlyAnOpaqueMaterialKeepsItsFilesMipmaps(t *testing.T) {
	texture := scenes.Texture{Image: &scenes.Image{Width: 8, Height: 8, Encoded: &scenes.Encoded{Levels: 4}}}
	list := newTextureList()
	for _, m := range []scenes.Material{{}, {Alpha: scenes.Masked, AlphaCutoff: 0.5}, {Alpha: scenes.Masked, AlphaCutoff: 0.2}} {
		m.BaseColourTexture = texture
		list.addAll(&m)
	}
	if len(list.images) != 2 || list.images[0].OwnLevels() != 4 || list.images[1].OwnLevels() != 0 || !list.images[1].Compress || list.images[1].clearBelow != 52 {
		t.Errorf("the images are %+v", list.images)
	}
}
