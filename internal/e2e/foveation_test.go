package e2e

import (
	"image"
	"image/color"
	"math"
	"testing"
)

func TestTheFullRateCentreFollowsTheRingsAndTheGaze(t *testing.T) {
	m := bare(t)
	m.spotScene(0.15)
	// It returns the box around the left eye's green pixels.
	centre := func(arguments ...string) (box image.Rectangle) {
		m.glance(append(arguments, "--scene", "spot.gltf", "--eye-size", "160x160", "--exposure", "30", "--show", "rate", "--validate", "--screenshot", "rate.png")...).succeeded().valid()
		picture := m.picture("rate.png")
		for n := range 160 * 160 {
			if r, g, _, _ := picture.At(n%160, n/160).RGBA(); g > 2*r+0x400 {
				box = box.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(n%160, n/160)))
			}
		}
		return box
	}
	high, narrow, aimed := centre("--foveation", "high"), centre("--rings", "10,40"), centre("--rings", "10,40", "--gaze", "20,0")
	tan := func(degrees float64) float64 { return math.Tan(degrees * degree) }
	pixelsPerTangent := float64(high.Dx()) / 2 / tan(20)
	if want := 2 * tan(10) * pixelsPerTangent; high.Empty() || math.Abs(float64(narrow.Dx())-want) > 2 {
		t.Errorf("10 degrees give %v and 20 give %v, want a width of %.1f", narrow, high, want)
	}
	if moved, want := aimed.Min.Sub(narrow.Min), tan(20)*pixelsPerTangent; math.Abs(float64(moved.X)-want) > 2 || moved.Y*moved.Y > 1 {
		t.Errorf("the gaze moved it by %v, want %.1f to the right", moved, want)
	}
	m.glance("--rings", "40,10").refused(2, "--rings")
	m.glance("--gaze", "left").refused(2, "--gaze")
}

func TestBenchSavesEachLevelsPictureAndDifference(t *testing.T) {
	m := bare(t)
	m.run(append([]string{
		"bench", "--case", "foveation-rings", "--rings", "15,30", "--gaze", "10,5", "--pictures", "new/folder", "--scene", "city:0.002", "--eye-size", "96x96", "--frames", "1",
	}, untraced...)...).succeeded()
	full, foveated, difference := m.picture("new/folder/foveation-off.png"), m.picture("new/folder/foveation-rings.png"), m.picture("new/folder/foveation-rings-difference.png")
	differing := 0
	for n := range 192 * 96 {
		green := func(picture image.Image) int {
			return int(color.RGBAModel.Convert(picture.At(n%192, n/192)).(color.RGBA).G)
		}
		apart := max(green(full)-green(foveated), green(foveated)-green(full))
		if differing += min(apart, 1); green(difference) != min(8*apart, 255) {
			t.Fatalf("pixel %d differs by %d, and shows %d", n, apart, green(difference))
		}
	}
	if differing == 0 {
		t.Error("the rings changed nothing")
	}
	m.run("bench", "--case", "foveation-rings", "--insets=false").refused(2, "needs --rings")
}
