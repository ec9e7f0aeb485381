package foveation

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/shaders"
	"vrrender/visibility"
)

func cantedEye(random *rand.Rand) visibility.View {
	angle := func() float32 { return 0.8 + 0.3*random.Float32() }
	eye := visibility.Eye{
		Pose: visibility.Facing(mgl32.Vec3{}, 0.4*random.Float32()-0.2, 0.2*random.Float32()-0.1),
		FOV:  visibility.FOV{Left: -angle(), Right: angle(), Up: angle(), Down: -angle()},
	}
	return eye.View(visibility.Facing(mgl32.Vec3{}, 0, 0))
}

func TestAnInsetHoldsTheCentreAndLiesInItsRegion(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 1))
	for range 300 {
		view, level, size := cantedEye(random), Medium+Level(random.IntN(2)), image.Pt(1+random.IntN(3000), 1+random.IntN(3000))
		inset := level.Rings().Inset([]visibility.View{view})
		l := inset.LayOut(size)
		smaller := inset.LayOut(image.Pt(1+random.IntN(size.X), 1+random.IntN(size.Y)))
		if !l.HasInset() || l.Inset.Min.X < l.Wide.Max.X+shaders.Gutter || smaller.Layer.X > l.Layer.X || smaller.Layer.Y > l.Layer.Y {
			t.Fatalf("%+v, and for a smaller picture %+v", l, smaller)
		}
		left, right, up, down := view.FOV.Tangents()
		for _, tracked := range []bool{false, true} {
			if tracked {
				view.Gaze = mgl32.Vec3{4*random.Float32() - 2, 4*random.Float32() - 2, random.Float32() - 0.9}.Normalize()
			}
			centre, corner := l.Aim(view)
			for range 200 {
				p := image.Pt(random.IntN(size.X), random.IntN(size.Y))
				x, y := float32(p.X)+0.5, float32(p.Y)+0.5
				away := mgl32.Vec2{(x - centre.X()) / l.Radii.X(), (y - centre.Y()) / l.Radii.Y()}.Len()
				ray := mgl32.Vec3{left + (right-left)*x/float32(size.X), up + (down-up)*y/float32(size.Y), -1}.Normalize()
				degrees := math.Acos(float64(min(ray.Dot(view.Gaze), 1))) * 180 / math.Pi
				if away < shaders.InsetRim && !p.Sub(corner).Add(l.Inset.Min).In(l.Inset) || !tracked && degrees < level.Rings().Fine && away > 1.001 {
					t.Fatalf("%v is %.1f degrees from the gaze, and %.3f radii from %v in %+v at %v", p, degrees, away, centre, l, corner)
				}
			}
		}
	}
}

func TestANarrowViewGetsNoInset(t *testing.T) {
	view := visibility.Eye{Pose: visibility.Facing(mgl32.Vec3{}, 0, 0), FOV: visibility.FOV{Left: -0.55, Right: 0.55, Up: 0.5, Down: -0.5}}.View(visibility.Pose{})
	size := image.Pt(800, 700)
	if l := Medium.Rings().Inset([]visibility.View{view}).LayOut(size); l.HasInset() || l.Layer != size {
		t.Errorf("it has %+v", l)
	}
}

// Anti-aliasing filters by the rate image, so that must ask for no more than the device gives.
func TestALayersRatesAreAStepFinerBesideAnInsetAndNoCoarserThanTheDevices(t *testing.T) {
	view, texel := cantedEye(rand.New(rand.NewPCG(13, 2))), image.Pt(16, 16)
	for _, c := range []struct {
		inset       Inset
		maxFragment int
		want        Rate
	}{{Inset{}, 4, Rate4x4}, {Inset{}, 2, Rate2x2}, {High.Rings().Inset([]visibility.View{view}), 4, Rate2x2}} {
		layout, m := c.inset.LayOut(image.Pt(2000, 2000)), LayerMap{Map: Map{Rings: High.Rings()}}
		columns, rows := GridOf(layout.Layer, texel).Size()
		rates := slices.Repeat([]Rate{0xff}, columns*rows)
		m.Update(layout, texel, view)
		if m.Write(rates, Coarsest(c.maxFragment)); slices.Max(rates) != c.want {
			t.Errorf("%+v: the coarsest rate is %d", c, slices.Max(rates))
		}
		for n, rate := range rates {
			if rate != Rate1x1 && n%columns*texel.X >= layout.Wide.Max.X {
				t.Fatalf("%+v: the inset has rate %d", c, rate)
			}
		}
	}
}

func TestNoCoarseFragmentHangsOverAWideViewOfAnOddSize(t *testing.T) {
	size, texel := image.Pt(1001, 999), image.Pt(16, 16)
	layout, m := Apart(size, size).LayOut(size), LayerMap{Map: Map{Rings: High.Rings()}}
	columns, rows := GridOf(layout.Layer, texel).Size()
	rates := make([]Rate, columns*rows)
	m.Update(layout, texel, cantedEye(rand.New(rand.NewPCG(13, 2))))
	if m.Write(rates, Rate4x4); rates[0] != Rate2x2 {
		t.Fatalf("the corner has rate %d", rates[0])
	}
	for n, rate := range rates {
		if end := image.Pt(n%columns+1, n/columns+1).Mul(texel.X); rate != Rate1x1 && !end.In(layout.Wide) {
			t.Fatalf("the texel that ends at %v has rate %d", end, rate)
		}
	}
}
