package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"vrrender/assets"
)

// Tracing triples the cost of a short run, so only the tests that are about it have it on.
var (
	traced   = []string{"--gi", "--reflections", "--lamp-shadows"}
	untraced = []string{"--gi=false", "--reflections=false", "--lamp-shadows=false"}
)

// glance is a quick, untraced offscreen run. Flags among the arguments override its own.
func (m machine) glance(arguments ...string) result {
	m.t.Helper()
	m = m.with("TMPDIR=" + m.folder) // where a picture with no name goes
	return m.run(slices.Concat([]string{"--offscreen", "--eye-size", "48x40", "--frames", "1"}, untraced, arguments)...)
}

// refused checks for a failure that gives no result, and says each text in its last message.
func (r result) refused(status int, texts ...string) result {
	r.t.Helper()
	r.exited(status)
	_, message, found := strings.Cut(r.stderr, "vrrender: ")
	if !found || r.stdout != "" {
		r.t.Errorf("want a message and no result from %v", r)
	}
	for _, text := range texts {
		if !strings.Contains(message, text) {
			r.t.Errorf("want %q in the last message from %v", text, r)
		}
	}
	return r
}

func (m machine) withoutDriver() machine {
	return m.with("VK_DRIVER_FILES="+m.path("absent.json"), "VK_ICD_FILENAMES="+m.path("absent.json"))
}

func (m machine) withoutRenderDoc() machine {
	return m.with("VRRENDER_RENDERDOC=" + m.path("absent.so"))
}

// writeProfile writes a headset of 40x30 pixels an eye. Its eyes have the extra JSON members.
func (m machine) writeProfile(name, eyeMembers string) {
	m.t.Helper()
	eye := `{"fov": {"angleLeft": -0.8, "angleRight": 0.8, "angleUp": 0.7, "angleDown": -0.7},
		"pose": {"orientation": [0, 0, 0, 1], "position": [0, 0, 0]}` + eyeMembers + `}`
	m.write(name, fmt.Appendf(nil, `{"recommendedWidth": 40, "recommendedHeight": 30, "refreshRateHz": 90,
		"maskOrigin": "synthetic", "eyes": [%s, %[1]s]}`, eye))
}

func TestWrongUsageIsExplained(t *testing.T) {
	m := bare(t)
	for arguments, want := range map[string]string{
		"--time -1":                             "a number of seconds",
		"--time NaN":                            "a number of seconds",
		"--sun 90":                              "an azimuth and an elevation",
		"--sun 0,91":                            "from -90 to 90",
		"--sun NaN,1":                           "an azimuth and an elevation",
		"--environment-strength -1":             "a factor from 0",
		"--environment-rotation 1x":             "a number of degrees",
		"--environment-rotation 90":             "needs --environment",
		"--bogus":                               "unknown flag: --bogus",
		"--frames":                              "needs an argument",
		"--frames 0":                            "frames count from 1",
		"--capture x":                           "a whole number",
		"--capture 3 --frames 2":                "--capture 3 is past --frames 2",
		"--capture-path a":                      "needs --capture",
		"--eye-size 64":                         "such as 2064x2240",
		"--eye-size 0x64":                       "from 1 to 16384",
		"--eye-size 16384x16384":                "the limit of 8192x8192",
		"--eye-size 8000x8000 --render-scale 4": "32000x32000 has more pixels than the limit",
		"--render-scale 0":                      "above 0",
		"--render-scale NaN":                    "above 0",
		"--position 1,2":                        "three numbers",
		"--look-at 1,2,inf":                     "three numbers",
		"--position 1,2,3 --look-at 1,2,3":      "the same point",
		"--foveation most":                      "off, low, medium, high",
		"--culling some":                        "off, frustum, occlusion",
		"--aa msaa":                             "off, taa",
		"--exposure bright":                     "give an EV100",
		"--exposure 41":                         "from -40 to 40",
		"--shadows=maybe":                       "--shadows",
		"--ao false":                            "an equals sign",
		"--show all":                            "final, albedo",
		"--mask false":                          "--mask=false",
		"--desktop --offscreen":                 "only one of",
		"--screenshot=":                         "give a file's name",
		"--stats a --screenshot ./a":            "the same file",
	} {
		m.run(strings.Fields(arguments)...).refused(2, want, "--help")
	}
	for _, variable := range []string{"VRRENDER_GPU_TIME", "VRRENDER_EXIT_TIME"} {
		m.with(variable+"=5").run().refused(2, variable, "with its unit")
	}
	m.run("--stats", "a", "--screenshot", m.path("a")).refused(2, "the same file")
}

