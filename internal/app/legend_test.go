package app

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/display"
	"vrrender/internal/ui"
	"vrrender/scenes"
	"vrrender/scenes/lettering"
	"vrrender/visibility"
)

func sheetOf(size image.Point, panelOpen bool) sheet {
	const up = 0.57
	right := float32(math.Atan(math.Tan(up) * float64(size.X) / float64(size.Y)))
	eye := visibility.Eye{Pose: visibility.Facing(mgl32.Vec3{}, 0, 0), FOV: visibility.FOV{Left: -right, Right: right, Up: up, Down: -up}}
	on := sheet{view: eye.View(visibility.Facing(mgl32.Vec3{4, 1, 2}, 1, -0.3)), size: size}
	if panelOpen {
		on.panel = ui.Covered(size)
	}
	return on
}

// drawnAt is where the renderer would put a label's plate.
func (s sheet) drawnAt(label scenes.Label) image.Rectangle {
	plate := new(lettering.Typesetter).Set([]scenes.Label{label}, nil, []visibility.View{s.view}, s.size.Y)[0]
	pixel := func(point mgl32.Vec3) image.Point {
		at := mgl32.TransformCoordinate(point, s.view.WorldToClip())
		return image.Pt(int((at.X()+1)/2*float32(s.size.X)), int((at.Y()+1)/2*float32(s.size.Y)))
	}
	const softEdge = 4
	return image.Rectangle{pixel(plate.From.Add(plate.UpAtFrom)), pixel(plate.To.Sub(plate.UpAtTo))}.Inset(softEdge)
}

func TestTheKeysTheHintAndThePanelNeverOverlap(t *testing.T) {
	for _, c := range []struct {
		size      image.Point
		panelOpen bool
		labels    int
	}{
		{image.Pt(1280, 720), true, 2},
		{image.Pt(800, 600), true, 2},
		{image.Pt(600, 900), true, 2},
		{image.Pt(600, 480), true, 0},
		{image.Pt(400, 400), true, 1},
		{image.Pt(600, 480), false, 2},
		{image.Pt(320, 240), false, 2},
	} {
		var l legend
		var overlay scenes.Overlay
		on := sheetOf(c.size, c.panelOpen)
		show := func() {
			overlay.Clear()
			l.show(&overlay, &display.Frame{}, on, mgl32.Vec2{}, keysFor(orbiting, true, true), true)
			l.showHint(&overlay, on, "Measure from a surface")
		}
		if n := testing.AllocsPerRun(3, show); n > 0 || len(overlay.Labels) != c.labels {
			t.Errorf("%+v: it shows %+v, and allocates %v times", c, overlay.Labels, n)
		}
		taken := []image.Rectangle{on.panel}
		for _, label := range overlay.Labels {
			plate := on.drawnAt(label)
			for _, other := range taken {
				if plate.Empty() || plate.Overlaps(other) || !plate.In(image.Rectangle{Max: c.size}) {
					t.Errorf("%+v: %q is at %v, beside %v", c, label.Text, plate, other)
				}
			}
			taken = append(taken, plate)
		}
	}
}

func TestTheKeysWaitForAPanelThatCoversThem(t *testing.T) {
	var l legend
	listedAfter := func(seconds int, panelOpen bool) bool {
		var overlay scenes.Overlay
		for range 10 * seconds {
			overlay.Clear()
			l.show(&overlay, &display.Frame{Elapsed: time.Second / 10, Touched: true}, sheetOf(image.Pt(600, 480), panelOpen), mgl32.Vec2{}, commonKeys, true)
		}
		return len(overlay.Labels) > 0
	}
	if got, want := [...]bool{listedAfter(60, true), listedAfter(10, false), listedAfter(3, false)}, [...]bool{false, true, false}; got != want {
		t.Errorf("with the panel open, just closed and long closed, listed is %v, want %v", got, want)
	}
}
