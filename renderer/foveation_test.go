package renderer

import (
	"image"
	"image/color"
	"math"
	"testing"

	"vrrender/assets/headsettest"
	"vrrender/foveation"
	"vrrender/passes"
	"vrrender/scenes/atrium"
	"vrrender/visibility"
)

// degreesFromAhead is the angle between a pixel and the head's forward direction.
func degreesFromAhead(head visibility.Pose, view visibility.View, size image.Point, x, y int) float64 {
	cosine := rayThrough(view, size, x, y).Dot(head.Orientation.Rotate(visibility.Forward))
	return math.Acos(min(float64(cosine), 1)) * 180 / math.Pi
}

// foveatedSize is large enough for rate texels to follow the rings, on devices that have them.
func foveatedSize() image.Point {
	if device.HasShadingRate() {
		return image.Pt(2063, 2241)
	}
	return image.Pt(101, 111)
}

// Without the extension, this checks that every pixel is shaded as if foveation were off.
func TestFoveationLeavesTheCentreAlone(t *testing.T) {
	scene, size := atrium.New(), foveatedSize()
	head := visibility.LookAt(scene.Start.Position, scene.Start.LookAt)
	views := viewsOf(headsettest.Load(t, "quest3"), head)
	settings := Defaults()
	on := newStage(t, scene, settings, size)
	settings.Foveation = foveation.Off
	off := newStage(t, scene, settings, size)
	requireSame(t, on.picture(views), off.picture(views), func(eye, x, y int) bool {
		return !device.HasShadingRate() || degreesFromAhead(head, views[eye], size, x, y) <= 30
	})
	share, kind := float64(on.pass("lighting").Fragments)/float64(off.pass("lighting").Fragments), on.statistics().Foveation
	if device.HasShadingRate() && (share >= 0.5 || kind != "hardware") || !device.HasShadingRate() && (share != 1 || kind != "off") {
		t.Errorf("foveation is %q, and lighting shades %.2f of the fragments", kind, share)
	}
}

func TestRatesAreCentredOnTheHeadsForwardDirection(t *testing.T) {
	size, views := foveatedSize(), viewsOf(headsettest.Load(t, "canted"), origin)
	settings := Defaults()
	settings.Show = passes.Rate
	defer func(layered bool) { device.LayeredRates = layered }(device.LayeredRates)
	for _, device.LayeredRates = range []bool{device.LayeredRates, false} {
		for eye, picture := range newStage(t, sceneOf(), settings, size).picture(views) {
			for y := 0; y < size.Y; y += 3 {
				for x := 0; x < size.X; x += 3 {
					got, angle := picture.NRGBAAt(x, y), degreesFromAhead(origin, views[eye], size, x, y)
					tooCoarse := angle <= 30 && got != green || angle <= 50 && got == red
					tooFine := device.LayeredRates && angle > 32 && angle < 42 && got != color.NRGBA{R: 255, G: 255, A: 255}
					if tooCoarse || tooFine {
						t.Fatalf("layered %v: eye %d shows rate %v at %.1f degrees", device.LayeredRates, eye, got, angle)
					}
				}
			}
		}
	}
}
