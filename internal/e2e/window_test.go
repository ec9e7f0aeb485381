package e2e

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

const controlsMessage = "drag to look"

// spotWindow is a window on the spot scene. With no window manager it stays in the screen's corner.
type spotWindow struct {
	*process
	id   string
	area image.Rectangle
}

// windowStart is a metre from the spot, and a little to its left and below.
var (
	windowStart = placed(1.3, 1.1, 1, 0, 0)
	windowView  = []string{"--position", "1.3,1.1,1", "--look-at", "1.3,1.1,0"}
)

func openSpotWindow(t *testing.T, arguments ...string) *spotWindow {
	t.Helper()
	return rigged(t).openSpotWindow(arguments...)
}

func (m machine) openSpotWindow(arguments ...string) *spotWindow {
	m.t.Helper()
	w := m.openWindowOn(slices.Concat(m.spotScene(0.15), arguments, windowView)...)
	w.untilCameraIs(windowStart)
	return w
}

func (w *spotWindow) xdotool(arguments ...string) string {
	w.t.Helper()
	return w.tool("xdotool", arguments...)
}

func (w *spotWindow) untilCameraIs(pose mgl32.Mat4) {
	w.t.Helper()
	up := math.Tan(32.5 * degree)
	camera := pinhole{pose, w.area, up * float64(w.area.Dx()) / float64(w.area.Dy()), up}
	w.until(func() error { return camera.sees(w.screen()) })
}

func (w *spotWindow) resize(size image.Point) {
	w.t.Helper()
	w.area.Max = size
	w.xdotool("windowsize", w.id, strconv.Itoa(size.X), strconv.Itoa(size.Y))
}

// escape quits as the user would, and checks that all went well.
func (w *spotWindow) escape() {
	w.t.Helper()
	w.xdotool("key", "Escape", "Escape", "Escape") // the panel and a tool may each take one
	w.wait().succeeded().valid().said(controlsMessage)
}

func TestDraggingTurnsTheWindowsView(t *testing.T) {
	w := openSpotWindow(t)
	// A pixel is a fifth of a degree. Moving with no button down does nothing.
	w.xdotool("mousedown", "1", "mousemove", "200", "100", "mouseup", "1", "mousemove", "150", "150")
	w.untilCameraIs(placed(1.3, 1.1, 1, -20, 0))
	w.xdotool("mousedown", "3", "mousemove", "125", "75", "mouseup", "3")
	w.untilCameraIs(placed(1.3, 1.1, 1, -15, 15))
	w.escape()
}

func TestKeysMoveTheWindowsView(t *testing.T) {
	w := openSpotWindow(t)
	from := findSpot(w.screen(), w.area)
	for _, c := range []struct {
		key, effect string
		moved       func(from, to spot) bool
	}{
		{"d", "move left", func(from, to spot) bool { return to.x < from.x-2 }},
		{"e", "move down", func(from, to spot) bool { return to.y > from.y+2 }},
		{"Left", "move right", func(from, to spot) bool { return to.x > from.x+2 }},
		{"Control_L", "move up", func(from, to spot) bool { return to.y < from.y-2 }},
		{"shift+w", "grow", func(from, to spot) bool { return to.pixels > from.pixels*1.2 }},
	} {
		w.xdotool("key", "r")
		w.untilCameraIs(windowStart)
		// A key that was held for as long as a look takes could lose the spot, so it is tapped.
		w.until(func() error {
			to := findSpot(w.screen(), w.area)
			switch {
			case c.moved(from, to):
				return nil
			case to.pixels == 0:
				w.xdotool("key", "r")
			default:
				w.xdotool("keydown", c.key, "sleep", "0.3", "keyup", c.key)
			}
			return fmt.Errorf("%s took the spot from %+v to %+v, want it to %s", c.key, from, to, c.effect)
		})
	}
	w.escape()
}

func TestThePictureFollowsTheWindowsSize(t *testing.T) {
	for scale, want := range map[string]image.Point{"1": {200, 300}, "0.75": {150, 225}, "1.5": {300, 450}} {
		t.Run("render scale "+scale, func(t *testing.T) {
			w := openSpotWindow(t, "--render-scale", scale, "--screenshot", "last.png")
			w.resize(image.Pt(480, 200))
			w.untilCameraIs(windowStart)
			// Some of these come in the middle of a frame.
			for side := 1; side < 400; side += 57 {
				w.resize(image.Pt(side, 400-side))
			}
			w.resize(image.Pt(200, 300))
			w.untilCameraIs(windowStart)
			w.escape()
			if got := w.picture("last.png").Bounds().Size(); got != want {
				t.Errorf("the last frame is %v, want %v", got, want)
			}
		})
	}
}

func TestTheWindowIsAsBrightAsItsScreenshot(t *testing.T) {
	for _, scale := range []string{"1", "0.5"} {
		t.Run("render scale "+scale, func(t *testing.T) {
			m := rigged(t)
			view := []string{"--desktop", "--eye-size", "240x120", "--show", "albedo", "--render-scale", scale}
			m.run(append(view, "--frames", "2", "--screenshot", "want.png")...).succeeded()
			p := m.start(view...)
			p.untilAsBrightAs(m.picture("want.png"), image.Rect(0, 0, 240, 120))
			p.interrupt().succeeded()
		})
	}
}
