package e2e

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/testenv"
	"vrrender/internal/viewer/input"
)

// Places in the panel's layout, which is 1024 pixels square.
var (
	sceneTab, settingsTab, debugTab = image.Pt(120, 60), image.Pt(512, 60), image.Pt(708, 60)
	qualitySection                  = image.Pt(389, 149)
	albedoView, maskView            = image.Pt(545, 225), image.Pt(370, 301)
	smallestScale                   = image.Pt(472, 225)
	noFoveation, mediumFoveation    = image.Pt(360, 301), image.Pt(720, 301)
	leftAction, rightAction         = image.Pt(144, 964), image.Pt(389, 964)
)

const standingHeight = 1.6

// wearer is a scripted person in the rig's headset, who stands at the stage's origin.
type wearer struct {
	*process
	// room is where the stage should lie in the world.
	room  mgl32.Mat4
	head  mgl32.Mat4
	hands [2]testenv.Controller
	// within is the part of each eye in which to look for the spot.
	within image.Rectangle
	// slack is how many pixels it may be out by.
	slack float64
}

// wear starts in the spot scene, with the head at a position and facing -Z.
func wear(t *testing.T, x, y, z float32, arguments ...string) *wearer {
	t.Helper()
	m := rigged(t)
	w := &wearer{room: placed(x, y-standingHeight, z, 0, 0), head: placed(0, standingHeight, 0, 0, 0), within: monadoEyes[0], slack: 1}
	for side := range w.hands { // at the hips, out of sight
		w.hands[side] = testenv.Controller{Pose: testenv.PoseOf(placed(0, 1, 0.1, 0, 0)), Active: true}
	}
	m.script(func(s *testenv.Stage) { s.Head, s.Hands = testenv.PoseOf(w.head), w.hands })
	m.writeQuad("floor.gltf", `"rotation": [-0.70710678, 0, 0, 0.70710678], "scale": [20, 20, 20]`, 0)
	w.process = m.start(slices.Concat(m.spotScene(0.1), inHeadset, []string{
		"floor.gltf", "--validate", "--vignette", "0",
		"--position", fmt.Sprintf("%g,%g,%g", x, y, z), "--look-at", fmt.Sprintf("%g,%g,%g", x, y, z-1),
	}, arguments)...)
	w.untilInPlace()
	return w
}

func (w *wearer) untilInPlace() {
	w.t.Helper()
	w.until(func() error { return eyesSee(w.room.Mul4(w.head), w.screen(), w.within, w.slack) })
}

// bob sends the hands along with a change of the head's height. A compositor cannot
// make that up by reprojection, so a picture that shows it was drawn after the hands were read.
func (w *wearer) bob() {
	w.t.Helper()
	const bob = 0.08
	if w.head[13] == standingHeight {
		w.head[13] += bob
	} else {
		w.head[13] = standingHeight
	}
	w.script(func(s *testenv.Stage) { s.Head, s.Hands = testenv.PoseOf(w.head), w.hands })
}

// act sends the hands, and waits until they have been read and the room lies where it should.
func (w *wearer) act() {
	w.t.Helper()
	w.bob()
	w.untilInPlace()
}

// untilMovedRight waits for both eyes to see from some way to the right, and nowhere else, and moves the room there.
// It takes a short step before each look, so that however slow the looks are, none is left behind.
func (w *wearer) untilMovedRight(push func(down bool)) {
	w.t.Helper()
	w.until(func() error {
		push(true)
		time.Sleep(200 * time.Millisecond)
		push(false)
		screen := w.screen()
		was := mgl32.TransformCoordinate(spotCentre, w.room.Mul4(w.head).Inv())
		across := (findSpot(screen, monadoEyes[0]).x/float64(monadoEyes[0].Dx())*2 - 1) * math.Tan(monadoRight)
		step := was.X() + monadoEyeOffset + float32(across)*was.Z()
		if !(step > 0.1) {
			return fmt.Errorf("the viewer has gone %.2f m to the right", step)
		}
		room := w.room.Mul4(mgl32.Translate3D(step, 0, 0))
		err := eyesSee(room.Mul4(w.head), screen, w.within, w.slack)
		if err == nil {
			w.room = room
		}
		return err
	})
}

// openPanel returns its centre in the room. The spot must be well to the left, clear of its white letters.
func (w *wearer) openPanel() mgl32.Mat4 {
	w.t.Helper()
	w.within.Max.X = 100
	w.hands[input.Right].B = true
	// The head keeps still: a frame reads it before the hands, so after a bob the panel might open at either height.
	w.script(func(s *testenv.Stage) { s.Hands = w.hands })
	w.until(func() error {
		screen, middle, covered := w.screen(), image.Rect(150, 220, 340, 400), 0
		for n := range middle.Dx() * middle.Dy() {
			if r, g, b, _ := screen.At(middle.Min.X+n%middle.Dx(), middle.Min.Y+n/middle.Dx()).RGBA(); r > 0x1000 && r < g && g < b && b < 0x2800 {
				covered++
			}
		}
		if covered < middle.Dx()*middle.Dy()/4 {
			return fmt.Errorf("only %d pixels of %v have the panel's backdrop", covered, middle)
		}
		return nil
	})
	w.hands[input.Right].B = false
	const below = 0.15
	return placed(0, w.head[13]-below, -1, 0, -float32(math.Atan(below))/degree)
}