func TestFailuresNameTheCauseAndTheWayOut(t *testing.T) {
	m := bare(t)
	m.write("broken.json", []byte("{\n]"))
	for arguments, want := range map[string][]string{
		"--require-xr":                   {"no OpenXR runtime", "start one"},
		"--offscreen --device Voodoo":    {`no device "Voodoo"`, "choose from 0"},
		"--offscreen --device 9":         {`no device "9"`, "choose from 0"},
		"--offscreen --render-scale 4":   {"the limit of 8192x8192", "smaller"},
		"--headset visor":                {`"visor"`, "quest3"},
		"--headset broken.json":          {"broken.json", "line 2"},
		"--screenshot absent/a.png":      {"absent/a.png", "create it first"},
		"--stats .":                      {"it is a folder", "name a file"},
		"--capture 1 --capture-path a/b": {"a/b", "create it first"},
	} {
		if r := m.run(strings.Fields(arguments)...).refused(1, want...); strings.Count(r.stderr, "\n") != 1 {
			t.Errorf("want one line from %v", r)
		}
	}
	m.glance("--screenshot", "/dev/full").refused(1, "/dev/full", "no space left")
}

func TestNoDriverIsExplained(t *testing.T) {
	m := bare(t).withoutDriver()
	m.run().refused(1, "no Vulkan driver", "install")
	m.glance().refused(1, "no Vulkan driver", "install")
	m.run("info").exited(1).said("no Vulkan driver")
}

func TestMissingRenderDocIsSaidBeforeTheSceneLoads(t *testing.T) {
	bare(t).withoutRenderDoc().glance("--capture", "1", "absent.glb").refused(1, "RenderDoc was not found", "renderdoc.org")
}

func TestAnOutputNeverReplacesAnInput(t *testing.T) {
	m := bare(t)
	m.write("scene.gltf", []byte(`{"asset": {"version": "2.0"}, "scenes": [{}]}`))
	m.writeProfile("visor.json", "")
	check(t, os.Symlink("scene.gltf", m.path("link")))
	scene, profile := m.read("scene.gltf"), m.read("visor.json")
	for _, output := range []string{"--screenshot=scene.gltf", "--stats=link", "--stats=./visor.json"} {
		m.glance("scene.gltf", "--headset", "visor.json", output).refused(1, "would replace", "name another file")
	}
	if !bytes.Equal(m.read("scene.gltf"), scene) || !bytes.Equal(m.read("visor.json"), profile) {
		t.Error("an input has changed")
	}
}

func TestWithNoModeItStepsDownToAPicture(t *testing.T) {
	m := bare(t)
	r := m.with("TMPDIR="+m.folder).run("--eye-size", "48x40", "--frames", "1").succeeded()
	lines := strings.Split(r.stderr, "\n")
	if len(lines) < 2 || !strings.HasPrefix(lines[0], "no headset") || !strings.HasPrefix(lines[1], "no window") {
		t.Errorf("want a line for each step down from %v", r)
	}
	if size := m.picture(strings.TrimSuffix(r.stdout, "\n")).Bounds().Size(); size != image.Pt(96, 40) {
		t.Errorf("the picture is %v, want two eyes of 48x40", size)
	}
}

func TestInfoGivesEachFactOneLine(t *testing.T) {
	for want, m := range map[string]machine{
		"RenderDoc available":                    bare(t),
		"RenderDoc off: RenderDoc was not found": bare(t).withoutRenderDoc(),
		"OpenXR runtime: Monado":                 rigged(t),
	} {
		r := m.run("info").succeeded()
		words := strings.Join(strings.Fields(r.stdout), " ")
		for _, text := range []string{want, "Device 0: llvmpipe", "multiview on", "foveation"} {
			if !strings.Contains(words, text) {
				t.Errorf("want %q from %v", text, r)
			}
		}
		for line := range strings.Lines(r.stdout) {
			if first, _, _ := strings.Cut(line, " "); !slices.Contains([]string{"", "Device", "OpenXR", "Tools\n"}, first) {
				t.Errorf("%q is neither a heading nor a row", line)
			}
		}
	}
}

