package e2e

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/testenv"
	"vrrender/scenes/scenetest"
	"vrrender/visibility"
)

// Places in the panel's Tools page.
var (
	toolsTab, closeTab             = image.Pt(316, 60), image.Pt(904, 60)
	hideTool, cutTool, measureTool = image.Pt(140, 225), image.Pt(140, 301), image.Pt(140, 377)
	showAll                        = image.Pt(335, 466)
)

// writeShed writes a green room that is 4 m between its walls, under a blue roof whose top is at 3 m. Its front is at Z = 0.
func (m machine) writeShed(name string) {
	m.t.Helper()
	cube := scenetest.Block(visibility.Box{}).Mesh
	var corners bytes.Buffer
	for _, index := range cube.Indices {
		check(m.t, binary.Write(&corners, binary.LittleEndian, cube.Positions[index]))
	}
	m.write(name, fmt.Appendf(nil, `{
		"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 5]}],
		"nodes": [{"name": "walls", "children": [1, 2, 3, 4]},
			{"mesh": 0, "translation": [2.9, 1.4, -1.5], "scale": [0.1, 1.4, 1.3]}, {"mesh": 0, "translation": [7.1, 1.4, -1.5], "scale": [0.1, 1.4, 1.3]},
			{"mesh": 0, "translation": [5, 1.4, -0.1], "scale": [2.2, 1.4, 0.1]}, {"mesh": 0, "translation": [5, 1.4, -2.9], "scale": [2.2, 1.4, 0.1]},
			{"name": "屋根", "mesh": 1, "translation": [5, 2.9, -1.5], "scale": [2.2, 0.1, 1.5]}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}, {"primitives": [{"attributes": {"POSITION": 0}, "material": 1}]}],
		"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1], "metallicFactor": 0}}, {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1], "metallicFactor": 0}}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3", "min": [-1, -1, -1], "max": [1, 1, 1]}],
		"bufferViews": [{"buffer": 0, "byteLength": 432}],
		"buffers": [{"byteLength": 432, "uri": "data:application/octet-stream;base64,%s"}]}`, base64.StdEncoding.EncodeToString(corners.Bytes())))
}

// hueOf is "red", "green" or "blue" where one channel is half as much again as the others, and otherwise "grey".
func hueOf(c color.Color) string {
	switch r, g, b, _ := c.RGBA(); {
	case 2*r > 3*max(g, b):
		return "red"
	case 2*g > 3*max(r, b):
		return "green"
	case 2*b > 3*max(r, g):
		return "blue"
	}
	return "grey"
}

func (p pinhole) pixelOf(point mgl32.Vec3) image.Point {
	x, y := p.project(point)
	return image.Pt(int(x), int(y)).Add(p.picture.Min)
}

func (p pinhole) seesHue(screen image.Image, point mgl32.Vec3, want string) error {
	at := p.pixelOf(point)
	if got := hueOf(screen.At(at.X, at.Y)); got != want {
		return fmt.Errorf("%v is %s at %v, want %s", point, got, at, want)
	}
	return nil
}

// numberSaid reads the number that follows some words on standard error.
func (r result) numberSaid(words string, want, slack float64) result {
	r.t.Helper()
	found := regexp.MustCompile(words + ` ([0-9.]+)`).FindStringSubmatch(r.said(words).stderr)
	if found == nil {
		r.t.FailNow()
	}
	if got, err := strconv.ParseFloat(found[1], 64); err != nil || math.Abs(got-want) > slack {
		r.t.Errorf("%s %s, want %v: %v", words, found[1], want, r)
	}
	return r
}

