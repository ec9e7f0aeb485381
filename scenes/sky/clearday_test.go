package sky_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes/sky"
)

func dayWith(toSun mgl32.Vec3) *sky.Day {
	day := sky.NewDay()
	day.Paint(toSun, 0, 0, 5)
	day.Paint(toSun, 0, 5, day.Height)
	return day
}

func TestClearDayIsPositiveWhereverItsSunIs(t *testing.T) {
	for _, toSun := range []mgl32.Vec3{{0, 1, 0}, {0.6, 0.8, 0}, {0, 0, -1}, {0, -0.6, 0.8}, {0, -1, 0}} {
		dim := dayWith(toSun)
		for n := range dim.Width * dim.Height {
			if d := dim.At(n%dim.Width, n/dim.Width); !(min(d[0], d[1], d[2]) > 0) {
				t.Fatalf("with the sun toward %v, pixel %d is %v", toSun, n, d)
			}
		}
		if average := dim.Survey().Average; average < 0.01 || average > 0.3 {
			t.Errorf("with a sun of 1 lux toward %v, the sky averages %v cd/m²", toSun, average)
		}
	}
}

func TestClearDayIsBlueAboveAndBrighterTowardTheSun(t *testing.T) {
	p := dayWith(mgl32.Vec3{1, 1, 0}.Normalize())
	sunward, away := p.At(3*p.Width/4, p.Height/4), p.At(p.Width/4, p.Height/4)
	if sky.Luminance(sunward) < 1.2*sky.Luminance(away) || away.Z() <= away.X() {
		t.Errorf("the sky is %v toward the sun, and %v away from it", sunward, away)
	}
}
