package app

import (
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/display"
	"vrrender/internal/viewer/input"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/scenes/lettering"
)

const (
	// legendTime is how long the keys stay listed once the user has begun, and legendFade how long they take to go.
	legendTime, legendFade = 12 * time.Second, 500 * time.Millisecond

	orbitKeys  = "Drag\tOrbit\nWheel\tZoom\nMiddle-drag\tPan\nDouble-click\tFocus\nO\tFrame the model\n"
	lookKeys   = "Drag\tLook round\n"
	flyKeys    = lookKeys + "W A S D\tFly\nQ E\tSink, rise\nWheel\tPace\n"
	toolKeys   = "Esc\tPut the tool away\nTab\tOther tools\nH\tThese keys"
	commonKeys = "R\tBack to the start\nTab\tCut, measure, settings\nH\tThese keys"
)

func keysFor(g gait, inPlace, hasTool bool) string {
	switch {
	case hasTool && g == orbiting:
		return "Right-drag\tOrbit\nWheel\tZoom\nMiddle-drag\tPan\n" + toolKeys
	case hasTool:
		return "Right-drag\tLook round\nW A S D\tMove\n" + toolKeys
	case g == walking:
		return lookKeys + "W A S D\tWalk\nShift\tHurry\nF\tFly through walls\nO\tOrbit\n" + commonKeys
	case g == orbiting && inPlace:
		return orbitKeys + "F\tWalk\n" + commonKeys
	case g == orbiting:
		return orbitKeys + "F\tFly\n" + commonKeys
	case inPlace:
		return flyKeys + "F\tWalk\nO\tOrbit\n" + commonKeys
	}
	return flyKeys + "O\tOrbit\n" + commonKeys
}

// legend lists the window's keys in its corner. It goes after a while, and comes back when they change or the mouse goes there.
type legend struct {
	text  string
	left  time.Duration
	begun bool
	// pinned says that the user has asked for it.
	pinned bool
	// hint is a tool's, and hintText that as it is shown.
	hint, hintText string
	// taken is where the list is in this frame, and ruler only measures.
	taken image.Rectangle
	ruler lettering.Typesetter
}

// showsHints is false of a debug view, whose pixels are data.
func (c *Config) showsHints() bool {
	return c.Settings.Motion.Hints && c.Settings.Render.Show == passes.Final
}

// show takes where the mouse is from 0 to 1 across and down. While the panel would cover some of the list, that waits.
func (l *legend) show(overlay *scenes.Overlay, frame *display.Frame, on sheet, mouse mgl32.Vec2, text string, wanted bool) {
	const corner = 0.9
	plate := l.plate(text, on.size, on.size.X-on.margin(), on.size.Y-on.margin())
	covered := plate.Overlaps(on.panel)
	switch {
	case frame.Command == input.ShowKeys:
		l.pinned, l.left = l.left == 0, 0
	case wanted && text != l.text:
		l.left = legendTime
	case wanted && frame.Pointer.Present && min(mouse.X(), mouse.Y()) > corner:
		l.left = max(l.left, 2*legendFade)
	case l.begun && !covered || !wanted:
		l.left = max(l.left-min(frame.Elapsed, legendFade), 0)
	}
	if l.text, l.begun = text, l.begun || frame.Touched; l.pinned {
		l.left = legendFade
	}
	if l.taken = (image.Rectangle{}); l.left > 0 && !covered {
		l.taken = plate
		overlay.Labels = append(overlay.Labels, on.label(text, plate, max(1-float32(l.left)/float32(legendFade), 0)))
	}
}

// showHint says what the left button would do: at the foot of the window, or above the keys if they are there.
func (l *legend) showHint(overlay *scenes.Overlay, on sheet, hint string) {
	if hint == "" {
		return
	}
	if hint != l.hint {
		l.hint, l.hintText = hint, "Left button\t"+hint
	}
	plate := l.plate(l.hintText, on.size, on.middle(), on.size.Y-on.margin())
	if plate = plate.Add(image.Pt(min(plate.Dx()/2, on.size.X-on.margin()-on.middle()), 0)); plate.Overlaps(l.taken) {
		plate = l.plate(l.hintText, on.size, l.taken.Max.X, l.taken.Min.Y-on.margin())
	}
	if !plate.Overlaps(on.panel) {
		overlay.Labels = append(overlay.Labels, on.label(l.hintText, plate, 0))
	}
}

// plate is the pixels that a text takes, given its lower right corner.
func (l *legend) plate(text string, window image.Point, right, bottom int) image.Rectangle {
	size := l.ruler.FlatSize(text, window.Y)
	return image.Rect(right-int(size.X()+1), bottom-int(size.Y()+1), right, bottom)
}
