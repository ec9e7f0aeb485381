package headset

import (
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/display"
	"vrrender/internal/native/xr"
	"vrrender/internal/native/xr/xrtest"
	"vrrender/scenes"
	"vrrender/visibility"
)

func TestEachFloorIsAtZeroAndFollowsRecentring(t *testing.T) {
	// The scripted head is 1.5 m up. With LOCAL alone, that can only be guessed.
	for spaces, head := range map[int]mgl32.Vec3{4: {0, 1.5, 0}, 3: {0.5, 1.5, -1}, 2: {0, scenes.EyeHeight, 0}} {
		t.Run("", func(t *testing.T) {
			script := xrtest.Start(t)
			script.Spaces = script.Spaces[:spaces]
			w := wear(t, script)
			frame := w.frame(w.picture)
			for n, view := range frame.Views {
				if !near(view.Head, head) || !samePose(view.Pose, frame.Tracking.Head.Mul(script.Headset.Eyes[n].Pose)) {
					t.Errorf("in %s, eye %d is at %v of the head %v, want a head at %v", w.Describe().Floor, n, view.Pose, view.Head, head)
				}
			}

			script.Recentre(3)
			for n, want := range []bool{false, false, true, false} {
				if got, repeated := w.frame().Tracking.Recentred, script.LastFrame().Views != nil; got != want || repeated != (n < 2) {
					t.Errorf("frame %d after the event: recentred %v, and the old picture shown %v", n+1, got, repeated)
				}
			}
			script.Recentre(1)
			script.Hidden = true
			w.pass()
			if script.Hidden = false; !w.frame().Tracking.Recentred {
				t.Error("a change during an empty frame was never told")
			}
		})
	}
}

func TestAChangedOrEmptyMaskArrives(t *testing.T) {
	script := xrtest.Start(t)
	w := wear(t, script)
	right := w.frame().Views[1].Mask
	for _, mask := range []*visibility.Mask{{Vertices: []mgl32.Vec2{{0, 0}, {1, 0}, {0, 1}}, Indices: []uint32{0, 1, 2}}, nil} {
		script.ChangeMask(0, mask)
		if views := w.frame().Views; !reflect.DeepEqual(views[0].Mask, mask) || right == nil || views[1].Mask != right {
			t.Errorf("got %v on the left, want %v, and the right as it was", views[0].Mask, mask)
		}
	}
}

func TestGazeIsFollowedInStepsAndLetGoAfterABlink(t *testing.T) {
	script := xrtest.Start(t)
	w := wear(t, script)
	look := func(degrees float32) {
		pose := visibility.Facing(mgl32.Vec3{}, mgl32.DegToRad(degrees), 0)
		script.Gaze = &pose
	}
	// The eyes are canted 10° outwards.
	expect := func(degrees float32, when string) {
		t.Helper()
		views := w.frame().Views
		for eye, cant := range []float32{10, -10} {
			if want := visibility.Facing(mgl32.Vec3{}, mgl32.DegToRad(degrees-cant), 0).Apply(visibility.Forward); !near(views[eye].Gaze, want) {
				t.Errorf("%s, eye %d gazes along %v, want %v", when, eye, views[eye].Gaze, want)
			}
		}
	}
	expect(0, "before any gaze")
	look(20)
	expect(20, "once found")
	look(21.5)
	expect(20, "after a tremor")
	look(22.5)
	expect(22.5, "after a step")
	script.Gaze, script.Stall = nil, 18 // a fifth of a second
	expect(22.5, "in a blink")
	script.Stall = 45
	expect(0, "once lost")

	look(-15)
	expect(-15, "found again")
	check(t, w.configure(func(live *display.Live) { live.EyeTracking = false }))
	script.Stall = 45
	expect(0, "turned off")
}

func TestWithoutAnEyeTrackerTheReasonIsGiven(t *testing.T) {
	for reason, spoil := range map[string]func(*xrtest.Runtime){
		"the headset has no eye tracker":                              func(r *xrtest.Runtime) { r.NoEyeTracker = true },
		"the runtime refused the gaze action":                         func(r *xrtest.Runtime) { r.RefusedProfiles = []string{xrtest.GazeProfile} },
		"the runtime has no " + xr.EXTEyeGazeInteractionExtensionName: func(r *xrtest.Runtime) { r.Without(xr.EXTEyeGazeInteractionExtensionName) },
	} {
		t.Run(reason, func(t *testing.T) {
			script := xrtest.Start(t).OfferFourViews()
			spoil(script)
			w := wear(t, script)
			check(t, w.configure(wantVectors))
			w.frame(w.picture)
			if off := slices.DeleteFunc(w.Describe().Features(), Feature.On); len(off) != 1 || off[0].WhyNot != reason {
				t.Errorf("these are off: %+v", off)
			}
		})
	}
}
