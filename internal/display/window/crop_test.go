package window

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/assets"
	"vrrender/assets/headsettest"
	"vrrender/visibility"
)

// showsMask reports whether an area has a hidden pixel, or leaves the picture.
func showsMask(hidden []bool, size image.Point, area image.Rectangle) bool {
	if !area.In(image.Rectangle{Max: size}) {
		return true
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if slices.Contains(hidden[y*size.X:][area.Min.X:area.Max.X], true) {
			return true
		}
	}
	return false
}

func TestACropHasTheWindowsShapeAndIsAsLargeAsTheMaskAllows(t *testing.T) {
	headsettest.Each(t, func(t *testing.T, headset *assets.Headset) {
		random := rand.New(rand.NewPCG(1, 1))
		between := func(least, most int) image.Point {
			return image.Pt(least+random.IntN(most-least), least+random.IntN(most-least))
		}
		for n := range 12 {
			view, window, size := headset.Eyes[n%2].View(visibility.Facing(mgl32.Vec3{}, 0, 0)), between(300, 2000), between(300, 1200)
			c := largestCrop(view, window)
			sides := c.max.Sub(c.min)
			if got, want := aspect(view.FOV)*sides.X()/sides.Y(), float64(window.X)/float64(window.Y); !(math.Abs(got/want-1) < 1e-6) {
				t.Errorf("the crop for %v has an aspect of %v, want %v", window, got, want)
			}
			hidden, area := view.Mask.Coverage(view.FOV, size.X, size.Y), c.pixels(size)
			if showsMask(hidden, size, area.Inset(-1)) {
				t.Errorf("the crop for %v, %v of %v, touches the mask", window, area, size)
			}
			larger := image.Rectangle{Max: area.Size().Add(size.Div(30))}
			for y := 0; y < size.Y; y += size.Y / 50 {
				for x := 0; x < size.X; x += size.X / 50 {
					if other := larger.Add(image.Pt(x, y)); !showsMask(hidden, size, other) {
						t.Fatalf("the crop for %v is %v of %v, but %v is clear", window, area, size, other)
					}
				}
			}
		}
	})
}

func TestACropIsAsNearToTheGazeAsThereIsRoom(t *testing.T) {
	const eighth = math.Pi / 4
	square := visibility.FOV{Left: -eighth, Right: eighth, Up: eighth, Down: -eighth}
	for up, top := range map[float32]float64{0: 0.25, 0.25: 0.125, -0.25: 0.375, 0.9: 0} {
		got := largestCrop(visibility.View{FOV: square, Gaze: mgl32.Vec3{0.3, up, -1}}, image.Pt(200, 100))
		if want := (crop{mgl64.Vec2{0, top}, mgl64.Vec2{1, top + 0.5}}); got != want {
			t.Errorf("with the gaze %v up, the crop is %v, want %v", up, got, want)
		}
	}
}

func TestAnEyeThatIsAllHiddenHasNoCrop(t *testing.T) {
	mask := &visibility.Mask{Vertices: []mgl32.Vec2{{-99, -9}, {99, -9}, {0, 99}}, Indices: []uint32{0, 1, 2}}
	view := visibility.View{FOV: visibility.FOV{Left: -1, Right: 1, Up: 1, Down: -1}, Mask: mask}
	if area := largestCrop(view, defaultSize).pixels(image.Pt(99, 99)); !area.Empty() {
		t.Errorf("the crop is %v", area)
	}
}
