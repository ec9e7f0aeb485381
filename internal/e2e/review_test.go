package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/testenv"
	"vrrender/internal/viewer/input"
	"vrrender/visibility"
)

// partition is the X of the near side of the wall that is to the right of the spot, in the flat.
const partition = 2.05

// spotOnTheWall moves the flat so that the spot hangs on the living room's outer wall.
const spotOnTheWall = "-3.9, 0, -0.06"

// flatWithSpot writes the flat, darkened and moved.
func (m machine) flatWithSpot(translation string) []string {
	m.t.Helper()
	content, err := os.ReadFile(testenv.Shared(m.t, "truth", "flat.gltf"))
	check(m.t, err)
	var flat map[string]json.RawMessage
	check(m.t, json.Unmarshal(content, &flat))
	var nodes, materials []json.RawMessage
	var scenes []struct{ Nodes json.RawMessage }
	for name, list := range map[string]any{"nodes": &nodes, "materials": &materials, "scenes": &scenes} {
		check(m.t, json.Unmarshal(flat[name], list))
	}
	flat["scenes"] = fmt.Appendf(nil, `[{"nodes": [%d]}]`, len(nodes))
	flat["nodes"], err = json.Marshal(append(nodes, fmt.Appendf(nil, `{"translation": [%s], "children": %s}`, translation, scenes[0].Nodes)))
	check(m.t, err)
	flat["materials"], err = json.Marshal(slices.Repeat([]json.RawMessage{[]byte(`{"pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.1, 0.1, 1]}}`)}, len(materials)))
	check(m.t, err)
	content, err = json.Marshal(flat)
	check(m.t, err)
	m.write("flat.gltf", content)
	return append(m.spotScene(0.4), "flat.gltf")
}

// aim holds the right hand at a point of the world, toward another.
func (w *wearer) aim(from, to mgl32.Vec3) {
	toRoom := w.room.Inv()
	w.hands[input.Right].Pose = testenv.PoseOf(visibility.LookAt(mgl32.TransformCoordinate(from, toRoom), mgl32.TransformCoordinate(to, toRoom)).Matrix())
}

// pull does so with the trigger at 0 or 1.
func (w *wearer) pull(from, to mgl32.Vec3, trigger float32) {
	w.t.Helper()
	w.aim(from, to)
	w.hands[input.Right].Trigger = trigger
	w.act()
}

func (w *wearer) measure(from, one, other mgl32.Vec3) {
	w.t.Helper()
	for _, end := range []mgl32.Vec3{one, other} {
		w.pull(from, end, 1)
		w.pull(from, end, 0)
	}
}

// shrink takes the model to an eighth of its size, about a point below the chin.
func (w *wearer) shrink() {
	w.t.Helper()
	between := mgl32.Translate3D(0, 1.45, -0.05)
	hold := func(apart, force float32) {
		for side := range w.hands {
			w.hands[side].Pose, w.hands[side].SqueezeForce = testenv.PoseOf(between.Mul4(placed(apart*(float32(side)-0.5), 0, 0, 0, -90))), force
		}
		w.act()
	}
	hold(0.8, 1)
	w.room = w.room.Mul4(between).Mul4(mgl32.Scale3D(8, 8, 8)).Mul4(between.Inv())
	hold(0.1, 1)
	hold(0.1, 0)
}

