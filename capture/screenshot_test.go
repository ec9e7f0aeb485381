package capture

import (
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

func noise(bounds image.Rectangle, seed byte) *image.NRGBA {
	eye := image.NewNRGBA(bounds)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(eye.Pix)
	return eye
}

func TestSaveEyesPutsThemSideBySideWithoutAlpha(t *testing.T) {
	const width, height = 5, 3
	left := noise(image.Rect(0, 0, width, height), 1)
	right := noise(image.Rect(0, 0, 9, 9), 2).SubImage(image.Rect(2, 1, 2+width, 1+height)).(*image.NRGBA)
	eyes := []*image.NRGBA{left, right}
	path := filepath.Join(t.TempDir(), "eyes.png")
	if err := SaveEyes(path, eyes); err != nil {
		t.Fatal(err)
	}

	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := picture.Bounds(), image.Rect(0, 0, 2*width, height); got != want {
		t.Fatalf("bounds are %v, want %v", got, want)
	}
	for y := range height {
		for x := range 2 * width {
			eye := eyes[x/width]
			source := eye.NRGBAAt(eye.Rect.Min.X+x%width, eye.Rect.Min.Y+y)
			if got, want := picture.At(x, y), (color.RGBA{source.R, source.G, source.B, 0xff}); got != want {
				t.Errorf("pixel %d,%d is %v, want %v", x, y, got, want)
			}
		}
	}
}

func TestSaveEyesKeepsTheOldFileOnFailure(t *testing.T) {
	path := filepath.Join(t.TempDir(), "eyes.png")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	if SaveEyes(path, nil) == nil {
		t.Error("saved a picture of no eyes")
	}
	if got, err := os.ReadFile(path); string(got) != "old" {
		t.Errorf("the file holds %q (%v)", got, err)
	}
}

func BenchmarkSaveEyes(b *testing.B) {
	quest3 := image.Rect(0, 0, 2064, 2240)
	eyes := []*image.NRGBA{noise(quest3, 1), noise(quest3, 2)}
	path := filepath.Join(b.TempDir(), "eyes.png")
	for b.Loop() {
		if err := SaveEyes(path, eyes); err != nil {
			b.Fatal(err)
		}
	}
}
