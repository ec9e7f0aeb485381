package sky

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestStretchingKeepsASunWhereverItIs(t *testing.T) {
	const width, height = 11, 5
	for sun := range width * height {
		stretched := (&Panorama{width, height, func(x, y int) (colour mgl32.Vec3) {
			if y*width+x == sun {
				colour[0] = width * height
			}
			return colour
		}}).PowerOfTwo()
		var average float32
		for n := range 16 * 8 {
			average += stretched.At(n%16, n/16)[0] / (16 * 8)
		}
		if stretched.Width != 16 || stretched.Height != 8 || mgl32.Abs(average-1) > 1e-5 {
			t.Errorf("with the sun at %d, got %dx%d and an average of %v, want 16x8 and 1", sun, stretched.Width, stretched.Height, average)
		}
	}
}
