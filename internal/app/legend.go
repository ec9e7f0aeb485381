package app

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/display"
	"vrrender/internal/viewer/input"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/visibility"
)

const (
	// legendTime is how long the keys stay listed once the user has begun, and legendFade how long they take to go.
	legendTime, legendFade = 12 * time.Second, 500 * time.Millisecond

	orbitKeys  = "Drag\tOrbit\nWheel\tZoom\nMiddle-drag\tPan\nDouble-click\tFocus\n"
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
}

// showsHints is false of a debug view, whose pixels are data.
func (c *Config) showsHints() bool {
	return c.Settings.Motion.Hints && c.Settings.Render.Show == passes.Final
}

// show takes where the mouse is from 0 to 1 across and down.
func (l *legend) show(overlay *scenes.Overlay, frame *display.Frame, mouse mgl32.Vec2, text string, wanted bool) {
	const corner = 0.9
	switch {
	case frame.Command == input.ShowKeys:
		l.pinned, l.left = l.left == 0, 0
	case wanted && text != l.text:
		l.left = legendTime
	case wanted && frame.Pointer.Present && min(mouse.X(), mouse.Y()) > corner:
		l.left = max(l.left, 2*legendFade)
	case l.begun || !wanted:
		l.left = max(l.left-min(frame.Elapsed, legendFade), 0)
	}
	if l.text, l.begun = text, l.begun || frame.Touched; l.pinned {
		l.left = legendFade
	}
	if view := frame.Views[0]; l.left > 0 {
		overlay.Labels = append(overlay.Labels, scenes.Label{
			Text: text, At: onScreen(view, 0.99, 0.98), Pivot: mgl32.Vec2{1, -1}, Faded: max(1-float32(l.left)/float32(legendFade), 0),
		})
	}
}

// showHint says what a click would do.
func (l *legend) showHint(overlay *scenes.Overlay, frame *display.Frame, hint string) {
	if hint == "" {
		return
	}
	if hint != l.hint {
		l.hint, l.hintText = hint, "Click\t"+hint
	}
	overlay.Labels = append(overlay.Labels, scenes.Label{Text: l.hintText, At: onScreen(frame.Views[0], 0.5, 0.98), Pivot: mgl32.Vec2{0, -1}})
}

// onScreen is a place in the world that shows at a point of the picture. Far from the origin it is further off, or rounding would jumble the letters.
func onScreen(view visibility.View, across, down float32) mgl32.Vec3 {
	return view.Head.Add(view.Through(across, down).Mul(max(1, view.Head.Len())))
}