func TestStatisticsHoldEveryKey(t *testing.T) {
	// Pointers tell a zero from a missing key.
	type spread struct{ Median, P99 float64 }
	type pass struct {
		Name      string
		ViewMask  *int     `json:"view_mask"`
		GPU       *float64 `json:"gpu_ms"`
		Fragments *int
	}
	var s struct {
		statistics
		Device      string
		GPU         spread `json:"gpu_ms"`
		CPU         spread `json:"cpu_ms"`
		Passes      []pass
		Instances   int
		Drawn       int      `json:"instances_drawn"`
		Load        float64  `json:"load_ms"`
		PeakRSS     float64  `json:"peak_rss_mb"`
		Allocations *float64 `json:"allocs_per_frame"`
	}
	m := bare(t)
	r := m.glance("--frames", "4", "--stats", "stats.json").succeeded()
	check(t, json.Unmarshal(m.read("stats.json"), &s))
	incomplete := func(p pass) bool { return p.Name == "" || p.ViewMask == nil || p.GPU == nil || p.Fragments == nil }
	drewBothEyes := func(p pass) bool { return *p.ViewMask == 3 && *p.GPU > 0 && *p.Fragments > 0 }
	for key, sane := range map[string]bool{
		"device":           strings.Contains(s.Device, "llvmpipe"),
		"the eye's size":   s.EyeWidth == 48 && s.EyeHeight == 40,
		"frames":           s.Frames == 4,
		"gpu_ms":           0 < s.GPU.Median && s.GPU.Median <= s.GPU.P99,
		"cpu_ms":           0 < s.CPU.Median && s.CPU.Median <= s.CPU.P99,
		"passes":           !slices.ContainsFunc(s.Passes, incomplete) && slices.ContainsFunc(s.Passes, drewBothEyes),
		"instances":        0 < s.Drawn && s.Drawn < s.Instances,
		"hidden_fraction":  0.05 < s.HiddenFraction && s.HiddenFraction < 0.3,
		"foveation":        slices.Contains([]string{"hardware", "software", "off"}, s.Foveation),
		"load_ms":          s.Load > 0,
		"peak_rss_mb":      10 < s.PeakRSS && s.PeakRSS < 4096,
		"allocs_per_frame": s.Allocations != nil && *s.Allocations >= 0,
		"standard output":  r.stdout == "",
	} {
		if !sane {
			t.Errorf("%s is wrong: %s\n%v", key, m.read("stats.json"), r)
		}
	}
}

func TestTheSameCommandGivesTheSamePixels(t *testing.T) {
	m := bare(t)
	shoot := func(arguments ...string) []byte {
		m.glance(append(arguments, "--frames", "3", "--screenshot", "eyes.png")...).succeeded()
		return m.read("eyes.png")
	}
	first := shoot()
	if !bytes.Equal(first, shoot()) {
		t.Error("a second run gave another picture")
	}
	if bytes.Equal(first, shoot("--headset", "index")) {
		t.Error("another headset gave the same picture")
	}
}

func TestEyeSizeAndRenderScaleSizeThePicture(t *testing.T) {
	m := bare(t)
	m.writeProfile("visor.json", "")
	for arguments, eye := range map[string]image.Point{
		"":                                  {40, 30},
		"--render-scale 1.5":                {60, 45},
		"--render-scale 0.0001":             {1, 1},
		"--eye-size 33x17":                  {33, 17},
		"--eye-size 32x16 --render-scale 2": {64, 32},
	} {
		m.run(append(strings.Fields("--offscreen --frames 1 --headset visor.json --screenshot eyes.png "+arguments), untraced...)...).succeeded()
		if got := m.picture("eyes.png").Bounds().Size(); got != image.Pt(2*eye.X, eye.Y) {
			t.Errorf("%q gave a picture of %v, want two eyes of %v", arguments, got, eye)
		}
	}
}

func TestOnlyAGeneratedMaskInUseIsCalledAnApproximation(t *testing.T) {
	m := bare(t)
	m.writeProfile("masked.json", `, "hiddenMesh": {"vertices": [[1, 1], [0, 1], [1, 0]], "indices": [0, 1, 2]}`)
	m.writeProfile("maskless.json", "")
	for _, headset := range append(assets.HeadsetNames(), "masked.json") {
		m.glance("--headset", headset).succeeded().said("approximation")
	}
	for _, argument := range []string{"--headset=maskless.json", "--mask=false"} {
		if r := m.glance(argument).succeeded(); strings.Contains(r.stderr, "approximation") {
			t.Errorf("want no word of a mask from %v", r)
		}
	}
}

func TestInterruptSavesTheFramesSoFar(t *testing.T) {
	m := bare(t)
	p := m.start("--offscreen", "--eye-size", "48x40", "--frames", "1000000", "--stats", "stats.json", "--capture", "1")
	p.until(func() error { // the capture's path is the one sign that a frame has been drawn
		if len(m.read(p.stdout.Name())) == 0 {
			return errors.New("it has captured nothing")
		}
		return nil
	})
	r := p.interrupt().succeeded()
	r.said(fmt.Sprintf("stopped after %d of 1000000 frames", m.statistics("stats.json").Frames))
}
