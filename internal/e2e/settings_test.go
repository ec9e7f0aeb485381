package e2e

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func (m machine) settingsPath() string {
	return filepath.Join(m.getenv("XDG_CONFIG_HOME"), "vrrender", "settings.toml")
}

func (m machine) writeSettings(text string) {
	m.t.Helper()
	check(m.t, os.MkdirAll(filepath.Dir(m.settingsPath()), 0o777))
	m.write(m.settingsPath(), []byte(text))
}

// widthDrawn is that of a picture that would be 64 pixels wide at a render scale of 1.
func (m machine) widthDrawn(arguments ...string) (int, result) {
	m.t.Helper()
	r := m.run(slices.Concat(m.spotScene(1), []string{"--eye-size", "64x48", "--frames", "1", "--stats", "stats.json"}, arguments)...).succeeded()
	return m.statistics("stats.json").EyeWidth, r
}

func TestFlagsOverrideTheSettingsFile(t *testing.T) {
	m := rigged(t)
	m.writeSettings("render-scale = 0.5\n")
	m.write("named.toml", []byte("render-scale = 0.25\n"))
	for arguments, want := range map[string]int{
		"--desktop":                       32,
		"--desktop --render-scale 1":      64,
		"--desktop --config named.toml":   16,
		"--offscreen":                     64,
		"--offscreen --config named.toml": 16,
	} {
		if got, r := m.widthDrawn(strings.Fields(arguments)...); got != want {
			t.Errorf("the picture is %d wide, want %d from %v", got, want, r)
		}
	}
}

const brokenSettings = "render-scale = 0.5\nbloom = maybe\n"

func TestABrokenSettingsFileIsReportedWithItsLine(t *testing.T) {
	m := rigged(t)
	m.writeSettings(brokenSettings)
	width, r := m.widthDrawn("--desktop")
	if r.said("using the default settings", "settings.toml, line 2"); width != 64 {
		t.Errorf("the picture is %d wide, want the default of 64", width)
	}
	small := []string{"--scene", m.spotScene(1)[1], "--eye-size", "96x96"}
	for _, command := range [][]string{{"--offscreen"}, {"bench", "--case", "start", "--frames", "2"}, {"verify"}} {
		if r := m.run(slices.Concat(command, small, []string{"--time", "1"})...).succeeded(); strings.Contains(r.stderr, "settings.toml") {
			t.Errorf("want the user's settings left unread by %v", r)
		}
		m.run(append(command, "--config", m.settingsPath())...).refused(1, "settings.toml, line 2")
	}
	m.glance("--config", "absent.toml").refused(1, "absent.toml")
}

// openPanelWindow opens the panel, which then lies 12 pixels from the corner at half its layout's size.
func openPanelWindow(m machine, arguments ...string) *spotWindow {
	m.t.Helper()
	w := m.openSpotWindow(arguments...)
	w.resize(image.Pt(960, 540))
	w.untilCameraIs(windowStart)
	w.xdotool("key", "Tab")
	w.until(func() error {
		if screen := w.screen(); screen.At(20, 270) == screen.At(5, 270) {
			return errors.New("the panel has not opened")
		}
		return nil
	})
	return w
}

// click works a control at a place in the panel's layout. It waits for the control to answer
// the mouse and the press, and for a witness, which may be the same one, to answer the release.
func (w *spotWindow) click(control, witness image.Point) {
	w.t.Helper()
	inWindow := func(at image.Point) image.Point { return at.Div(2).Add(image.Pt(12, 12)) }
	at := inWindow(control)
	for _, step := range []struct {
		keys []string
		seen image.Point
	}{{[]string{"mousemove", fmt.Sprint(at.X), fmt.Sprint(at.Y)}, at}, {[]string{"mousedown", "1"}, at}, {[]string{"mouseup", "1"}, inWindow(witness)}} {
		aboveLabel := func() color.Color { return w.screen().At(step.seen.X, step.seen.Y-11) }
		before := aboveLabel()
		w.xdotool(step.keys...)
		w.until(func() error {
			if aboveLabel() == before {
				return fmt.Errorf("the control at %v has not answered %v", step.seen, step.keys)
			}
			return nil
		})
	}
}

