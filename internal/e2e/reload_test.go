package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// drop drags files of the working directory onto the window.
func (w *spotWindow) drop(names ...string) {
	w.t.Helper()
	source, err := filepath.Abs("testdata/drop.c")
	check(w.t, err)
	w.tool("cc", "-o", "drop", source, "-lX11")
	var uris string
	for _, name := range names {
		uris += "file://" + w.path(name) + "\r\n"
	}
	w.tool(w.path("drop"), w.id, uris)
}

// writeSpotSeenFrom writes the spot scene with a camera that faces -Z.
func (m machine) writeSpotSeenFrom(name string, x, y, z float32) {
	m.t.Helper()
	m.write(name, bytes.Replace(bytes.Replace(m.read("spot.gltf"),
		[]byte(`[0]}]`), []byte(`[0, 1]}], "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}]`), 1),
		[]byte(`}],
		"meshes"`), fmt.Appendf(nil, `}, {"camera": 0, "translation": [%g, %g, %g]}], "meshes"`, x, y, z), 1))
}

// untilAlerted waits for a banner in the square where the panel would be, which the spot must be clear of.
// An alert goes after a while, so the failure is provoked afresh for each look.
func (w *spotWindow) untilAlerted(message string, provoke func()) {
	w.t.Helper()
	w.until(func() error {
		said := w.timesSaid(message)
		provoke()
		w.untilSaidTimes(message, said+1)
		if screen := w.screen(); unlike(screen, w.area, screen.At(1, 1)).Dx() < 200 {
			return errors.New("the window shows no alert")
		}
		return nil
	})
}

func TestAZipCanBeDroppedAndReloadsWhenItChanges(t *testing.T) {
	w := openSpotWindow(t)
	writeZip := func(place string) {
		var packed bytes.Buffer
		archive := zip.NewWriter(&packed)
		member, err := archive.Create("model/spot.gltf")
		check(t, err)
		_, err = member.Write(bytes.Replace(w.read("seen.gltf"), []byte("[1.5, 1.2, 0]"), []byte(place), 1))
		check(t, errors.Join(err, archive.Close()))
		w.write("spot.zip", packed.Bytes())
	}
	w.writeSpotSeenFrom("seen.gltf", 1.6, 1.1, 1)
	writeZip("[1.5, 1.2, 0]")
	w.drop("spot.zip")
	w.untilCameraIs(placed(1.6, 1.1, 1, 0, 0))
	writeZip("[1.75, 1.2, 0]")
	w.untilCameraIs(placed(1.35, 1.1, 1, 0, 0))
	w.escape()
}

func TestAChangedSceneReloadsUnderTheSameCamera(t *testing.T) {
	w := openSpotWindow(t)
	w.xdotool("mousedown", "1", "mousemove", "150", "100", "mouseup", "1")
	w.untilCameraIs(placed(1.3, 1.1, 1, -10, 0))
	original := w.read("spot.gltf")

	// Moving the spot to the left is as moving the camera to the right. Editors save by renaming.
	w.write("saved.tmp", bytes.Replace(original, []byte("[1.5, 1.2, 0]"), []byte("[1.25, 1.2, 0]"), 1))
	check(t, os.Rename(w.path("saved.tmp"), w.path("spot.gltf")))
	w.untilCameraIs(placed(1.55, 1.1, 1, -10, 0))

	w.untilAlerted("keeping the old scene: spot.gltf", func() { w.write("spot.gltf", original[:100]) })
	w.untilCameraIs(placed(1.55, 1.1, 1, -10, 0))

	w.write("spot.gltf", original)
	w.untilCameraIs(placed(1.3, 1.1, 1, -10, 0))
	w.escape()
}

func TestASceneReloadsAfterTheWorkingFolderIsMadeAgain(t *testing.T) {
	m := rigged(t)
	m.writeEnvironment("sky.hdr", 0)
	w := m.openSpotWindow("--environment", "sky.hdr")
	moved := bytes.Replace(w.read("spot.gltf"), []byte("[1.5, 1.2, 0]"), []byte("[1.25, 1.2, 0]"), 1)
	check(t, os.RemoveAll(w.folder))
	w.untilSaid("keeping the old scene: spot.gltf")
	check(t, os.Mkdir(w.folder, 0o777))
	w.write("spot.gltf", moved)
	w.untilSaid("cannot read the environment: open sky.hdr")
	w.writeEnvironment("sky.hdr", 0)
	w.untilSaid("loaded spot.gltf")
	w.untilCameraIs(placed(1.55, 1.1, 1, 0, 0))
	w.escape()
}