func (w *wearer) click(panel mgl32.Mat4, at image.Point) {
	w.t.Helper()
	w.press(panel, at)
	w.hands[input.Right].Trigger = 0
	w.act()
}

// press aims square on at a place in the panel, and pulls the trigger.
func (w *wearer) press(panel mgl32.Mat4, at image.Point) {
	w.t.Helper()
	const metresAPixel = 0.8 / 1024
	hand := &w.hands[input.Right]
	hand.Pose = testenv.PoseOf(panel.Mul4(mgl32.Translate3D(float32(at.X-512)*metresAPixel, float32(512-at.Y)*metresAPixel, 0.3)))
	w.act()
	hand.Trigger = 1
	w.act()
}

func TestTheControllersTurnTeleportAndWalk(t *testing.T) {
	w := wear(t, 1, standingHeight, 4, "--speed", "0.2")
	left, right := &w.hands[input.Left], &w.hands[input.Right]

	// Thrown level at 10 m/s from 0.2 m up, the arc falls for 0.2 s and lands 2 m ahead.
	right.Pose, right.Trigger = testenv.PoseOf(placed(0.2, 0.2, 0.5, 0, 0)), 1
	w.act()
	right.Trigger, w.room = 0, w.room.Mul4(placed(0.2, 0, -1.5, 0, 0))
	w.act()

	right.Stick, w.room = mgl32.Vec2{1, 0}, w.room.Mul4(placed(0, 0, 0, -30, 0))
	w.act()
	w.act() // holding the stick turns no further
	right.Stick = mgl32.Vec2{}
	w.act()
	right.Stick, w.room = mgl32.Vec2{-1, 0}, w.room.Mul4(placed(0, 0, 0, 30, 0))
	w.act()

	w.untilMovedRight(func(down bool) {
		if left.Stick = (mgl32.Vec2{}); down {
			left.Stick[0] = 1
		}
		w.script(func(s *testenv.Stage) { s.Hands = w.hands })
	})
	w.interrupt().succeeded().valid()
}

func TestTheRayChangesSettingsAndMovesNobody(t *testing.T) {
	w := wear(t, 2.9, standingHeight, 2, "--screenshot", "eyes.png", "--stats", "stats.json")
	panel := w.openPanel()
	w.hands[input.Left].Stick, w.hands[input.Right].Stick = mgl32.Vec2{1, 0}, mgl32.Vec2{1, 0}
	w.click(panel, settingsTab)
	w.click(panel, qualitySection)
	w.slack = 3 // a pixel of the picture is about to be four of the screen's
	w.click(panel, smallestScale)
	w.click(panel, debugTab)
	w.press(panel, maskView)
	w.hands[input.Right].Trigger = 0
	w.bob()
	// The mask's view is white, so the panel is what is dark. The row through its centre is 0.8 m long, a metre away.
	w.until(func() error {
		screen := w.screen()
		for eye, offset := range []float64{-monadoEyeOffset, monadoEyeOffset} {
			pixelsAMetre := 240 / math.Tan(monadoRight)
			row := image.Rect(20, 310, 460, 311).Add(monadoEyes[eye].Min)
			got := unlike(screen, row, screen.At(row.Min.X, row.Min.Y)).Sub(monadoEyes[eye].Min)
			from, to := 240+(-0.4-offset)*pixelsAMetre, 240+(0.4-offset)*pixelsAMetre
			if findSpot(screen, row).pixels < 150 || math.Abs(float64(got.Min.X)-from) > 4 || math.Abs(float64(got.Max.X)-to) > 4 {
				return fmt.Errorf("eye %d has the panel at %v, want it from %.0f to %.0f on white", eye, got, from, to)
			}
		}
		return nil
	})
	w.interrupt().succeeded().valid()

	if s := w.statistics("stats.json"); s.EyeWidth != 120 || s.EyeHeight != 135 {
		t.Errorf("got %+v, want a quarter of 480x540", s)
	}
	middle := image.Rect(64, 52, 84, 68) // behind the panel's upper part, and beside the controller
	if got := findSpot(w.picture("eyes.png"), middle); int(got.pixels) != middle.Dx()*middle.Dy() {
		t.Errorf("%v pixels of %v are white in the eye's own picture, want all: the panel is a layer apart", got.pixels, middle)
	}
}

