package headset

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/synctest"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/display"
	"vrrender/internal/native/vk"
	"vrrender/internal/native/xr"
	"vrrender/internal/native/xr/xrtest"
	"vrrender/internal/viewer/input"
	"vrrender/visibility"
)

// walk has a runtime and a caller both behave at random. The runtime checks the calls, and the walk what is shown.
type walk struct {
	*wearer
	random *rand.Rand
	// last is the picture that must be repeated. mayForget says that a recentring has been announced and not yet told.
	last      *[2]xrtest.View
	mayForget bool
}

func (w *walk) oneIn(n int) bool { return w.random.IntN(n) == 0 }

func TestARandomWalkKeepsTheRules(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { takeWalk(t, seed) }) // an idle session's pauses then take no time
		})
	}
}

func takeWalk(t *testing.T, seed uint64) {
	w, script := &walk{random: rand.New(rand.NewPCG(seed, 0))}, xrtest.Start(t)
	for _, extension := range append([]string{}, script.Extensions[1:]...) {
		if w.oneIn(4) {
			script.Without(extension)
		}
	}
	if seed%2 == 1 {
		script.OfferFourViews()
	}
	script.Spaces, script.Controllers = script.Spaces[:2+w.random.IntN(3)], index
	w.wearer = wear(t, script)
	script.Busy = func(vk.Format) bool { return w.oneIn(8) }
	script.RefusesImages = func(*xr.SwapchainCreateInfo) bool { return w.oneIn(4) }
	mostHandles := script.Handles() + 7 // a retired canvas, and one with more swapchains than the first
	for range 1000 {
		w.disturb()
		w.step()
		if script.Handles() > mostHandles {
			t.Fatalf("%d handles are live, want at most %d", script.Handles(), mostHandles)
		}
	}
	if c := w.Counts(); c.Shown+c.Repeated+c.Empty != len(script.Frames) || min(c.Shown, c.Repeated, c.Empty, c.Late) == 0 {
		t.Errorf("counted %+v of %d frames", c, len(script.Frames))
	}
	w.finish()
}

// disturb has things happen between frames.
func (w *walk) disturb() {
	r := w.script
	for _, trouble := range []*bool{&r.TakenOff, &r.Unfocused, &r.Untracked, &r.Hidden} {
		*trouble = *trouble && !w.oneIn(3) || w.oneIn(40)
	}
	r.Head = visibility.Facing(mgl32.Vec3{w.random.Float32(), 1 + w.random.Float32(), 0}, w.random.Float32(), 0)
	switch w.random.IntN(40) {
	case 0:
		r.Recentre(1)
		w.mayForget = true
	case 1:
		r.ChangeMask(0, nil)
	case 2:
		r.ChangeMask(0, r.Headset.Eyes[1].Mask)
	case 3:
		r.Gaze = &panelPose
	case 4:
		r.Gaze = nil
	case 5:
		r.Stall = w.random.IntN(50)
	case 6, 7, 8, 9:
		err := w.Configure(display.Live{RenderScale: float64(1+w.random.IntN(3)) / 2, Preferences: display.Preferences{
			RefreshRate: float64(50 * w.random.IntN(4)), Performance: display.Performance(w.random.IntN(5)),
			EyeTracking: w.oneIn(2), SubmitDepth: w.oneIn(2), MotionVectors: display.MotionVectors(w.random.IntN(3)),
		}})
		if !errors.Is(err, xr.ErrorFeatureUnsupported) {
			check(w.t, err)
		}
	}
}

// step runs one frame, and checks what it submits.
func (w *walk) step() {
	r, before, wasReady := w.script, len(w.script.Frames), w.session.running
	frame, err := w.Begin()
	check(w.t, err)
	if frame == nil {
		if len(r.Frames) == before && !r.TakenOff {
			w.t.Fatal("the frames stopped")
		}
		if len(r.Frames) > before && r.Untracked && !r.Hidden && wasReady {
			w.checkRepeat()
		}
		return
	}
	if frame.Tracking.Recentred != w.mayForget || (frame.Tracking.Hands == [2]input.Hand{}) != r.Unfocused {
		w.t.Fatalf("got %+v, with a recentring due %v, and unfocused %v", frame.Tracking, w.mayForget, r.Unfocused)
	}
	if w.mayForget {
		w.last, w.mayForget = nil, false
	}
	frame.Haptic[0] = w.oneIn(2)
	drawn, panelDrawn := !w.oneIn(3) && w.target() != nil, w.oneIn(2) && w.panelTarget() != nil
	check(w.t, w.End())
	got := r.LastFrame()
	if (got.Quad != nil) != panelDrawn {
		w.t.Fatalf("the quad is %+v, and the panel drawn %v", got.Quad, panelDrawn)
	}
	if !drawn {
		w.checkRepeat()
		return
	}
	if w.last = got.Views; !samePose(got.Views[1].Pose, r.Head.Mul(r.Headset.Eyes[1].Pose)) || sizeOf(got) != w.upcoming().Size() {
		w.t.Fatalf("a new picture was submitted as %+v", got.Views)
	}
}

func (w *walk) checkRepeat() {
	if w.last != nil && !w.mayForget {
		w.mustRepeat(xrtest.Frame{Views: w.last}, "with no picture")
	} else if views := w.script.LastFrame().Views; views != nil {
		w.t.Fatalf("submitted %+v, with no picture to repeat", views)
	}
}

// finish ends the run in one of the ways that it can end.
func (w *walk) finish() {
	r, want := w.script, display.ErrLost
	switch w.random.IntN(4) {
	case 0:
		r.Quit, want = true, display.ErrClosed
	case 1:
		r.Losing = true
	case 2:
		r.Dead = true
	default: // the caller leaves in mid-frame
		r.TakenOff, r.Untracked, r.Hidden = false, false, false
		w.begin()
		w.picture()
		w.panel()
		return
	}
	if err := w.untilError(); !errors.Is(err, want) {
		w.t.Errorf("ended with %v, want %v", err, want)
	}
}