func TestAReloadThatLacksAFileIsDoneAgainWhenItComes(t *testing.T) {
	w := openSpotWindow(t)
	original, embedded := w.read("spot.gltf"), regexp.MustCompile(`data:[^,]*,([^"]*)`)
	corners, err := base64.StdEncoding.DecodeString(string(embedded.FindSubmatch(original)[1]))
	check(t, err)
	moved := bytes.Replace(embedded.ReplaceAll(original, []byte("late%20corners.bin")), []byte("[1.5, 1.2, 0]"), []byte("[1.25, 1.2, 0]"), 1)
	w.write("spot.gltf", moved)
	w.untilSaid("late%20corners.bin")
	w.write("late corners.bin", corners)
	w.untilCameraIs(placed(1.55, 1.1, 1, 0, 0))

	// A scene loads without a texture, and the spot is not white until this one comes.
	w.write("spot.gltf", bytes.Replace(original, []byte(`1]}}],`),
		[]byte(`1], "baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}], "images": [{"uri": "late.png"}],`), 1))
	w.untilSaidTimes("loaded spot.gltf", 2)
	var white bytes.Buffer
	check(t, png.Encode(&white, &image.Gray{Pix: []byte{255}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}))
	w.write("late.png", white.Bytes())
	w.untilSaidTimes("loaded spot.gltf", 3)
	w.untilCameraIs(windowStart)
	w.escape()
}

func TestADroppedSceneOpensAtItsOwnStartAndIsWatched(t *testing.T) {
	w := openSpotWindow(t)
	w.write("notes.txt", []byte("not a scene"))
	w.untilAlerted("keeping the old scene: "+w.path("notes.txt"), func() { w.drop("notes.txt") })

	w.writeSpotSeenFrom("other one.GLTF", 1.8, 1.3, 1.5)
	w.drop("notes.txt", "other one.GLTF")
	w.untilCameraIs(placed(1.8, 1.3, 1.5, 0, 0))

	w.write("other one.GLTF", bytes.Replace(w.read("other one.GLTF"), []byte("[1.5, 1.2, 0]"), []byte("[1.5, 1, 0]"), 1))
	w.untilCameraIs(placed(1.8, 1.5, 1.5, 0, 0))
	loads := w.timesSaid("loaded " + w.path("other one.GLTF"))
	w.writeEnvironment("sky.hdr", 0)
	w.drop("sky.hdr")
	w.untilSaidTimes("loaded "+w.path("other one.GLTF"), loads+1)
	w.resize(image.Pt(300, 200))
	w.untilCameraIs(placed(1.8, 1.5, 1.5, 0, 0))
	w.escape()
}

func TestAWearerIsToldOfAFailedReloadAndKeepsTheScene(t *testing.T) {
	w, shed := wearBesideAShed(t)
	const message = "keeping the old scene"
	w.until(func() error { // an alert goes after a while, so each look has a failure of its own
		said := w.timesSaid(message)
		check(t, os.WriteFile(shed, []byte(`{"asset": `), 0o644))
		w.untilSaidTimes(message, said+1)
		screen := w.screen()
		for eye, area := range monadoEyes {
			amber := 0 // as only an alert's letters are
			for n := range area.Dx() * area.Dy() {
				if r, g, b, _ := screen.At(area.Min.X+n%area.Dx(), area.Min.Y+n/area.Dx()).RGBA(); r > 0x8000 && r > g && 2*r > 3*b {
					amber++
				}
			}
			if amber < 100 {
				return fmt.Errorf("eye %d has %d pixels of an alert", eye, amber)
			}
		}
		return nil
	})
	w.untilEyesSee(mgl32.Vec3{4.6, 2.5, 0}, "green")
	w.interrupt().succeeded().valid()
}