func TestTheFlagsHideAndCut(t *testing.T) {
	m := bare(t)
	m.writeShed("shed.gltf")
	view := []string{"shed.gltf", "--offscreen", "--validate", "--show", "albedo", "--foveation", "off", "--eye-size", "96x96", "--screenshot", "shed.png"}
	hues := func(arguments ...string) string {
		t.Helper()
		m.run(slices.Concat(view, []string{"--position", "5,6,1", "--look-at", "5,1,-1.5"}, arguments)...).succeeded().valid()
		picture, seen := m.picture("shed.png"), [2]map[string]bool{{}, {}}
		for n := range 192 * 96 {
			seen[n%192/96][hueOf(picture.At(n%192, n/192))] = true
		}
		return strings.Join(slices.DeleteFunc([]string{"red", "green", "blue"}, func(hue string) bool {
			if seen[0][hue] != seen[1][hue] {
				t.Errorf("with %q only one eye sees %s", arguments, hue)
			}
			return !seen[0][hue]
		}), " ")
	}
	for arguments, want := range map[string]string{
		"": "green blue", "--hide 屋根": "green", "--hide walls": "blue", "--hide walls --hide 屋根": "",
		"--section 1.5": "red green", "--section 2.8": "red green", "--section 2.9 --hide 屋根": "green",
	} {
		if got := hues(strings.Fields(arguments)...); got != want {
			t.Errorf("with %q the picture has %q, want %q", arguments, got, want)
		}
	}
	m.run(append(view, "--hide", "Wall")...).refused(1, `there is no node "Wall" to hide: it has "walls"`)
	m.run(append(view, "--section", "120")...).succeeded().said("--section 120 cuts through nothing: the scene's Y runs from 0 to 3")
}

func TestALoneProductStandsOnAFloorThatTakesItsShadow(t *testing.T) {
	m, box := bare(t), sampleModel(t, "Box/glTF/Box.gltf")
	// shades counts, in each eye's lower half, the grey pixels in sun and those with under half of that light.
	shades := func(arguments ...string) (lit, shaded [2]int) {
		t.Helper()
		m.run(slices.Concat([]string{
			box, "--offscreen", "--validate", "--eye-size", "64x64", "--frames", "1", "--foveation", "off", "--mask=false", "--aa", "off", "--bloom=false",
			"--gi=false", "--reflections=false", "--ao=false", "--exposure", "0", "--sun", "300,40", "--screenshot", "box.png",
		}, arguments)...).succeeded().valid()
		picture := m.picture("box.png")
		corner, _, _, _ := picture.At(0, 63).RGBA()
		for n := range 128 * 32 {
			pixel := picture.At(n%128, 32+n/128)
			if r, _, _, _ := pixel.RGBA(); hueOf(pixel) != "red" && 10*r < 7*corner {
				shaded[n%128/64]++
			} else if hueOf(pixel) != "red" {
				lit[n%128/64]++
			}
		}
		return lit, shaded
	}
	if lit, shaded := shades(); min(shaded[0], shaded[1], lit[0], lit[1]) < 500 {
		t.Errorf("the eyes have %v pixels of floor in the sun, and %v in shadow", lit, shaded)
	}
	for _, arguments := range []string{"--floor=false", "--position 0.7,0.6,1.5"} {
		if _, shaded := shades(strings.Fields(arguments)...); shaded != [2]int{} {
			t.Errorf("with %s the eyes have %v pixels of shadow", arguments, shaded)
		}
	}
	if got, want := m.pixelsCovered(box), m.pixelsCovered(box, "--floor=false"); got != want {
		t.Errorf("a debug view has %d pixels covered, want the %d of the box alone", got, want)
	}
}