// The flat is behind the wearer at first, so that the spot and the sofa are in sight throughout: from inside, over the cut walls.
func TestAWearerShrinksCutsEntersAndMeasuresTheFlatAndChangesTheSofa(t *testing.T) {
	m, outside := rigged(t), placed(4.6, 0, 4, 0, 0)
	inFlat := func(x, y, z float32) mgl32.Vec3 { return mgl32.Vec3{x - 1.3, y + 0.3, z + 5} }
	w := &wearer{room: outside, head: placed(0, standingHeight, 0, 0, 0), within: monadoEyes[0], slack: 1.5}
	left, right := &w.hands[input.Left], &w.hands[input.Right]
	for side := range w.hands {
		w.hands[side] = testenv.Controller{Pose: testenv.PoseOf(placed(0, 1, 0.1, 0, 0)), Active: true}
	}
	m.script(func(s *testenv.Stage) { s.Head, s.Hands = testenv.PoseOf(w.head), w.hands })
	w.process = m.start(slices.Concat(m.flatWithSpot("-1.3, 0.3, 5"), inHeadset, []string{
		testenv.Shared(t, "materials", "GlamVelvetSofa.glb"), "--variant", "Black",
		"--validate", "--vignette", "0", "--speed", "5", "--position", "4.6,1.6,4", "--look-at", "4.6,1.6,0",
	})...)
	w.untilInPlace()

	w.shrink()
	panel := w.openPanel()
	w.click(panel, toolsTab)
	w.press(panel, leftAction) // Life size
	right.Trigger, w.room = 0, outside
	w.act()

	w.shrink()
	w.click(w.openPanel(), cutTool)
	w.pull(inFlat(3, 2, 10), inFlat(3, 2, 8), 1)
	w.pull(inFlat(3, 0.4, 10), inFlat(3, 0.4, 8), 1)
	w.pull(inFlat(3, 0.4, 10), inFlat(3, 0.4, 8), 0)
	w.click(w.openPanel(), measureTool)
	w.measure(inFlat(3, 4, 3.5), inFlat(0.05, 1, 3.5), inFlat(5.95, 1, 3.5))

	// The stick teleports, since the trigger is the tool's.
	w.aim(inFlat(6.9, 2, 0.7), inFlat(6.9, 0, 0.701))
	right.Stick = mgl32.Vec2{0, 1}
	w.act()
	right.Stick, w.room = mgl32.Vec2{}, mgl32.Translate3D(inFlat(6.9, 0, 0.7).Elem())
	w.act()
	w.measure(inFlat(7, 1.1, 2), inFlat(7, 1, 0.05), inFlat(7, 1, 4.95))

	left.Stick, w.room = mgl32.Vec2{-1, 0}, mgl32.Translate3D(inFlat(6.05+0.25, 0, 0.7).Elem())
	w.act()
	w.act() // however long it is pushed

	const grey = 3
	untilSofaIs := func(green uint32) {
		t.Helper()
		for eye, side := range []float32{-1, 1} {
			at := monadoEye(w.room.Mul4(w.head), side, monadoEyes[eye]).pixelOf(mgl32.Vec3{0.5, 0.45, 0})
			w.until(func() error {
				if _, got, _, _ := w.screen().At(at.X, at.Y).RGBA(); max(got>>8, green)-min(got>>8, green) > 30 {
					return fmt.Errorf("the sofa's green at %v is %d, want %d", at, got>>8, green)
				}
				return nil
			})
		}
	}
	untilSofaIs(25) // these are the file's base colours, in sRGB
	left.Stick, panel = mgl32.Vec2{}, w.openPanel()
	for _, button := range []image.Point{sceneTab, variantsSection, cell(grey), closeTab} {
		w.click(panel, button)
	}
	untilSofaIs(137)

	left.Stick, left.StickClick = mgl32.Vec2{-1, 0}, true
	w.bob()
	w.until(func() error {
		if spot := findSpot(w.screen(), image.Rect(0, 280, 100, 490)); spot.pixels > 0 {
			return fmt.Errorf("flying has not passed the wall: the spot is at %+v", spot)
		}
		return nil
	})
	w.interrupt().succeeded().valid().numberSaid("cut open at --section", 1.55, 0.02).said("measured 5.900 m").said("measured 4.900 m")
}

// openWindowOn leaves the mouse in the window, at 100, 100.
func (m machine) openWindowOn(arguments ...string) *spotWindow {
	m.t.Helper()
	w := &spotWindow{area: image.Rect(0, 0, 320, 240), process: m.start(append(arguments, "--desktop", "--validate", "--eye-size", "320x240")...)}
	w.untilSaid(controlsMessage)
	w.id = w.xdotool("search", "--name", "^vrrender$")
	w.xdotool("windowfocus", w.id, "mousemove", "100", "100")
	return w
}