func TestASlowLoadShowsProgressAndCanBeInterrupted(t *testing.T) {
	m := rigged(t).withEmptyCacheBehind(neverAnswer)
	p := m.start(append(inHeadset, "--scene", "sponza", "--validate")...)
	p.untilSaid("still loading sponza")
	// The banner is 0.7 m wide and 1.5 m ahead.
	width := 0.7 / 1.5 / math.Tan(monadoRight) * 240
	p.until(func() error {
		screen := p.screen()
		for eye, offset := range []float64{-monadoEyeOffset, monadoEyeOffset} {
			area := monadoEyes[eye].Inset(100)
			got := unlike(screen, area, screen.At(area.Min.X, area.Min.Y)).Sub(monadoEyes[eye].Min)
			from := 240 - width/2 - offset/0.7*width
			if math.Abs(float64(got.Min.X)-from) > 3 || math.Abs(float64(got.Dx())-width) > 3 {
				return fmt.Errorf("eye %d has something at %v, want it %.0f wide from %.0f", eye, got, width, from)
			}
		}
		return nil
	})
	p.interrupt().succeeded().valid()

	p = m.start("--desktop", "--scene", "sponza", "--screenshot", "never.png")
	p.untilSaid("still loading sponza")
	p.interrupt().refused(1, "before its first frame")
}

func TestTheWindowCarriesOnWhereADeadRuntimeLeftOff(t *testing.T) {
	w := wear(t, 1, standingHeight, 2, "--require-xr=false", "--eye-size", "480x540")
	w.hands[input.Right].Stick, w.room = mgl32.Vec2{1, 0}, w.room.Mul4(placed(0, 0, 0, -30, 0))
	w.act()
	w.killMonado()
	w.untilSaid(controlsMessage)
	window := &spotWindow{process: w.process, area: monadoEyes[0]}
	window.untilCameraIs(w.room.Mul4(w.head))
	w.interrupt().succeeded().said("carrying on in a window")
}

// findMirror waits for it to appear, and gives it the focus and a place on the screen.
func (p *process) findMirror(area image.Rectangle) *spotWindow {
	p.t.Helper()
	mirror := &spotWindow{process: p}
	mirror.id = mirror.xdotool("search", "--sync", "--onlyvisible", "--name", "^vrrender$")
	mirror.resize(area.Size())
	mirror.xdotool("windowmove", mirror.id, fmt.Sprint(area.Min.X), fmt.Sprint(area.Min.Y), "windowfocus", mirror.id)
	return mirror
}

func TestTheMirrorShowsTheChosenEyes(t *testing.T) {
	// From here only parallax tells the eyes apart: each sees the spot as far to one side as the other does to the other.
	for mode, side := range map[string]float64{"left": 1, "right": -1, "both": 0} {
		t.Run(mode, func(t *testing.T) {
			m := rigged(t)
			p := m.start(append(m.spotScene(0.05), "--require-xr", "--mirror", mode, "--validate", "--position", "1.5,1.2,0.3", "--look-at", "1.5,1.2,0")...)
			area := image.Rect(0, 0, 640, 360)
			p.findMirror(area)
			p.until(func() error {
				if side == 0 {
					head := placed(1.5, 1.2, 0.3, 0, 0)
					screen := p.screen()
					return errors.Join(monadoEye(head, -1, image.Rect(0, 0, 320, 360)).sees(screen), monadoEye(head, 1, image.Rect(320, 0, 640, 360)).sees(screen))
				}
				// A wide window's crop is the eye's whole width, and is placed to the nearest 256th of it.
				crop := monadoEye(placed(1.5, 1.2, 0.3, 0, 0), -float32(side), area)
				crop.up = crop.right * 360 / 640
				return crop.seesWithin(p.screen(), area, 2.5)
			})
			p.interrupt().succeeded().valid()
		})
	}
}

func TestTheMirrorTakesKeysAndDrops(t *testing.T) {
	m := rigged(t)
	m.moveHead(placed(0, standingHeight, 0, 0, 0))
	p := m.start(append(m.spotScene(0.1), "--require-xr", "--speed", "0.2", "--vignette", "0", "--position", "1,1.2,2", "--look-at", "1,1.2,0")...)
	mirror := p.findMirror(image.Rect(900, 0, 960, 40))
	w := &wearer{process: p, room: placed(1, 1.2, 2, 0, 0), head: mgl32.Ident4(), within: image.Rect(0, 100, 480, 400), slack: 1}
	w.untilInPlace()
	w.untilMovedRight(func(down bool) { mirror.xdotool(map[bool]string{true: "keydown", false: "keyup"}[down], "d") })
	p.until(func() error { // a frame that hears both keys takes one more step
		mirror.xdotool("key", "r")
		return eyesSee(placed(1, 1.2, 2, 0, 0), p.screen(), w.within, 1)
	})

	m.writeSpotSeenFrom("other.gltf", 2, 1.4, 1.5)
	mirror.drop("other.gltf")
	w.room = placed(2, 1.4, 1.5, 0, 0)
	w.untilInPlace()
	mirror.xdotool("key", "Escape")
	p.wait().succeeded().said("loaded " + m.path("other.gltf"))
}