func TestTheMouseCutsOffAFlatsRoofAndMeasuresARoom(t *testing.T) {
	m, area := rigged(t), image.Rect(0, 0, 720, 540)
	w := &spotWindow{area: area, process: m.start(testenv.Shared(t, "truth", "flat.gltf"), "--desktop", "--validate", "--eye-size", "720x540",
		"--show", "albedo", "--position", "5,7,13", "--look-at", "5,0,6")}
	up := math.Tan(32.5 * degree)
	camera := pinhole{placed(5, 7, 13, 0, -45), area, up * 720 / 540, up}
	untilHue := func(point mgl32.Vec3, hue string) {
		t.Helper()
		w.until(func() error { return camera.seesHue(w.screen(), point, hue) })
	}
	at := func(point mgl32.Vec3, events ...string) {
		t.Helper()
		pixel := camera.pixelOf(point)
		w.xdotool(append([]string{"mousemove", strconv.Itoa(pixel.X), strconv.Itoa(pixel.Y)}, events...)...)
	}
	untilPanelIs := func(open bool) {
		t.Helper()
		w.until(func() error {
			if r, g, b, _ := w.screen().At(18, 300).RGBA(); max(r, g, b) < 0x3000 != open {
				return fmt.Errorf("where the panel's dark edge would hide the lawn there is %x", []uint32{r, g, b})
			}
			return nil
		})
	}
	openPanel := func() {
		t.Helper()
		untilPanelIs(false)
		w.xdotool("key", "Tab")
		untilPanelIs(true)
	}
	rug, wardrobesCap := mgl32.Vec3{1.6, 0.02, 1.4}, mgl32.Vec3{9.6, 1.4, 1.35}
	w.untilSaid(controlsMessage)
	w.xdotool("windowfocus", w.xdotool("search", "--name", "^vrrender$"), "mousemove", "700", "20")
	untilPanelIs(false)
	untilHue(rug, "grey")
	openPanel()
	w.click(toolsTab, sceneTab)
	w.click(cutTool, toolsTab)
	at(mgl32.Vec3{6, 2.6, 8.05}, "mousedown", "1")
	at(mgl32.Vec3{6, 1.15, 8.05}, "mouseup", "1")
	untilHue(rug, "red")
	untilHue(wardrobesCap, "red")

	openPanel()
	w.click(measureTool, toolsTab)
	at(mgl32.Vec3{0.05, 0.9, 6}, "click", "1")
	at(mgl32.Vec3{9.95, 0.9, 6}, "click", "1")
	w.untilSaid("measured")

	openPanel()
	w.click(hideTool, toolsTab)
	at(rug, "click", "1", "mousemove", "700", "20")
	w.untilSaid(`hid "node 17"`)
	untilHue(rug, "grey")
	openPanel()
	w.click(showAll, showAll)
	w.xdotool("key", "Tab")
	untilHue(rug, "red")
	w.interrupt().succeeded().valid().numberSaid("cut open at --section", 1.4, 0.25).numberSaid("measured", 9.9, 0.01)
}

func wearBesideAShed(t *testing.T) (w *wearer, shed string) {
	t.Helper()
	m := bare(t)
	m.writeShed("shed.gltf")
	return wear(t, 3.3, 1.7, 2.5, m.path("shed.gltf")), m.path("shed.gltf")
}

func (w *wearer) untilEyesSee(point mgl32.Vec3, hue string) {
	w.t.Helper()
	for eye, side := range []float32{-1, 1} {
		camera := monadoEye(w.room.Mul4(w.head), side, monadoEyes[eye])
		w.until(func() error { return camera.seesHue(w.screen(), point, hue) })
	}
}

func TestAControllerHidesARoofAndBringsItBack(t *testing.T) {
	w, _ := wearBesideAShed(t)
	roof, wall := mgl32.Vec3{4.6, 2.9, 0}, mgl32.Vec3{4.6, 2.5, 0}
	w.untilEyesSee(roof, "blue")
	panel := w.openPanel()
	w.click(panel, toolsTab)
	w.click(panel, hideTool)
	w.pull(mgl32.Vec3{3.6, 1.5, 2}, roof, 0)
	w.pull(mgl32.Vec3{3.6, 1.5, 2}, roof, 1)
	w.pull(mgl32.Vec3{3.6, 1.5, 2}, mgl32.Vec3{3.6, 0, 2.1}, 0)
	w.untilEyesSee(roof, "grey")
	w.untilEyesSee(wall, "green")

	panel = w.openPanel()
	w.click(panel, showAll)
	w.click(panel, closeTab)
	w.untilEyesSee(roof, "blue")
	w.interrupt().succeeded().valid().said("屋根")
}

func TestAControllerCutsOffARoofAndMeasuresARoom(t *testing.T) {
	w, _ := wearBesideAShed(t)
	high, low := mgl32.Vec3{4.6, 2.5, 0}, mgl32.Vec3{4.6, 1.7, 0}
	w.untilEyesSee(high, "green")
	panel := w.openPanel()
	w.click(panel, toolsTab)
	w.click(panel, cutTool)
	w.pull(mgl32.Vec3{5, 2, 3}, mgl32.Vec3{5, 2, 0}, 1)
	w.pull(mgl32.Vec3{5, 1, 3}, mgl32.Vec3{5, 1, 0}, 1)
	w.pull(mgl32.Vec3{5, 1, 3}, mgl32.Vec3{5, 1, 0}, 0)
	w.untilEyesSee(high, "grey")
	w.untilEyesSee(low, "green")

	w.click(w.openPanel(), measureTool)
	w.measure(mgl32.Vec3{5, 5, -1.5}, mgl32.Vec3{3, 1, -1}, mgl32.Vec3{7, 1, -1})
	w.interrupt().succeeded().valid().numberSaid("cut open at --section", 2, 0.01).numberSaid("measured", 4, 0.01)
}