func TestTheWindowOrbitsZoomsPansAndFocusesOnAModel(t *testing.T) {
	m := rigged(t)
	m.writeQuad("board.gltf", `"translation": [1, 1, -0.001]`, 0)
	w := m.openWindowOn(append(m.spotScene(0.15), "board.gltf")...)
	// The board is framed from twice its radius, along (0.5, 0.4, 1).
	pivot, radius := mgl32.Vec3{1, 1, 0}, float32(2*math.Sqrt2)
	yaw, pitch := float32(math.Atan(0.5)/degree), float32(-math.Atan(0.4/math.Hypot(0.5, 1))/degree)
	camera := func() mgl32.Mat4 {
		return placed(pivot.X(), pivot.Y(), pivot.Z(), yaw, pitch).Mul4(mgl32.Translate3D(0, 0, radius))
	}
	start := camera()
	w.untilCameraIs(start)

	w.xdotool("mousedown", "1", "mousemove", "200", "75", "mouseup", "1")
	yaw, pitch = yaw-40, pitch+10
	w.untilCameraIs(camera())

	w.xdotool("click", "4", "click", "4")
	radius *= 0.85 * 0.85
	w.untilCameraIs(camera())

	w.xdotool("mousedown", "2", "mousemove", "100", "115", "mouseup", "2")
	pivot = pivot.Add(camera().Mat3().Mul3x1(mgl32.Vec3{100, 40, 0}).Mul(radius * float32(math.Tan(32.5*degree)) / 120))
	w.untilCameraIs(camera())

	before := findSpot(w.screen(), w.area)
	w.xdotool("mousemove", fmt.Sprint(math.Round(before.x)), fmt.Sprint(math.Round(before.y)))
	w.xdotool("click", "--repeat", "2", "--delay", "1", "1")
	w.until(func() error {
		if got := findSpot(w.screen(), image.Rect(0, 40, 320, 200)); !(math.Hypot(got.x-160, got.y-80) < 3) || got.pixels < 2*before.pixels {
			return fmt.Errorf("a double click took the spot from %+v to %+v, want it larger and in the middle", before, got)
		}
		return nil
	})
	w.xdotool("key", "r")
	w.untilCameraIs(start)
	w.escape()
}

func TestTheWindowWalksInAPlaceAndEscClosesThePanelFirst(t *testing.T) {
	m := rigged(t)
	w := m.openWindowOn(append(m.flatWithSpot(spotOnTheWall), "--speed", "0.5", "--position", "1.5,1.2,3", "--look-at", "1.5,1.2,0")...)
	w.untilCameraIs(placed(1.5, 1.2, 3, 0, 0))
	w.xdotool("keydown", "d")
	atTheWall := placed(partition-0.25, 1.7, 3, 0, 0)
	w.untilCameraIs(atTheWall)

	wall := w.screen().At(140, 20)
	w.xdotool("key", "Tab")
	w.until(func() error {
		if w.screen().At(140, 20) == wall {
			return errors.New("the panel has not opened")
		}
		return nil
	})
	w.xdotool("key", "Escape")
	w.untilCameraIs(atTheWall) // D is still down
	w.xdotool("keyup", "d", "key", "Escape")
	w.wait().succeeded().valid()
}

func TestTheWindowStandsOnTheFloorThatWasDoubleClicked(t *testing.T) {
	m := rigged(t)
	w := m.openWindowOn(append(m.flatWithSpot(spotOnTheWall), "--fly", "--section", "2.2", "--position", "1.5,4,5.5", "--look-at", "1.5,0,1.5")...)
	w.untilCameraIs(placed(1.5, 4, 5.5, 0, -45))
	w.xdotool("mousemove", "160", "120", "click", "--repeat", "2", "--delay", "1", "1")
	w.untilCameraIs(placed(1.5, 2.4, 3.9, 0, -45))
	w.xdotool("key", "f")
	w.untilCameraIs(placed(1.5, 1.7, 1.5, 0, 0))
	w.escape()
}
