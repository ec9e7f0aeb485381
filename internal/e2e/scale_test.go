package e2e

import (
	"bytes"
	"fmt"
	"image"
	"testing"
)

func TestAutomaticScaleFollowsTheProfilesRate(t *testing.T) {
	slowLavapipe(t)
	m := bare(t)
	m.writeProfile("visor.json", `, "hiddenMesh": {"vertices": [[-2, -2], [2, -2], [0, 0]], "indices": [0, 1, 2]}`)
	m.write("fast.json", bytes.Replace(m.read("visor.json"), []byte(`Hz": 90`), []byte(`Hz": 1000`), 1))
	m.write("slow.json", bytes.Replace(m.read("visor.json"), []byte(`Hz": 90`), []byte(`Hz": 1`), 1))
	shoot := func(arguments ...string) []byte {
		m.glance(append(append(m.spotScene(1), "--eye-size", "256x256", "--frames", "20", "--screenshot", "eyes.png"), arguments...)...).succeeded().valid()
		return m.read("eyes.png")
	}
	// Lavapipe draws this in far more than a millisecond, and far less than a second.
	for profile, scale := range map[string]float64{"fast.json": 0.5, "slow.json": 1} {
		got := shoot("--headset", profile, "--render-scale", "auto", "--validate", "--stats", "stats.json")
		if s := m.statistics("stats.json"); s.RenderScale != scale || s.EyeWidth != int(256*scale) {
			t.Errorf("%s gave %+v, want a scale of %v", profile, s, scale)
		}
		if !bytes.Equal(got, shoot("--headset", profile, "--render-scale", fmt.Sprint(scale))) {
			t.Errorf("%s gave another picture than a fixed scale of %v", profile, scale)
		}
	}
	// A change of scale allocates, but the last one comes within the warm-up.
	shoot("--headset", "fast.json", "--render-scale", "auto", "--frames", "130", "--stats", "stats.json")
	if s := m.statistics("stats.json"); s.AllocsPerFrame > 0.5 {
		t.Errorf("got %+v, want no allocations once the scale is steady", s)
	}
}

// slowLavapipe keeps it late for a display, however many cores there are.
func slowLavapipe(t *testing.T) { t.Setenv("LP_NUM_THREADS", "1") }

// untilHalfSize repeats a run, looking at the screen more times in each, until one ends at half size.
// The scale is known only from the statistics.
func untilHalfSize(t *testing.T, run func(looks int) statistics) {
	t.Helper()
	for looks := 12; looks <= 400; looks *= 3 {
		if run(looks).RenderScale == 0.5 {
			return
		}
	}
	t.Error("the scale never fell to a half")
}

func TestAutomaticScaleKeepsTheHeadsetsPictureInPlace(t *testing.T) {
	slowLavapipe(t)
	m := rigged(t)
	m.moveHead(placed(0, 1.5, 0, 0, 0))
	untilHalfSize(t, func(looks int) statistics {
		p := m.start(append(m.spotScene(0.1), "--require-xr", "--mirror", "none", "--position", "1.3,1.1,1", "--look-at", "1.3,1.1,0",
			"--eye-size", "640x720", "--render-scale", "auto", "--validate", "--stats", "stats.json")...)
		for range looks {
			p.untilHeadIs(windowStart)
		}
		p.interrupt().succeeded().valid()
		return m.statistics("stats.json")
	})
}

func TestAutomaticScaleKeepsTheWindowsPictureInPlace(t *testing.T) {
	slowLavapipe(t)
	untilHalfSize(t, func(looks int) statistics {
		w := openSpotWindow(t, "--render-scale", "auto", "--stats", "stats.json")
		w.resize(image.Pt(960, 540))
		for range looks {
			w.untilCameraIs(windowStart)
		}
		w.escape()
		return w.statistics("stats.json")
	})
}

func TestMeasuringCommandsRefuseAutomaticScale(t *testing.T) {
	for _, command := range []string{"bench", "verify"} {
		bare(t).run(command, "--render-scale", "auto").refused(2, command, "give --render-scale a number")
	}
}
