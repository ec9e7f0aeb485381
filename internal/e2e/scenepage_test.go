package e2e

import (
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/testenv"
	"vrrender/internal/viewer/input"
)

// Places in the Scene page's layout.
var (
	viewsSection, variantsSection, filesSection = image.Pt(120, 149), image.Pt(316, 149), image.Pt(904, 149)
	rememberView, copyView, backToStart         = image.Pt(60, 225), image.Pt(950, 225), image.Pt(634, 964)
	// These are the row below: of cameras, or of a viewpoint if there is one.
	firstView, secondCamera = image.Pt(460, 341), image.Pt(950, 341)
)

// cell is a button of a list that has two to a row.
func cell(n int) image.Point { return image.Pt(460+490*(n%2), 225+76*(n/2)) }

// besideThePanel is what an open panel leaves of a window of 960x540.
var besideThePanel = image.Rect(540, 0, 960, 540)

// openScenePage shows a scene's colours in a window, and opens the panel.
func (m machine) openScenePage(arguments ...string) *spotWindow {
	m.t.Helper()
	return m.start(append(arguments, "--desktop", "--validate", "--eye-size", "960x540", "--show", "albedo")...).atScenePage()
}

// atScenePage puts the window in the screen's corner, where Wine does not.
func (p *process) atScenePage() *spotWindow {
	p.t.Helper()
	w := &spotWindow{area: image.Rect(0, 0, 960, 540), process: p}
	w.untilSaid(controlsMessage)
	w.id = w.xdotool("search", "--sync", "--onlyvisible", "--name", "^vrrender$")
	w.xdotool("windowmove", w.id, "0", "0", "windowfocus", w.id, "mousemove", "950", "530", "key", "Tab")
	w.until(func() error {
		if red, _, blue, _ := w.screen().At(40, 32).RGBA(); red > 0x4000 || blue < 0xd000 {
			return errors.New("the panel has not opened at its Scene page")
		}
		return nil
	})
	return w
}

// untilColoured waits for many pixels beside the panel to be of a colour, to within a tenth of each channel's range.
func (w *spotWindow) untilColoured(red, green, blue int) {
	w.t.Helper()
	w.until(func() error {
		screen, found := w.screen(), 0
		for y := range besideThePanel.Max.Y {
			for x := besideThePanel.Min.X; x < besideThePanel.Max.X; x++ {
				r, g, b, _ := screen.At(x, y).RGBA()
				if max(math.Abs(float64(int(r>>8)-red)), math.Abs(float64(int(g>>8)-green)), math.Abs(float64(int(b>>8)-blue))) < 25 {
					found++
				}
			}
		}
		if found < 3000 {
			return fmt.Errorf("%d pixels are about %d,%d,%d", found, red, green, blue)
		}
		return nil
	})
}

