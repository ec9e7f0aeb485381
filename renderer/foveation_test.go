package renderer

import (
	"image"
	"image/color"
	"math"
	"slices"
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

// foveatedSize is large enough for rate texels to follow the rings.
func foveatedSize() image.Point {
	if device.HasShadingRate() {
		return image.Pt(2063, 2241)
	}
	return image.Pt(321, 349)
}

func TestRatesAloneLeaveTheCentreAlone(t *testing.T) {
	scene, size := atrium.New(), foveatedSize()
	head := visibility.LookAt(scene.Start.Position, scene.Start.LookAt)
	views := viewsOf(headsettest.Load(t, "quest3"), head)
	settings := direct()
	on := newStage(t, scene, settings, size)
	settings.Foveation = foveation.Off
	off := newStage(t, scene, settings, size)
	requireSame(t, on.picture(views), off.picture(views), func(eye, x, y int) bool {
		return degreesFromAhead(head, views[eye], size, x, y) <= 30 || !device.HasShadingRate()
	})
	kind, share := on.statistics().Foveation, float64(on.pass("lighting").Fragments)/float64(off.pass("lighting").Fragments)
	if device.HasShadingRate() && (kind != "hardware" || share >= 0.5) || !device.HasShadingRate() && kind != "off" {
		t.Errorf("foveation is %q, and lighting shades %.2f of the fragments", kind, share)
	}
}

func with(settings Settings, show passes.Show) Settings {
	settings.Show = show
	return settings
}

// tintOf returns the colour of which a pixel has 0.3, in square roots of light. It is black unless the rest is the untinted pixel.
func tintOf(got, untinted color.NRGBA) color.NRGBA {
	root := func(level uint8) float64 {
		if encoded := float64(level) / 255; encoded > 0.04045 {
			return math.Pow((encoded+0.055)/1.055, 1.2)
		}
		return math.Sqrt(float64(level) / 255 / 12.92)
	}
	tint := func(got, untinted uint8) float64 { return (root(got) - 0.7*root(untinted)) / 0.3 }
	if math.Abs(tint(got.B, untinted.B)) > 0.1 {
		return black
	}
	whole := func(share float64) uint8 { return uint8(255 * math.Round(min(max(share, 0), 1))) }
	return color.NRGBA{R: whole(tint(got.R, untinted.R)), G: whole(tint(got.G, untinted.G)), A: 255}
}

func TestRatesAreCentredOnTheHeadsForwardDirection(t *testing.T) {
	size, views := foveatedSize(), viewsOf(headsettest.Load(t, "canted"), origin)
	views[0].Mask, views[1].Mask = nil, nil // its edge is always at full rate
	settings := with(direct(), passes.Rate)
	settings.Exposure.EV = 14 // the sky is then neither black nor white
	defer func(layered bool) { device.LayeredRates = layered }(device.LayeredRates)
	for _, settings.Insets = range slices.Compact([]bool{true, !device.HasShadingRate()}) {
		for _, device.LayeredRates = range slices.Compact([]bool{device.LayeredRates, false}) {
			untinted := newStage(t, sceneOf(), with(settings, passes.Final), size).picture(views)
			for eye, picture := range newStage(t, sceneOf(), settings, size).picture(views) {
				for n := 0; n < size.X*size.Y; n += 7 {
					got := tintOf(picture.NRGBAAt(n%size.X, n/size.X), untinted[eye].NRGBAAt(n%size.X, n/size.X))
					angle := degreesFromAhead(origin, views[eye], size, n%size.X, n/size.X)
					tooCoarse := angle <= 30 && got != green || angle <= 50 && got == red
					tooFine := (device.LayeredRates || settings.Insets) && angle > 36 && angle < 42 && got != yellow
					if tooCoarse || tooFine || got == black {
						t.Fatalf("insets %v, layered %v: eye %d shows rate %v at %.1f degrees", settings.Insets, device.LayeredRates, eye, got, angle)
					}
				}
			}
		}
	}
}
