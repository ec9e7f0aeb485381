package renderer

import (
	"image"
	"image/color"
	"testing"

	"vrrender/assets/headsettest"
	"vrrender/scenes"
)

// A veil that has been moving must look nearly as it does after standing still. By the wall's motion alone, each case is 17 to 30 codes off.
func TestAFaintBlendLeavesNoGhost(t *testing.T) {
	const frames = 16
	size, headset := image.Pt(64, 64), headsettest.Load(t, "quest3")
	views := viewsOf(headset, origin)
	chequered := func(side int, a, b color.NRGBA) *scenes.Material {
		material := matte(1, 1, 1)
		material.BaseColourTexture = painted(64, func(x, y int) color.NRGBA { return []color.NRGBA{a, b}[(x/side+y/(side+2))%2] })
		return material
	}
	dark := color.NRGBA{R: 60, G: 60, B: 60, A: 255}
	patterned, plain := seeThrough(chequered(7, black, white), 0.4), seeThrough(matte(1, 0.1, 0.1), 0.4)
	for name, c := range map[string]struct {
		veil, wall *scenes.Material
		most       float64
	}{
		"a pattern over a plain wall": {patterned, matte(0.1, 0.1, 0.1), 9},
		"plain over a pattern":        {plain, chequered(2, dark, green), 15},
		"a pattern over another":      {patterned, chequered(2, dark, green), 19},
	} {
		card := panel(ahead(0, 0, 1), 0.5, c.veil)
		shift := ways["node"](&card)
		s := newStage(t, under(evenSky(1), nil, card, panel(ahead(0, 0, 3), 3, c.wall)), smoothed(), size)
		want := s.after(convergence, views)
		for _, motion := range []struct{ ofVeil, ofHead float32 }{{0.025, 0}, {0.11, 0}, {0, 0.04}} {
			var got []*image.NRGBA
			for n := frames - 1; n >= 0; n-- {
				shift(-motion.ofVeil * float32(n))
				got = s.picture(viewsOf(headset, ahead(motion.ofHead*float32(n), 0, 0)))
			}
			around := func(eye, x, y int) bool {
				_, on := eyePixel{eye, x, y}.meets(views, size, ahead(0, 0, 1), 0.8)
				return on
			}
			if off := rmsError(got, want, around); !(off < c.most) {
				t.Errorf("%s, moving by %+v: it is %.1f codes off; see %s", name, motion, off, keep(t, append(got, want...)))
			}
		}
	}
}
