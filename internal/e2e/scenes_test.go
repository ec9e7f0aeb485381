package e2e

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"vrrender/internal/testenv"
)

func sampleModel(t *testing.T, name string) string { return testenv.Shared(t, "gltf", name) }

// pixelsCovered counts the pixels of both eyes in which the scene is drawn.
func (m machine) pixelsCovered(arguments ...string) int {
	m.t.Helper()
	m.glance(append(arguments, "--show", "albedo", "--mask=false", "--screenshot", "albedo.png")...).succeeded()
	return m.pixelsUnlikeTheCorner("albedo.png")
}

func (m machine) pixelsUnlikeTheCorner(name string) (count int) {
	m.t.Helper()
	picture := m.picture(name)
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if picture.At(x, y) != picture.At(0, 0) {
				count++
			}
		}
	}
	return count
}

// refusedSamples are the only ones that may not load, each with the cause that must be named.
var refusedSamples = map[string]string{
	"AssetGenerator/Compatibility_04.gltf": "minVersion",
	"AssetGenerator/Compatibility_05.gltf": "FAKE_materials_quantumRendering",
}

func TestEverySampleIsDrawnOrRefusedByName(t *testing.T) {
	index, err := os.ReadFile(sampleModel(t, "INDEX.tsv"))
	check(t, err)
	for _, row := range strings.Split(strings.TrimSuffix(string(index), "\n"), "\n")[1:] {
		name, _, _ := strings.Cut(row, "\t")
		t.Run(name, func(t *testing.T) {
			m, model := bare(t), sampleModel(t, name)
			r := m.glance(append(traced, model, "--validate", "--screenshot", "eyes.png")...).valid()
			if cause, refused := refusedSamples[name]; refused {
				r.refused(1, model, cause, "not supported")
				return
			}
			r.succeeded()
			// The sky alone would make the finished picture pass, so the model is looked for without it too.
			if m.pixelsUnlikeTheCorner("eyes.png") == 0 || m.pixelsCovered(model, "--eye-size", "96x96") == 0 {
				t.Error("the picture is blank")
			}
		})
	}
}

func TestPositionAndLookAtWorkAloneAndTogether(t *testing.T) {
	m, box := bare(t), sampleModel(t, "Box/glTF/Box.gltf")
	framed := m.pixelsCovered(box)
	if got := m.pixelsCovered(box, "--position", "6,0,0"); got == 0 || got >= framed/2 {
		t.Errorf("from farther away the box covers %d pixels, want it in view and well under %d", got, framed)
	}
	if got := m.pixelsCovered(box, "--look-at", "0,0,100"); got != 0 {
		t.Errorf("behind the head the box covers %d pixels", got)
	}
	if got := m.pixelsCovered(box, "--position", "0,0,-1.2", "--look-at", "0,0,100"); got <= framed {
		t.Errorf("from close behind the box covers %d pixels, want more than %d", got, framed)
	}
	if got := m.pixelsCovered(box, "--position", "0,3,0", "--look-at", "0,0,0"); got == 0 {
		t.Error("from straight above the box is not seen")
	}
}

func TestScenesMergeWhetherFlaggedOrBare(t *testing.T) {
	m, box, triangle := bare(t), sampleModel(t, "Box/glTF/Box.gltf"), sampleModel(t, "Triangle/glTF/Triangle.gltf")
	covered := func(scenes ...string) int {
		return m.pixelsCovered(append(scenes, "--position", "0,0,2", "--look-at", "0,0,0", "--eye-size", "96x96")...)
	}
	boxAlone, both := covered("--scene", box), covered("--scene", box, "--scene", triangle)
	if both <= max(boxAlone, covered("--scene", triangle)) {
		t.Errorf("merged, the scenes cover %d pixels: no more than one of them", both)
	}
	if bareBox, mixed := covered(box), covered(box, "--scene", triangle); bareBox != boxAlone || mixed != both {
		t.Errorf("as a bare argument the box gives %d and %d pixels, want %d and %d", bareBox, mixed, boxAlone, both)
	}
}

