package sky_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes/sky"
)

func TestBearingsFollowTheCompass(t *testing.T) {
	for bearing, want := range map[sky.Bearing]mgl32.Vec3{
		{0, 0}: {0, 0, -1}, {90, 0}: {1, 0, 0}, {180, 30}: {0, 0.5, 0.8660254}, {270, -30}: {-0.8660254, -0.5, 0},
	} {
		got, back := bearing.Toward(), sky.BearingOf(want)
		if got.Sub(want).Len() > 1e-6 || math.Hypot(back.Azimuth-bearing.Azimuth, back.Elevation-bearing.Elevation) > 1e-4 {
			t.Errorf("%v is toward %v and comes back as %v, want %v", bearing, got, back, want)
		}
	}
}

func TestDaylightFadesSteadilyIntoNight(t *testing.T) {
	before := sky.FullDay
	for elevation := 90.0; elevation >= -90; elevation -= 0.25 {
		now := sky.DaylightAt(sky.Bearing{Elevation: elevation}.Toward())
		if elevation > 10 && now != sky.FullDay || elevation <= 0 && now.Sun != (mgl32.Vec3{}) || elevation < -12 && now.Night != 1 ||
			now.Sky > before.Sky || now.Sky < 0.8*before.Sky || now.Sun.Z() > now.Sun.X() {
			t.Fatalf("at %v° it is %+v, after %+v", elevation, now, before)
		}
		before = now
	}
}
