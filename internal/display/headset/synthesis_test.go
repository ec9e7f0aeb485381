package headset

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/display"
	"vrrender/internal/native/xr"
	"vrrender/internal/native/xr/xrtest"
	"vrrender/visibility"
)

func wantVectors(live *display.Live) { live.MotionVectors = display.VectorsYUp }

// withEachExtension tests a runtime that offers both, and one that offers only the older.
func withEachExtension(t *testing.T, test func(w *wearer, extension string)) {
	for n, extension := range synthesisExtensions {
		t.Run(extension, func(t *testing.T) {
			script := xrtest.Start(t)
			script.Without(synthesisExtensions[:n]...)
			script.Without(xr.KHRCompositionLayerDepthExtensionName) // neither needs it
			w := wear(t, script)
			check(t, w.configure(wantVectors))
			test(w, extension)
		})
	}
}

// motionOf submits a picture, and returns the right eye's motion.
func (w *wearer) motionOf(change func(*display.Frame)) xrtest.Motion {
	w.t.Helper()
	change(w.begin())
	w.picture()
	check(w.t, w.End())
	return w.script.LastFrame().Views[1].Motion
}

func TestMotionVectorsGoWithTheirDepthAndTheRoomsChange(t *testing.T) {
	withEachExtension(t, func(w *wearer, extension string) {
		// The room faces -X. It goes 0.4 m of the scene forward, and turns left.
		const worldScale, turn = 0.5, 0.05
		in := func(x, yaw float32) func(*display.Frame) {
			return func(f *display.Frame) {
				f.Room, f.WorldScale = visibility.Facing(mgl32.Vec3{x, 2, 3}, math.Pi/2+yaw, 0), worldScale
			}
		}
		w.motionOf(in(7, 0))
		got, rect := w.motionOf(in(6.6, turn)), image.Rect(0, 0, xrtest.MotionWidth, xrtest.MotionHeight)
		if got.Extension != extension || got.Vectors.Rect != rect || got.Depth.Rect != rect || got.Vectors.Layer != 1 || got.Depth.Layer != 1 || got.Vectors.Release != 2 {
			w.t.Errorf("submitted %+v", got)
		}
		if want := visibility.Facing(mgl32.Vec3{0, 0, -0.4 * worldScale}, turn, 0); !samePose(got.RoomChange, want) {
			w.t.Errorf("the room changed by %+v, want %+v", got.RoomChange, want)
		}
		if metres := got.Depth.Distance(visibility.Near / 3); math.Abs(float64(metres)-3*worldScale) > 1e-4 {
			w.t.Errorf("3 m of the scene decodes as %v m", metres)
		}
		if allocs := testing.AllocsPerRun(5, func() { w.eyes.layer() }); allocs != 0 {
			w.t.Errorf("the layer takes %v allocations", allocs)
		}
	})
}

func TestVectorsThatDoNotFollowOnAreNotUsed(t *testing.T) {
	withEachExtension(t, func(w *wearer, _ string) {
		for name, interrupt := range map[string]func(*display.Frame){
			"a teleport":    func(f *display.Frame) { f.Room.Position[0] = 3 },
			"a snap turn":   func(f *display.Frame) { f.Room = visibility.Facing(mgl32.Vec3{}, math.Pi/12, 0) },
			"another scene": func(f *display.Frame) { f.Cut = true },
			"another size":  func(f *display.Frame) { f.WorldScale = 2 },
		} {
			w.submit(w.picture)
			if w.submit(w.picture).Views[0].Motion == (xrtest.Motion{}) || w.motionOf(interrupt) != (xrtest.Motion{}) {
				w.t.Errorf("want vectors up to %s, and none across it", name)
			}
		}
		w.submit(w.picture)
		for name, interrupt := range map[string]func(){
			"a repeat":     func() { drawn := w.script.LastFrame(); w.frame(); w.mustRepeat(drawn, "with no picture") },
			"no frame":     func() { w.script.Hidden = true; w.pass(); w.script.Hidden = false },
			"a new canvas": func() { check(w.t, w.scale(2)) },
		} {
			interrupt()
			if w.submit(w.picture).Views[0].Motion != (xrtest.Motion{}) || w.submit(w.picture).Views[0].Motion == (xrtest.Motion{}) {
				w.t.Errorf("want no vectors just after %s, and then some", name)
			}
		}
	})
}

func TestMotionVectorsThatCannotBeHadAreDoneWithout(t *testing.T) {
	for why, withhold := range map[string]func(*xrtest.Runtime){
		"the runtime has no XR_EXT_frame_synthesis or XR_FB_space_warp": func(r *xrtest.Runtime) { r.Without(synthesisExtensions...) },
		"the runtime offers no format":                                  func(r *xrtest.Runtime) { r.Formats = r.Formats[2:] },
		"the runtime refused their images": func(r *xrtest.Runtime) {
			r.RefusesImages = func(info *xr.SwapchainCreateInfo) bool {
				return info.Width == xrtest.MotionWidth && info.UsageFlags&xr.SwapchainUsageDepthStencilAttachmentBit != 0
			}
		},
	} {
		t.Run(why, func(t *testing.T) {
			script := xrtest.Start(t)
			withhold(script)
			w := wear(t, script)
			handles := script.Handles()
			check(t, w.configure(wantVectors))
			w.submit(w.picture)
			if got := w.submit(w.picture).Views[0]; got.Motion != (xrtest.Motion{}) || w.upcoming().Motion.Vectors != nil || script.Handles() != handles {
				t.Errorf("submitted %+v, with %d handles where there were %d", got, script.Handles(), handles)
			}
			w.mustHaveSaid("no motion vectors: " + why)
		})
	}
}
