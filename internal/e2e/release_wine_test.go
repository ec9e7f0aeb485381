//go:build release

package e2e

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"vrrender/internal/testenv"
)

// windows is a new Wine installation with no OpenXR runtime, and the zip unpacked away from the working folder.
type windows struct {
	machine
	drive, unpacked string
}

func newWindows(t *testing.T) windows {
	t.Helper()
	prefix := t.TempDir()
	m := rigged(t).with("WINEPREFIX="+prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=",
		"LC_ALL=C.UTF-8", "XR_RUNTIME_JSON=")
	t.Cleanup(m.stopWine)
	m.tool("wineboot", "--init")
	drive := filepath.Join(prefix, "drive_c")
	m.tool("x86_64-w64-mingw32-gcc-posix", "-shared", "-o", filepath.Join(drive, "windows/system32/bcryptprimitives.dll"),
		repository(t, "internal/e2e/testdata/bcryptprimitives.c"))
	programs := filepath.Join(drive, "Программы")
	m.tool("unzip", "-q", only(t, repository(t, "dist", "*.zip")), "-d", programs)
	return windows{m, drive, only(t, programs+"/*")}
}

// stopWine ends this installation's background programs, which outlast their last client.
func (m machine) stopWine() {
	stop := exec.Command("wineserver", "--kill")
	stop.Env = m.env
	_ = stop.Run() // it fails if they have already gone
}

// start runs the Windows program; the embedded machine's runs the Linux one.
func (w windows) start(arguments ...string) *process {
	return w.launcher("wine", filepath.Join(w.unpacked, "vrrender.exe"))(arguments...)
}

func TestReleaseZipUnderWine(t *testing.T) {
	installation := newWindows(t)
	for _, test := range []struct {
		name string
		run  func(windows)
	}{
		{"version", func(w windows) { w.namesTheRelease(w.start) }},
		{"licences", windows.carriesLicences},
		{"atrium", func(w windows) { w.drawsLikeTheCheckout(w.start, "--scene", "atrium") }},
		{"sponza", func(w windows) {
			w.drawsLikeTheCheckout(w.start, "--scene", "sponza", "--assets", testenv.Shared(w.t, "scenes"))
		}},
		{"decoders", func(w windows) {
			w.drawsLikeTheCheckout(w.start, sampleModel(w.t, "Box/glTF-Draco/Box.gltf"))
			w.drawsLikeTheCheckout(w.start, sampleModel(w.t, "BoxTextured/glTF-Meshopt/BoxTextured.glb"))
			w.drawsLikeTheCheckout(w.start, sampleModel(w.t, "BoxTextured/glTF-KTX-BasisU/BoxTextured.gltf"))
		}},
		{"non-ASCII scene", windows.readsANonASCIIPath},
		{"user's folders", windows.usesTheUsersFolders},
		{"window", windows.opensAWindow},
		{"scene flags", windows.takesTheSceneFlags},
		{"info", windows.listsAFilesChoices},
		{"panel", windows.keepsAViewpointFromThePanel},
		{"record and replay", windows.tradesAPathWithLinux},
		{"foveation", windows.comparesFoveation},
		{"live shaders", windows.looksForTheShaderCompiler},
		{"no runtime", windows.explainsAMissingRuntime},
		{"registered runtime", windows.listsARegisteredRuntime},
		{"working folder", windows.ignoresLibrariesInTheWorkingFolder},
		{"RenderDoc's folder", windows.looksForRenderDocInItsFolder},
	} {
		t.Run(test.name, func(t *testing.T) {
			w := installation
			w.t, w.folder = t, t.TempDir()
			test.run(w)
		})
	}
}

func (w windows) carriesLicences() {
	for _, part := range []string{"Go", "github.com/spf13/cobra", "Dear-ImGui", "GLFW", "Go-fonts", "decoders", "OpenXR", "JsonCpp", "mingw-w64", "GCC-runtime"} {
		if files, _ := os.ReadDir(filepath.Join(w.unpacked, "licences", part)); len(files) == 0 {
			w.t.Errorf("the zip has no licence for %s", part)
		}
	}
}