func TestABadSceneIsNamed(t *testing.T) {
	m := bare(t)
	m.write("empty.glb", nil)
	m.write("cut.gltf", []byte(`{"asset": {`))
	m.write("cut.glb", m.read(sampleModel(t, "Box/glTF-Binary/Box.glb"))[:500])
	m.write("alone.gltf", m.read(sampleModel(t, "Box/glTF/Box.gltf")))
	for name, cause := range map[string]string{
		"absent.glb": "a .gltf, .glb or .zip file that exists",
		"empty.glb":  "empty",
		"cut.gltf":   "JSON",
		"cut.glb":    "500",
		"alone.gltf": "Box0.bin",
	} {
		m.glance(name).refused(1, name, cause)
	}
}

func TestADamagedTextureIsNamedWithItsScene(t *testing.T) {
	const texture = "CesiumLogoFlat.png"
	m := bare(t)
	check(t, os.CopyFS(m.folder, os.DirFS(sampleModel(t, "BoxTextured/glTF"))))
	m.write(texture, m.read(texture)[:1500])
	m.glance("BoxTextured.gltf", "--show", "albedo", "--screenshot", "eyes.png").succeeded().said("BoxTextured.gltf", "cannot decode", texture)
	if r, g, b, _ := m.picture("eyes.png").At(24, 20).RGBA(); r == 0 || g != 0 || b != r {
		t.Errorf("the box is %d,%d,%d, want magenta", r, g, b)
	}
}

func TestAnOutputNeverReplacesAFileOfTheScene(t *testing.T) {
	m := bare(t)
	check(t, os.CopyFS(m.folder, os.DirFS(sampleModel(t, "BoxTextured/glTF"))))
	m.write("undrawn.gltf", []byte(`{"asset": {"version": "2.0"}, "scenes": [{}], "images": [{"uri": "cesiumlogoflat.png"}]}`))
	m.glance("BoxTextured.gltf", "--screenshot", "CesiumLogoFlat.png").refused(1, "would replace")
	m.glance("BoxTextured.gltf", "--stats", "BoxTextured0.bin").refused(1, "would replace")
	m.glance("undrawn.gltf", "--screenshot", "CesiumLogoFlat.png").refused(1, "would replace")
}

// withEmptyCacheBehind sends every download to a proxy on this machine, which forwards nothing.
func (m machine) withEmptyCacheBehind(proxy http.HandlerFunc) machine {
	server := httptest.NewServer(proxy)
	m.t.Cleanup(server.Close)
	return m.with("HTTPS_PROXY="+server.URL, "https_proxy="+server.URL, "NO_PROXY=", "no_proxy=",
		"VRRENDER_ASSETS="+m.path("no-assets"), "XDG_CACHE_HOME="+m.path("cache"))
}

func refuseToConnect(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }

func neverAnswer(_ http.ResponseWriter, request *http.Request) { <-request.Context().Done() }

func TestSponzaComesFromTheAssetsFolder(t *testing.T) {
	m := bare(t).withEmptyCacheBehind(refuseToConnect)
	folder := filepath.Join(m.folder, "assets")
	check(t, os.CopyFS(filepath.Join(folder, "sponza"), os.DirFS(sampleModel(t, "Box/glTF"))))
	check(t, os.Rename(m.path("assets/sponza/Box.gltf"), m.path("assets/sponza/Sponza.gltf")))
	m.glance("--scene", "sponza").refused(1, "cannot get Sponza", "--assets DIR").said("Licence")
	m.glance("--scene", "sponza", "--assets", folder).succeeded()
	m.with("VRRENDER_ASSETS="+folder).glance("--scene", "sponza").succeeded()
}

func TestInterruptEndsADownload(t *testing.T) {
	var asked atomic.Bool
	m := bare(t).withEmptyCacheBehind(func(w http.ResponseWriter, request *http.Request) {
		asked.Store(true)
		neverAnswer(w, request)
	})
	p := m.start("--offscreen", "--scene", "sponza")
	p.until(func() error {
		if !asked.Load() {
			return errors.New("it has asked for nothing")
		}
		return nil
	})
	p.interrupt().refused(1, "interrupted", "run again to resume")
}
