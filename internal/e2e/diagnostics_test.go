package e2e

import (
	"archive/zip"
	"bytes"
	"errors"
	"image"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestDiagnosticsDescribeTheHeadsetAndEachSecond(t *testing.T) {
	m := rigged(t)
	p := m.start(slices.Concat(m.spotScene(1), inHeadset, []string{"--eye-size", "64x72", "--diagnostics"})...)
	second := regexp.MustCompile(`\d+ frames in [\d.]+ s: \d+ late, \d+ skipped, \d+ repeated, \d+ empty; median/worst ms: wait .*render .*gpu`)
	p.until(func() error {
		if !second.Match(m.read(p.stderr.Name())) {
			return errors.New("it has given no line of frame times")
		}
		return nil
	})
	p.interrupt().succeeded().said("runtime: Monado", "left eye: field of view 85.0° by 89.2°", "cant 0.0°", "eye distance 63.0 mm", "64x72 a view, at 60.0 Hz")
}

func TestForceMonoShowsBothEyesTheHeadsView(t *testing.T) {
	m := rigged(t)
	p := m.start(slices.Concat(m.spotScene(0.1), inHeadset, windowView, []string{"--force-mono"})...)
	p.until(func() error {
		screen := p.screen()
		return errors.Join(monadoEye(windowStart, 0, monadoEyes[0]).sees(screen), monadoEye(windowStart, 0, monadoEyes[1]).sees(screen))
	})
	p.interrupt().succeeded()
}

func TestASavedHeadsetDrawsOffscreenWhatTheRealOneDoes(t *testing.T) {
	m := rigged(t)
	m.run("info", "--save-headset", "saved.json").succeeded()
	m.run(slices.Concat(m.spotScene(0.1), windowView, []string{"--offscreen", "--headset", "saved.json", "--screenshot", "eyes.png", "--stats", "stats.json"})...).succeeded()
	eyes := m.picture("eyes.png")
	check(t, eyesSee(windowStart, eyes, monadoEyes[0], 1))
	if s := m.statistics("stats.json"); eyes.Bounds().Size() != image.Pt(960, 540) || math.Abs(s.HiddenFraction-monadoHidden) > 1e-4 {
		t.Errorf("got %+v, want 480x540 with %v hidden", s, monadoHidden)
	}
	bare(t).run("info", "--save-headset", "saved.json").exited(1).said("cannot record the headset")
}

func TestAReportHasEverythingButTheHomePath(t *testing.T) {
	m := rigged(t)
	m = m.with("HOME=" + m.folder)
	m.spotScene(1)
	m.writeSettings("# for " + m.path("spot.gltf") + "\nunknown = 1\n")
	path := strings.TrimSpace(m.run("report", m.path("spot.gltf")).succeeded().stdout)
	archive, err := zip.OpenReader(m.path(path))
	check(t, err)
	defer archive.Close()
	for name, want := range map[string]string{
		"system.txt": "linux", "info.txt": "Monado", "headset.json": "recommendedWidth",
		"offscreen.txt": "eye distance 63.0 mm", "stats.json": "gpu_ms", "settings.toml": "~/spot.gltf",
	} {
		content, err := fs.ReadFile(archive, name)
		if err != nil || !bytes.Contains(content, []byte(want)) || bytes.Contains(content, []byte(m.folder)) {
			t.Errorf("%s is %q (%v), want %q in it and no %s", name, content, err, want, m.folder)
		}
	}
}