func (w windows) readsANonASCIIPath() {
	const scene = "modèles 模型/пятно.gltf"
	w.spotScene(0.15)
	check(w.t, os.Mkdir(w.path(filepath.Dir(scene)), 0o755))
	check(w.t, os.Rename(w.path("spot.gltf"), w.path(scene)))
	w.drawsLikeTheCheckout(w.start, scene)
}

func (w windows) usesTheUsersFolders() {
	appData := only(w.t, filepath.Join(w.drive, "users/*/AppData"))
	w.drawsLikeTheCheckout(w.start, w.spotScene(0.15)...)
	only(w.t, filepath.Join(appData, "Local/vrrender/pipelines"))

	settings := filepath.Join(appData, "Roaming/vrrender")
	check(w.t, os.MkdirAll(settings, 0o755))
	defer os.RemoveAll(settings)
	w.write(filepath.Join(settings, "settings.toml"), []byte("not TOML"))
	w.requireHeadset().said(`Roaming\vrrender\settings.toml`)
}

// opensAWindow also ends the program with Ctrl-C, which must leave time to write the statistics.
func (w windows) opensAWindow() {
	window := &spotWindow{process: w.start(slices.Concat(w.spotScene(0.15), []string{
		"--desktop", "--eye-size", "320x240", "--position", "1.3,1.1,1", "--look-at", "1.3,1.1,0", "--stats", "stats.json",
	})...)}
	window.untilSaid(controlsMessage)
	window.id = window.xdotool("search", "--sync", "--onlyvisible", "--name", "^vrrender$")
	window.xdotool("windowmove", window.id, "0", "0")
	window.area = image.Rect(0, 0, 320, 240)
	window.untilCameraIs(windowStart)
	window.interrupt().succeeded()
	if w.statistics("stats.json").Frames == 0 {
		w.t.Error("the statistics count no frames")
	}
}

func (w windows) takesTheSceneFlags() {
	w.drawsLikeTheCheckout(w.start, append([]string{w.writeShowroom(), "--camera", "Far", "--variant", "赤##100%", "--sun", "150,30", "--time", "0"}, untraced...)...)
	w.writeShed("shed.gltf")
	w.drawsLikeTheCheckout(w.start, "shed.gltf", "--hide", "屋根", "--show", "albedo")
	w.drawsLikeTheCheckout(w.start, "shed.gltf", "--section", "1.5", "--show", "albedo")
}

func (w windows) listsAFilesChoices() {
	w.start("info", w.writeShowroom()).wait().succeeded().printed(`"Far"`, "--position 0,0,9", `"赤##100%"`, `"Slide"`)
}

// keepsAViewpointFromThePanel saves twice, since the second save must replace a file. The next run goes to the first.
func (w windows) keepsAViewpointFromThePanel() {
	const scene = "витрина.gltf"
	check(w.t, os.Rename(w.path(w.writeShowroom()), w.path(scene)))
	// Wine allows no window as tall as the screen. In this one the panel has 7/8 of its usual size.
	size, shrunk := image.Pt(960, 480), func(at image.Point) image.Point { return at.Mul(7).Div(8) }
	clickThrough := func(buttons ...image.Point) *spotWindow {
		window := w.start(scene, "--time", "0", "--desktop", "--eye-size", "960x480", "--show", "albedo").atScenePage()
		for _, button := range buttons {
			window.click(shrunk(button), shrunk(button))
		}
		return window
	}
	first := clickThrough(secondCamera, rememberView, backToStart, rememberView, variantsSection)
	first.click(shrunk(cell(1)), shrunk(cell(0)))
	first.untilColoured(255, 0, 0)
	first.escape()

	second := clickThrough(firstView, copyView, leftAction)
	if got := second.untilSaved(1).Bounds().Size(); got != size {
		w.t.Errorf("the saved picture is %v, want the window's %v", got, size)
	}
	second.interrupt().succeeded().printed("--position 0,0,9 ")
	kept := string(w.read(only(w.t, filepath.Join(w.drive, "users/*/AppData/Roaming/vrrender/viewpoints.json"))))
	if !strings.Contains(kept, scene) || strings.Count(kept, `"position"`) != 2 {
		w.t.Errorf("want two viewpoints of %s in %s", scene, kept)
	}
}

