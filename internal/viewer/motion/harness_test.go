package motion

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"vrrender/internal/testenv"
	"vrrender/internal/viewer/input"
	"vrrender/scenes"
	"vrrender/scenes/raycast"
	"vrrender/visibility"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

type (
	vec  = mgl32.Vec3
	lean = mgl32.Vec2
)

const (
	frame = 10 * time.Millisecond
	// tall is the height of the wearer's eyes, and handHeight that of their hands.
	tall, handHeight = 1.6, 1.25
	quarter          = math.Pi / 2
)

var (
	// northward is above the world's origin, and faces -Z.
	northward = scenes.Viewpoint{Position: vec{0, scenes.EyeHeight, 0}, LookAt: vec{0, scenes.EyeHeight, -1}}
	floor     = slab(0, 100, -100)
)

// slab is a wide floor at a height, between two values of z.
func slab(y, near, far float32) scenes.Instance { return sheet(vec{0, y, near}, vec{0, y, far}) }

// sheet is a wide rectangle through two points.
func sheet(a, b vec) scenes.Instance {
	side := vec{100, 0, 0}
	corners := []vec{a.Sub(side), a.Add(side), b.Add(side), b.Sub(side)}
	mesh := &scenes.Mesh{Positions: corners, Indices: []uint32{0, 1, 2, 0, 2, 3}, Bounds: visibility.BoxAround(corners...)}
	return scenes.Instance{Mesh: mesh, Transform: mgl32.Ident4()}
}

// wearer drives a viewer. They stand away from the room's origin, with both hands under their head, pointing ahead.
type wearer struct {
	*Viewer
	input.Tracking
	Options
	t           rapid.TB
	left, right *input.Hand
	keys        input.Keys
	shown       *Effects
	ticks       [2]int
}

func newWearer(t rapid.TB, ground ...scenes.Instance) *wearer {
	w := &wearer{Viewer: NewViewer(Start{Viewpoint: northward, Standing: true, Span: 15, Place: true}), Options: Defaults(), t: t}
	w.left, w.right = &w.Hands[input.Left], &w.Hands[input.Right]
	w.Head = visibility.Facing(vec{1, tall, 2}, 0, 0)
	held := visibility.Facing(vec{1, handHeight, 2}, 0, 0)
	*w.left = input.Hand{Tracked: true, HasStick: true, Aim: held, Grip: held}
	*w.right = *w.left
	if len(ground) > 0 {
		w.SetGround(raycast.New(&scenes.Scene{Instances: ground}))
	}
	w.step()
	return w
}

func (w *wearer) step() { w.stepBy(frame) }

func (w *wearer) stepBy(elapsed time.Duration) {
	w.shown = w.Update(&w.Tracking, w.keys, w.Options, elapsed)
	w.Recentred = false
	for side, tick := range w.shown.Haptic {
		if tick {
			w.ticks[side]++
		}
	}
}

func (w *wearer) wait(seconds float64) {
	for range int(math.Round(seconds / frame.Seconds())) {
		w.step()
	}
}

func (w *wearer) click(button *bool) {
	*button = true
	w.step()
	*button = false
	w.step()
}

// push holds a stick over for a time, and lets it go.
func (w *wearer) push(hand *input.Hand, stick lean, seconds float64) {
	hand.Stick = stick
	w.wait(seconds)
	hand.Stick = lean{}
	w.step()
}

func (w *wearer) look(yaw, pitch float32) { w.Head = visibility.Facing(w.Head.Position, yaw, pitch) }

func (w *wearer) inWorld(p visibility.Pose) visibility.Pose {
	return w.Place(visibility.View{Pose: p}).Pose
}

func (w *wearer) eyes() vec { return w.inWorld(w.Head).Position }

// wantHead takes a place in the world, and the degrees to the left of -Z.
func (w *wearer) wantHead(when string, position vec, degrees float32) {
	w.t.Helper()
	wantNear(w.t, when+": position", w.eyes(), position)
	yaw, _ := visibility.Heading(w.inWorld(w.Head).Orientation.Rotate(visibility.Forward))
	if off := math.Remainder(float64(mgl32.RadToDeg(yaw)-degrees), 360); !(math.Abs(off) < 0.01) {
		w.t.Errorf("%s: heading = %v°, want %v°", when, mgl32.RadToDeg(yaw), degrees)
	}
}

func (w *wearer) coloured(colour vec) (props []scenes.Prop) {
	for _, prop := range w.shown.Props {
		if prop.Colour == colour {
			props = append(props, prop)
		}
	}
	return props
}

func wantNear(t rapid.TB, what string, got, want vec) {
	t.Helper()
	if !(got.Sub(want).Len() < 2e-3) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func wantEqual[T comparable](t rapid.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}
