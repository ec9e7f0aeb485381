package foveation

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"vrrender/assets"
	"vrrender/assets/headsettest"
	"vrrender/internal/testenv"
	"vrrender/visibility"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

var (
	head = visibility.Pose{Orientation: mgl32.QuatIdent()}
	// square sees from -1 to 1 on the z = -1 plane.
	square      = visibility.FOV{Left: -math.Pi / 4, Right: math.Pi / 4, Up: math.Pi / 4, Down: -math.Pi / 4}
	ringDegrees = map[Level][2]float64{Low: {40, 60}, Medium: {30, 50}, High: {20, 35}}
)

func filled(grid Grid, level Level, views ...visibility.View) []Rate {
	m := Map{Rings: level.Rings()}
	m.Update(grid, views...)
	return m.Rates
}

// degreesFromGaze measures a point of the picture, given in pixels.
func degreesFromGaze(view visibility.View, grid Grid) func(x, y int) float64 {
	left, right, up, down := view.FOV.Tangents()
	gaze := mgl64.Vec3{float64(view.Gaze.X()), float64(view.Gaze.Y()), float64(view.Gaze.Z())}.Normalize()
	return func(x, y int) float64 {
		ray := mgl64.Vec3{
			float64(left) + float64(right-left)*float64(x)/float64(grid.Width),
			float64(up) + float64(down-up)*float64(y)/float64(grid.Height),
			-1,
		}
		return mgl64.RadToDeg(math.Acos(min(ray.Normalize().Dot(gaze), 1)))
	}
}

func rateAt(level Level, degrees float64) Rate {
	switch rings := ringDegrees[level]; {
	case degrees <= rings[0]:
		return Rate1x1
	case degrees <= rings[1]:
		return Rate2x2
	}
	return Rate4x4
}

// eachTexel visits each texel's rate and its pixels, the ends being exclusive.
func eachTexel(rates []Rate, grid Grid, visit func(texel, x0, x1, y0, y1 int)) {
	columns, _ := grid.Size()
	for texel := range rates {
		x, y := texel%columns*grid.TexelWidth, texel/columns*grid.TexelHeight
		visit(texel, x, min(x+grid.TexelWidth, grid.Width), y, min(y+grid.TexelHeight, grid.Height))
	}
}

// checkRings compares each texel with the angles of its pixels' corners. A point
// between those can be nearer the gaze, by no more than slack degrees.
func checkRings(t rapid.TB, grid Grid, level Level, view visibility.View, slack float64) {
	view.Mask = nil
	rates, degrees := filled(grid, level, view), degreesFromGaze(view, grid)
	eachTexel(rates, grid, func(texel, x0, x1, y0, y1 int) {
		nearest := 180.0
		for y := y0; y <= y1; y++ {
			for x := x0; x <= x1; x++ {
				nearest = min(nearest, degrees(x, y))
			}
		}
		if got := rates[texel]; got > rateAt(level, nearest+1e-4) || got < rateAt(level, nearest-slack) {
			t.Fatalf("%v: the texel at %d,%d is %.3f° from the gaze and has rate %d", level, x0, y0, nearest, got)
		}
	})
}

// checkBorder requires full rate where a texel is partly hidden, and the rate of
// the rings elsewhere, apart from the strays it counts.
func checkBorder(t rapid.TB, grid Grid, view visibility.View) (border, strays int) {
	rates, hidden := filled(grid, High, view), view.Mask.Coverage(view.FOV, grid.Width, grid.Height)
	view.Mask = nil
	rings := filled(grid, High, view)
	eachTexel(rates, grid, func(texel, x0, x1, y0, y1 int) {
		partly := false
		for y := y0; y < y1; y++ {
			partly = partly || slices.Contains(hidden[y*grid.Width:][x0:x1], !hidden[y0*grid.Width+x0])
		}
		switch got := rates[texel]; {
		case got == Rate1x1 && partly:
			border++
		case got == Rate1x1 && got != rings[texel]:
			strays++
		case partly || got != rings[texel]:
			t.Fatalf("the texel at %d,%d has rate %d (partly hidden: %v, rings: %d)", x0, y0, got, partly, rings[texel])
		}
	})
	return border, strays
}

func TestEachHeadset(t *testing.T) {
	headsettest.Each(t, func(t *testing.T, headset *assets.Headset) {
		views := []visibility.View{headset.Eyes[0].View(head), headset.Eyes[1].View(head)}
		for _, view := range views {
			for level := range ringDegrees {
				checkRings(t, Grid{headset.Width / 8, headset.Height / 8, 8, 8}, level, view, 0.01)
			}
			border, strays := checkBorder(t, Grid{headset.Width, headset.Height, 16, 16}, view)
			if border == 0 || strays > border/10 {
				t.Errorf("%d texels are partly hidden, and the mask made %d others fine", border, strays)
			}
		}

		grid := Grid{headset.Width, headset.Height, 8, 8}
		left, right := filled(grid, Medium, views[0]), filled(grid, Medium, views[1])
		for texel, got := range filled(grid, Medium, views...) {
			if want := min(left[texel], right[texel]); got != want {
				t.Fatalf("texel %d for both eyes has rate %d, want %d", texel, got, want)
			}
		}
	})
}

func hundredths(t *rapid.T, label string, low, high int) float32 {
	return float32(rapid.IntRange(low, high).Draw(t, label)) / 100
}