func (w windows) tradesAPathWithLinux() {
	w.writeTwoSquares()
	draw := func(start launcher, arguments ...string) image.Image {
		start(append(arguments, "room.gltf", "--offscreen", "--eye-size", "96x80", "--show", "albedo", "--frames", "3", "--screenshot", "last.png")...).wait().succeeded()
		return w.picture("last.png")
	}
	recorded := draw(w.start, "--record", "путь.path", "--position", "0.5,0.2,3", "--look-at", "0,0,0", "--variant", "Red")
	if w.pixelsUnlikeTheCorner("last.png") == 0 {
		w.t.Error("the recorded picture is blank")
	}
	for system, start := range map[string]launcher{"Windows": w.start, "Linux": w.machine.start} {
		if apart := meanLevelsApart(recorded, draw(start, "--replay", "путь.path", "--position", "9,9,9")); apart > 0.1 {
			w.t.Errorf("the replay on %s is %.2f levels from what was recorded", system, apart)
		}
	}
}

func (w windows) comparesFoveation() {
	scene := append([]string{w.writeShowroom(), "--time", "0", "--rings", "20,35", "--gaze", "15,-10"}, untraced...)
	w.drawsLikeTheCheckout(w.start, append(scene, "--show", "rate")...)
	w.start(slices.Concat([]string{"bench", "--case", "foveation-rings", "--eye-size", "96x80", "--frames", "2", "--pictures", "кадры"}, scene)...).wait().succeeded()
	for _, name := range []string{"кадры/foveation-rings.png", "кадры/foveation-rings-difference.png"} {
		if w.pixelsUnlikeTheCorner(name) == 0 {
			w.t.Errorf("%s is blank", name)
		}
	}
}

// looksForTheShaderCompiler goes no further, as Debian has none for Windows.
func (w windows) looksForTheShaderCompiler() {
	w.start("--offscreen", "--shaders", filepath.Join(w.unpacked, "shaders")).wait().refused(1, "compiling shaders needs glslc")
}

func (w windows) requireHeadset() result { return w.start("--scene", "atrium", "--require-xr").wait() }

// explainsAMissingRuntime also shows that the loader sees the variable with which the program silences it.
func (w windows) explainsAMissingRuntime() {
	const chatter = "Error [GENERAL"
	if r := w.requireHeadset().refused(1, "no OpenXR runtime", "start one"); strings.Contains(r.stderr, chatter) {
		w.t.Errorf("the loader was not silenced in %v", r)
	}
	w.machine = w.with("XR_LOADER_DEBUG=error")
	if r := w.requireHeadset(); !strings.Contains(r.stderr, chatter) {
		w.t.Errorf("want %q from %v", chatter, r)
	}
}

func (w windows) listsARegisteredRuntime() {
	const manifest = `C:\среда.json`
	w.write(filepath.Join(w.drive, "среда.json"), []byte(`{"file_format_version": "1.0.0", "runtime": {"library_path": "runtime.dll"}}`))
	w.tool("wine", "reg", "add", `HKLM\SOFTWARE\Khronos\OpenXR\1\AvailableRuntimes`, "/v", manifest, "/t", "REG_DWORD", "/d", "0")
	w.start("info").wait().succeeded().printed(manifest)
}

func (w windows) ignoresLibrariesInTheWorkingFolder() {
	const loader = "openxr_loader.dll"
	beside := filepath.Join(w.unpacked, loader)
	check(w.t, os.Rename(beside, w.path(loader)))
	defer func() { check(w.t, os.Rename(w.path(loader), beside)) }()
	w.requireHeadset().refused(1, "no OpenXR loader", loader+" beside the program")
}

// looksForRenderDocInItsFolder puts another library there, as RenderDoc for Windows is not to be had on Debian.
func (w windows) looksForRenderDocInItsFolder() {
	capture := func() result { return w.start("--scene", "atrium", "--offscreen", "--capture", "1").wait() }
	capture().refused(1, "RenderDoc was not found")
	w.tool("install", "-D", filepath.Join(w.unpacked, "openxr_loader.dll"), filepath.Join(w.drive, "Program Files/RenderDoc/renderdoc.dll"))
	capture().refused(1, "is not RenderDoc")
}
