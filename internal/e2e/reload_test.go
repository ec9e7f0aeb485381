package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"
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
func (w *spotWindow) untilAlerted() {
	w.t.Helper()
	w.until(func() error {
		if screen := w.screen(); unlike(screen, w.area, screen.At(1, 1)).Dx() < 200 {
			return errors.New("the window shows no alert")
		}
		return nil
	})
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

	w.write("spot.gltf", original[:100])
	w.untilSaid("keeping the old scene: spot.gltf")
	w.untilAlerted()
	w.untilCameraIs(placed(1.55, 1.1, 1, -10, 0))

	w.write("spot.gltf", original)
	w.untilCameraIs(placed(1.3, 1.1, 1, -10, 0))
	w.escape()
}

func TestADroppedSceneOpensAtItsOwnStartAndIsWatched(t *testing.T) {
	w := openSpotWindow(t)
	w.write("notes.txt", []byte("not a scene"))
	w.drop("notes.txt")
	w.untilSaid("keeping the old scene: " + w.path("notes.txt"))
	w.untilAlerted()

	w.writeSpotSeenFrom("other one.GLTF", 1.8, 1.3, 1.5)
	w.drop("notes.txt", "other one.GLTF")
	w.untilCameraIs(placed(1.8, 1.3, 1.5, 0, 0))

	w.write("other one.GLTF", bytes.Replace(w.read("other one.GLTF"), []byte("[1.5, 1.2, 0]"), []byte("[1.5, 1, 0]"), 1))
	w.untilCameraIs(placed(1.8, 1.5, 1.5, 0, 0))
	w.resize(image.Pt(300, 200))
	w.untilCameraIs(placed(1.8, 1.5, 1.5, 0, 0))
	w.escape()
}