func anyGrid(t *rapid.T) Grid {
	pixels, texel := rapid.IntRange(100, 150), rapid.SampledFrom([]int{4, 8, 16, 32})
	return Grid{pixels.Draw(t, "width"), pixels.Draw(t, "height"), texel.Draw(t, "texel width"), texel.Draw(t, "texel height")}
}

func TestRingsForAnyGaze(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view := visibility.View{
			FOV: visibility.FOV{
				Left: -hundredths(t, "left", 40, 115), Right: hundredths(t, "right", 40, 115),
				Up: hundredths(t, "up", 40, 115), Down: -hundredths(t, "down", 40, 115),
			},
			Gaze: mgl32.Vec3{hundredths(t, "x", -300, 300), hundredths(t, "y", -300, 300), -1},
		}
		checkRings(t, anyGrid(t), rapid.SampledFrom([]Level{Low, Medium, High}).Draw(t, "level"), view, 0.1)
	})
}

func TestBorderOfAnyMask(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		mask := new(visibility.Mask)
		for range 6 {
			mask.Vertices = append(mask.Vertices, mgl32.Vec2{hundredths(t, "x", -20, 20), hundredths(t, "y", -20, 20)}.Mul(7))
		}
		for range rapid.IntRange(1, 5).Draw(t, "triangles") {
			mask.Indices = append(mask.Indices, rapid.SliceOfN(rapid.Uint32Range(0, 5), 3, 3).Draw(t, "indices")...)
		}
		checkBorder(t, anyGrid(t), visibility.View{FOV: square, Mask: mask, Gaze: visibility.Right})
	})
}

func TestBorderAllowsForRasterDoubt(t *testing.T) {
	// The mask's edge moves past the last centre of one texel and the first of the next.
	grid := Grid{32, 16, 16, 16}
	for edge, want := range map[float32][]Rate{
		15.55: {Rate1x1, Rate4x4},
		15.57: {Rate4x4, Rate4x4},
		16.43: {Rate4x4, Rate4x4},
		16.45: {Rate4x4, Rate1x1},
	} {
		x := edge/16 - 1
		mask := &visibility.Mask{
			Vertices: []mgl32.Vec2{{-1, -1}, {x, -1}, {x, 1}, {-1, 1}},
			Indices:  []uint32{0, 1, 2, 0, 3, 2},
		}
		view := visibility.View{FOV: square, Mask: mask, Gaze: visibility.Up}
		if got := filled(grid, High, view); !slices.Equal(got, want) {
			t.Errorf("edge at %v pixels: rates = %v, want %v", edge, got, want)
		}
	}
}

func TestOffIsFullRateWithOverhang(t *testing.T) {
	got := filled(Grid{33, 16, 16, 8}, Off, visibility.View{FOV: square, Gaze: visibility.Forward})
	if want := make([]Rate, 3*2); !slices.Equal(got, want) {
		t.Errorf("rates = %v, want %v", got, want)
	}
}

func TestNamesAndEncoding(t *testing.T) {
	got := fmt.Sprint(Off, Low, Medium, High, Level(9), Rate1x1, Rate2x2, Rate4x4)
	if want := "off low medium high Level(9) 0 5 10"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAMapFollowsWhatMattersInAView(t *testing.T) {
	turned := func(degrees float32) mgl32.Vec3 {
		return mgl32.QuatRotate(mgl32.DegToRad(degrees), visibility.Up).Rotate(visibility.Forward)
	}
	before := visibility.View{FOV: square, Mask: new(visibility.Mask), Gaze: visibility.Forward}
	for name, test := range map[string]struct {
		change func(*visibility.View)
		want   bool
	}{
		"the head moved":    {func(v *visibility.View) { v.Pose = visibility.Facing(visibility.Up, 1, 1) }, false},
		"noise in the gaze": {func(v *visibility.View) { v.Gaze = turned(0.04) }, false},
		"a new gaze":        {func(v *visibility.View) { v.Gaze = turned(0.06) }, true},
		"a new mask":        {func(v *visibility.View) { v.Mask = new(visibility.Mask) }, true},
		"a new angle":       {func(v *visibility.View) { v.FOV.Up += 0.001 }, true},
		"a look aside":      {func(v *visibility.View) { v.Gaze = turned(40) }, true},
	} {
		now := before
		test.change(&now)
		grid, m := Grid{256, 256, 8, 8}, Map{Rings: Medium.Rings()}
		m.Update(grid, before)
		if got := m.Update(grid, now); got != test.want {
			t.Errorf("%s: changed is %v, want %v", name, got, test.want)
		} else if got && !slices.Equal(m.Rates, filled(grid, Medium, now)) {
			t.Errorf("%s: the rates are not those of a fresh map", name)
		}
	}
}

func BenchmarkUpdate(b *testing.B) {
	headset := headsettest.Load(b, "quest3")
	for _, texel := range []int{8, 16} {
		grid, view := Grid{headset.Width, headset.Height, texel, texel}, headset.Eyes[0].View(head)
		b.Run(fmt.Sprint("lens/", texel), func(b *testing.B) {
			for b.Loop() {
				filled(grid, Medium, view)
			}
		})
		b.Run(fmt.Sprint("gaze/", texel), func(b *testing.B) {
			m := Map{Rings: Medium.Rings()}
			for b.Loop() {
				view.Gaze[0] = 0.1 - view.Gaze[0]
				m.Update(grid, view)
			}
		})
	}
}