// untilSaved returns the picture whose path is printed as the given line, counted from 0.
func (p *process) untilSaved(line int) (picture image.Image) {
	p.t.Helper()
	p.until(func() error {
		lines := strings.SplitAfter(string(p.read(p.stdout.Name())), "\n")
		if len(lines) < line+2 {
			return fmt.Errorf("it has printed only %q", lines)
		}
		picture = p.picture(strings.ReplaceAll(strings.TrimSpace(lines[line]), `\`, "/")) // as Windows prints it
		return nil
	})
	return picture
}

func TestAClickChangesTheSofasVariantWithNoReload(t *testing.T) {
	const original, grey, palePink = 0, 3, 5
	w := rigged(t).openScenePage(testenv.Shared(t, "materials", "GlamVelvetSofa.glb"), "--position", "-0.8,0.8,2", "--look-at", "-0.8,0.4,0")
	w.click(variantsSection, variantsSection)
	// These are the file's base colours, in sRGB.
	w.click(cell(palePink), cell(original))
	w.untilColoured(226, 192, 194)
	w.click(cell(grey), cell(palePink))
	w.untilColoured(137, 137, 130)
	if r := w.interrupt().succeeded().valid(); strings.Contains(r.stderr, "loaded ") {
		t.Errorf("want no reload from %v", r)
	}
}

func TestTheMouseOpensAFileChoosesFromItAndSharesAView(t *testing.T) {
	m := rigged(t)
	m.writeQuad("first.gltf", `"scale": [1, 1, 1]`, 0.5)
	m.writeShowroom()
	w := m.openScenePage("first.gltf", "--time", "1")
	w.click(filesSection, filesSection)
	secondFile := image.Pt(800, 417)
	w.until(func() error {
		if screen := w.screen(); screen.At(412, 220) == screen.At(412, 380) {
			return errors.New("the folder is not listed")
		}
		return nil
	})
	w.click(secondFile, secondFile)
	w.untilSaid("loaded ")
	w.click(variantsSection, variantsSection)
	w.click(cell(1), cell(0))
	w.untilColoured(255, 0, 0)

	for _, button := range []image.Point{viewsSection, secondCamera, rememberView, copyView, leftAction} {
		w.click(button, button)
	}
	flat := w.untilSaved(1)
	w.click(rightAction, rightAction)
	around := w.untilSaved(2)
	r := w.interrupt().succeeded().valid().said("loaded ")

	// The square is 2 m across, 9 m away, and has slid a metre to the right.
	side := 2 * 270 / math.Tan(32.5*degree) / 9
	if got, want := unlike(flat, flat.Bounds(), flat.At(0, 0)), image.Rect(480, 270-int(side/2), 480+int(side), 270+int(side/2)); flat.Bounds() != w.area || !near(got, want) {
		t.Errorf("a picture of %v has %v drawn, want only the square at %v", flat.Bounds(), got, want)
	}
	pixels := func(metres float64) int { return int(math.Atan(metres/9) / degree * 6) }
	if got, want := unlike(around, around.Bounds(), around.At(0, 0)), image.Rect(1080, 540-pixels(1), 1080+pixels(2), 540+pixels(1)); around.Bounds().Dx() != 2160 || !near(got, want) {
		t.Errorf("a panorama of %v has %v drawn, want only the square at %v", around.Bounds(), got, want)
	}
	kept, err := os.ReadFile(filepath.Join(filepath.Dir(m.settingsPath()), "viewpoints.json"))
	if !strings.HasPrefix(r.stdout, "--position 0,0,9 --look-at 0,0,") || !strings.Contains(string(kept), "shop.gltf") {
		t.Errorf("want the far camera's flags from %v, and a viewpoint in %q (%v)", r, kept, err)
	}
}

func TestAViewFromAboveABuildingIsOrbitedHoweverItIsReached(t *testing.T) {
	m := rigged(t)
	m.write("cameras.gltf", []byte(`{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}], "cameras": [{"type": "perspective"}, {"type": "perspective"}],
		"nodes": [{"camera": 0, "translation": [1.5, 4, 5.5], "rotation": [-0.38268343, 0, 0, 0.92387953]}, {"camera": 1, "translation": [0.5, 1.2, 3]}]}`))
	w := m.openScenePage(append(m.flatWithSpot(spotOnTheWall), "cameras.gltf", "--section", "2.2")...)
	untilSeenFrom := func(pose mgl32.Mat4, shift image.Point) {
		t.Helper()
		up := math.Tan(32.5 * degree)
		camera := pinhole{pose, w.area.Add(shift), up * 960 / 540, up}
		w.until(func() error { return camera.seesWithin(w.screen(), besideThePanel.Sub(shift), 3) })
	}
	// The first camera's line of sight is nearest to the flat's middle after 3 m. An orbit shows in the middle of what the panel leaves.
	untilOrbitedBy := func(yaw float32) {
		t.Helper()
		pivot := placed(1.5, 4, 5.5, 0, -45).Mul4x1(mgl32.Vec4{0, 0, -3, 1})
		untilSeenFrom(placed(pivot.X(), pivot.Y(), pivot.Z(), yaw, -45).Mul4(mgl32.Translate3D(0, 0, 3)), image.Pt(524/2, 0))
	}
	drag := func(to string) {
		w.xdotool("mousemove", "800", "100", "mousedown", "1", "mousemove", to, "100", "mouseup", "1")
	}
	untilOrbitedBy(0)
	w.click(secondCamera, secondCamera)
	untilSeenFrom(placed(0.5, 1.2, 3, 0, 0), image.Point{})
	drag("750")
	untilSeenFrom(placed(0.5, 1.2, 3, 10, 0), image.Point{})
	w.click(backToStart, backToStart)
	untilOrbitedBy(0)
	drag("850")
	untilOrbitedBy(-20)

	w.click(rememberView, rememberView)
	w.click(backToStart, backToStart)
	untilOrbitedBy(0)
	w.click(firstView, firstView)
	untilOrbitedBy(-20)
	drag("750")
	untilOrbitedBy(0)
	w.escape()
}

func near(a, b image.Rectangle) bool { return a.In(b.Inset(-2)) && b.In(a.Inset(-2)) }

func TestAWearersPictureHasNoControllerRayOrMask(t *testing.T) {
	w := wear(t, 2.9, standingHeight, 2)
	panel := w.openPanel()
	w.click(panel, leftAction)
	flat := w.untilSaved(0)
	w.hands[input.Right].Pose = testenv.PoseOf(placed(0, 1, 0.1, 0, 0))
	w.act() // the eyes get their pictures again
	w.interrupt().succeeded().valid()

	// The floor is black, as the background is.
	drawn, pixelsAMetre := unlike(flat, flat.Bounds(), flat.At(0, 0)), 270/math.Tan(32.5*degree)/2
	seen := slices.ContainsFunc([]float32{standingHeight, standingHeight + 0.08}, func(eyes float32) bool {
		from := spotCentre.Sub(mgl32.Vec3{2.9, eyes, 0})
		centre := image.Pt(480+int(float64(from.X())*pixelsAMetre), 270-int(float64(from.Y())*pixelsAMetre))
		return near(drawn, image.Rectangle{centre, centre}.Inset(-int(0.05*pixelsAMetre)))
	})
	if flat.Bounds().Size() != image.Pt(960, 540) || !seen {
		t.Errorf("a picture of %v has %v drawn, want only the spot", flat.Bounds(), drawn)
	}
}