func TestTheWindowsPanelChangesAndSavesSettings(t *testing.T) {
	m := rigged(t)
	m.writeSettings("# mine\nfuture = 3\n")
	w := openPanelWindow(m, "--bloom=false", "--stats", "stats.json")
	besidePanel := image.Rect(700, 0, 960, 540)
	w.click(debugTab, sceneTab)
	for _, c := range []struct {
		button, was image.Point
		white       int
	}{{maskView, albedoView, besidePanel.Dx() * besidePanel.Dy()}, {albedoView, maskView, 0}} {
		w.click(c.button, c.was)
		w.until(func() error {
			if got := int(findSpot(w.screen(), besidePanel).pixels); got != c.white {
				return fmt.Errorf("%d pixels beside the panel are white, want %d", got, c.white)
			}
			return nil
		})
	}
	w.click(settingsTab, debugTab)
	w.click(qualitySection, qualitySection)
	w.click(smallestScale, smallestScale)
	w.click(leftAction, leftAction)
	w.until(func() error {
		if saved := string(m.read(m.settingsPath())); !strings.Contains(saved, "render-scale = 0.25") {
			return fmt.Errorf("the settings are %q", saved)
		}
		return nil
	})
	w.escape()
	if s := m.statistics("stats.json"); s.EyeWidth != 240 {
		t.Errorf("got %+v, want a quarter of the window's width", s)
	}
	if saved := string(m.read(m.settingsPath())); !strings.Contains(saved, "# mine") || !strings.Contains(saved, "future = 3") || strings.Contains(saved, "bloom") {
		t.Errorf("the settings are %q, want what was there kept, and nothing from a flag", saved)
	}
	if width, r := m.widthDrawn("--desktop"); width != 16 {
		t.Errorf("the next run's picture is %d wide, want 16 from %v", width, r)
	}
}

func TestASavedChoiceOutranksTheWindowsOwn(t *testing.T) {
	m := rigged(t)
	w := openPanelWindow(m)
	w.click(settingsTab, sceneTab)
	w.click(qualitySection, qualitySection)
	w.click(mediumFoveation, noFoveation)
	w.click(leftAction, leftAction)
	w.until(func() error {
		_, err := os.Stat(m.settingsPath())
		return err
	})
	w.escape()
	if m.widthDrawn("--desktop"); m.statistics("stats.json").Foveation != "software" {
		t.Errorf("the next run is not foveated, with the settings %q", m.read(m.settingsPath()))
	}
}

func TestSavingLeavesABrokenSettingsFileAlone(t *testing.T) {
	m := rigged(t)
	m.writeSettings(brokenSettings)
	w := openPanelWindow(m)
	w.click(settingsTab, sceneTab)
	w.click(leftAction, leftAction)
	w.untilSaid("the settings are not saved")
	w.escape()
	if got := string(m.read(m.settingsPath())); got != brokenSettings {
		t.Errorf("the file is now %q", got)
	}
}

func TestThePanelsButtonsSaveAScreenshotAndACapture(t *testing.T) {
	m := rigged(t)
	w := openPanelWindow(m, "--renderdoc", "--validate=false")
	w.click(debugTab, sceneTab)
	for pattern, button := range map[string]image.Point{"vrrender-*.png": rightAction, "vrrender*.rdc": leftAction} {
		w.click(button, button)
		w.until(func() error {
			if found, _ := filepath.Glob(m.path(pattern)); len(found) != 1 {
				return fmt.Errorf("want one %s, and there are %v", pattern, found)
			}
			return nil
		})
	}
	if r := w.interrupt().succeeded(); !strings.Contains(r.stdout, ".png") || !strings.Contains(r.stdout, ".rdc") {
		t.Errorf("want both paths printed by %v", r)
	}
}
