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
)

// partition is the X of the near side of the wall that is to the right of the spot, in the flat.
const partition = 2.05

// flatWithSpot writes the flat, darkened, and moved so that the spot hangs on the living room's outer wall.
func (m machine) flatWithSpot() []string {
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
	flat["nodes"], err = json.Marshal(append(nodes, fmt.Appendf(nil, `{"translation": [-3.9, 0, -0.06], "children": %s}`, scenes[0].Nodes)))
	check(m.t, err)
	flat["materials"], err = json.Marshal(slices.Repeat([]json.RawMessage{[]byte(`{"pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.1, 0.1, 1]}}`)}, len(materials)))
	check(m.t, err)
	content, err = json.Marshal(flat)
	check(m.t, err)
	m.write("flat.gltf", content)
	return append(m.spotScene(0.4), "flat.gltf")
}

func TestAWearerShrinksTheFlatStandsInARoomAndIsStoppedByAWall(t *testing.T) {
	m := rigged(t)
	w := &wearer{room: placed(1.5, 0, 3, 0, 0), head: placed(0, standingHeight, 0, 0, 0), within: monadoEyes[0], slack: 1.5}
	left, right := &w.hands[input.Left], &w.hands[input.Right]
	spread := func(apart float32) {
		left.Pose, right.Pose = testenv.PoseOf(placed(-apart/2, 1.3, -0.15, 0, -90)), testenv.PoseOf(placed(apart/2, 1.3, -0.15, 0, -90))
	}
	left.Active, right.Active = true, true
	spread(0.8)
	m.script(func(s *testenv.Stage) { s.Head, s.Hands = testenv.PoseOf(w.head), w.hands })
	w.process = m.start(slices.Concat(m.flatWithSpot(), inHeadset, []string{
		"--validate", "--section", "2.2", "--speed", "5", "--position", "1.5,1.6,3", "--look-at", "1.5,1.6,0",
	})...)
	w.untilInPlace()

	left.SqueezeForce, right.SqueezeForce = 1, 1
	w.act()
	spread(0.1)
	between := mgl32.Translate3D(0, 1.3, -0.15)
	w.room = w.room.Mul4(between).Mul4(mgl32.Scale3D(8, 8, 8)).Mul4(between.Inv())
	w.act()
	left.SqueezeForce, right.SqueezeForce = 0, 0
	w.act()

	// The hand points straight down into the living room.
	right.Pose, right.Trigger = testenv.PoseOf(placed(0, 1.22, -0.15, 0, -90)), 1
	w.act()
	right.Trigger, w.room = 0, placed(1.5, 0, 2.85, 0, 0)
	w.act()

	left.Stick, w.room = mgl32.Vec2{1, 0}, placed(partition-0.25, 0, 2.85, 0, 0)
	w.act()
	w.act() // however long it is pushed
	left.StickClick = true
	w.bob()
	w.until(func() error {
		if spot := findSpot(w.screen(), image.Rect(0, 280, 480, 490)); spot.pixels > 0 {
			return fmt.Errorf("flying has not passed the wall: the spot is at %+v", spot)
		}
		return nil
	})
	w.interrupt().succeeded().valid()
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
	w := m.openWindowOn(append(m.flatWithSpot(), "--speed", "0.5", "--position", "1.5,1.2,3", "--look-at", "1.5,1.2,0")...)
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
