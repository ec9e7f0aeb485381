package e2e

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
)

// movedSpot writes the spot's scene with another translation.
func (m machine) movedSpot(name string, side float32, translation string) string {
	m.t.Helper()
	m.spotScene(side)
	usual := fmt.Appendf(nil, "%g, %g, %g", spotCentre.X(), spotCentre.Y(), spotCentre.Z())
	m.write(name, bytes.Replace(m.read("spot.gltf"), usual, []byte(translation), 1))
	return name
}

func (m machine) wantCoverage(want int, arguments ...string) {
	m.t.Helper()
	if got := m.pixelsCovered(append(arguments, "--eye-size", "96x96")...); want < 100 || got < want*95/100 || got > want*105/100 {
		m.t.Errorf("%v covers %d pixels, want %d", arguments, got, want)
	}
}

func TestAnySizeAndOriginIsFramedAlike(t *testing.T) {
	m := bare(t)
	want := m.pixelsCovered(m.movedSpot("metre.gltf", 0.707, "0,0,0"), "--eye-size", "96x96")
	m.wantCoverage(want, m.movedSpot("tiny.gltf", 0.002, "0.3,0,0"))
	m.wantCoverage(want, m.movedSpot("far.gltf", 0.707, "6000000.3,0,-4000000.1"))
	m.wantCoverage(want, m.movedSpot("vast.gltf", 20000, "0,0,0"))
	if r := m.glance("tiny.gltf", "--screenshot", "a.png"); !strings.Contains(r.stderr, "2.83 mm across") {
		t.Errorf("the enlargement is not mentioned in %q", r.stderr)
	}
}

func TestPositionsAreInTheFilesCoordinates(t *testing.T) {
	m := bare(t)
	want := m.pixelsCovered(m.movedSpot("near.gltf", 0.1, "0,0,0"), "--position", "0,0,0.2", "--look-at", "0,0,0", "--eye-size", "96x96")
	m.wantCoverage(want, m.movedSpot("far.gltf", 0.1, "0,0,9000000.3"), "--position", "0,0,9000000.5", "--look-at", "0,0,9000000.3")
}

func TestAHashChoosesASceneUnlessAFileHasThatName(t *testing.T) {
	m := bare(t)
	model := sampleModel(t, "MultipleScenes/glTF/MultipleScenes.gltf")
	if triangle, square := m.pixelsCovered(model+"#0"), m.pixelsCovered(model+"#1"); triangle == 0 || square < triangle*3/2 {
		t.Errorf("the triangle covers %d pixels, and the square %d", triangle, square)
	}
	m.glance(model+"#2").refused(1, `no scene "2"`)
	m.movedSpot("a", 1, "0,0,0")
	m.glance(m.movedSpot("a#7", 1, "0,0,0"), "a#7#0", "--screenshot", "a.png").succeeded()
}
