package headset

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/native/xr/xrtest"
	"vrrender/visibility"
)

// patience only ends a hang. It replaces the limits that a busy machine could pass, and synctest's clock tests those.
const patience = 2 * time.Minute

func init() {
	answerNotice, answerLimit, exitLimit, recordLimit = patience/2, patience, patience, patience
}

// everything asks for each feature that needs no more than a yes.
var everything = display.Live{RenderScale: 1, Preferences: display.Preferences{EyeTracking: true, SubmitDepth: true}}

var panelPose = visibility.Facing(mgl32.Vec3{0, 1.6, -1}, 0, 0)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func near(a, b mgl32.Vec3) bool { return a.Sub(b).Len() < 1e-4 }

func samePose(a, b visibility.Pose) bool {
	return near(a.Position, b.Position) && near(a.Apply(visibility.Forward), b.Apply(visibility.Forward)) && near(a.Apply(visibility.Up), b.Apply(visibility.Up))
}

// wearer drives an open display, which it closes when the test ends.
type wearer struct {
	*Display
	t *testing.T
	// script is nil with a real runtime.
	script *xrtest.Runtime
	// said is the display's messages, and log what validation found.
	said, log strings.Builder
	closed    bool
}

func (w *wearer) options(live display.Live) display.Options {
	return display.Options{
		GPU: gpu.Options{Validation: &gpu.Validation{Log: &w.log}}, Live: live,
		Say: func(message string) { w.said.WriteString(message + "\n") },
	}
}

func (w *wearer) open(options display.Options) *wearer {
	w.t.Helper()
	var err error
	w.Display, err = Open(w.t.Context(), options)
	check(w.t, err)
	w.t.Cleanup(w.close)
	return w
}

func (w *wearer) close() {
	if w.closed {
		return
	}
	w.Close()
	if w.closed = true; w.log.Len() > 0 {
		w.t.Errorf("validation found:\n%s", &w.log)
	}
}

// wear opens the scripted runtime.
func wear(t *testing.T, script *xrtest.Runtime) *wearer {
	t.Helper()
	w := &wearer{t: t, script: script}
	return w.open(w.options(everything))
}

// begin returns the next frame that there is to draw.
func (w *wearer) begin() *display.Frame {
	w.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		if frame, err := w.Begin(); err != nil || frame != nil {
			check(w.t, err)
			return frame
		}
	}
	w.t.Fatal("no frame came")
	return nil
}

// pass runs a frame that the display must keep to itself.
func (w *wearer) pass() {
	w.t.Helper()
	if frame, err := w.Begin(); frame != nil || err != nil {
		w.t.Fatalf("got the frame %+v with %v, want neither", frame, err)
	}
}

// untilError runs frames until Begin fails.
func (w *wearer) untilError() error {
	for range 500 {
		frame, err := w.Begin()
		if frame != nil {
			err = w.End()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// frame runs one frame, with steps between its Begin and its End.
func (w *wearer) frame(steps ...func()) *display.Frame {
	w.t.Helper()
	frame := w.begin()
	for _, step := range steps {
		step()
	}
	check(w.t, w.End())
	return frame
}

// submit runs one frame, and returns what the scripted runtime got.
func (w *wearer) submit(steps ...func()) xrtest.Frame {
	w.t.Helper()
	w.frame(steps...)
	return w.script.LastFrame()
}

func (w *wearer) target() *gpu.Target {
	w.t.Helper()
	target, err := w.Picture()
	check(w.t, err)
	return target
}

func (w *wearer) picture() { w.target() }

func (w *wearer) panelTarget() *display.Panel {
	w.t.Helper()
	panel, err := w.Panel()
	if check(w.t, err); panel != nil {
		panel.Pose, panel.Metres = panelPose, 0.5
	}
	return panel
}

func (w *wearer) panel() { w.panelTarget() }

// configure applies a change to the options in force.
func (w *wearer) configure(change func(*display.Live)) error {
	live := w.Display.options.Live
	change(&live)
	return w.Configure(live)
}

func (w *wearer) scale(factor float64) error {
	return w.configure(func(live *display.Live) { live.RenderScale = factor })
}

func (w *wearer) upcoming() gpu.Target {
	target, _ := w.Upcoming()
	return target
}

func (w *wearer) mustHaveSaid(text string) {
	w.t.Helper()
	if !strings.Contains(w.said.String(), text) {
		w.t.Errorf("want %q among the messages:\n%s", text, &w.said)
	}
}

func (w *wearer) mustRepeat(picture xrtest.Frame, when string) {
	w.t.Helper()
	want := *picture.Views
	want[0].Motion, want[1].Motion = xrtest.Motion{}, xrtest.Motion{} // it has not moved again
	if got := w.script.LastFrame().Views; got == nil || *got != want {
		w.t.Errorf("%s: submitted %+v, want %+v again", when, got, want)
	}
}

func sizeOf(frame xrtest.Frame) image.Point { return frame.Views[0].Rect.Size() }
