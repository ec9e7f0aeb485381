package headset

import (
	"image"
	"testing"

	"vrrender/internal/vk"
)

func TestTheFormatIsSRGBOrElseFloat(t *testing.T) {
	offered := []int64{int64(vk.FormatR8G8B8A8Unorm), int64(vk.FormatR16G16B16A16Sfloat), int64(vk.FormatB8G8R8A8Srgb)}
	for count, want := range map[int]vk.Format{3: vk.FormatB8G8R8A8Srgb, 2: vk.FormatR16G16B16A16Sfloat, 1: vk.FormatUndefined} {
		if got, err := chooseFormat(offered[:count]); got != want || (err != nil) != (want == vk.FormatUndefined) {
			t.Errorf("from %v: got %v with %v, want %v", offered[:count], got, err, want)
		}
	}
}

func TestFitKeepsTheShape(t *testing.T) {
	for size, want := range map[image.Point]image.Point{
		{100, 200}: {100, 200}, {400, 100}: {100, 25}, {200, 800}: {50, 200}, {9000, 1}: {100, 1},
	} {
		if got := fit(size, image.Pt(100, 200)); got != want {
			t.Errorf("%v fits as %v, want %v", size, got, want)
		}
	}
}
