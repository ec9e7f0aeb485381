package motion

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"vrrender/internal/viewer/input"
	"vrrender/scenes"
	"vrrender/scenes/lettering"
	"vrrender/visibility"
)

// spread puts the hands so far apart in front of the body, along a line that is turned to the left.
func (w *wearer) spread(apart, turn float32) {
	middle := visibility.Facing(w.Head.Position.Add(vec{0, -0.4, -0.4}), turn, 0)
	w.left.Grip.Position, w.right.Grip.Position = middle.Apply(vec{-apart / 2}), middle.Apply(vec{apart / 2})
	w.step()
}

func (w *wearer) grip(both bool) {
	w.left.Squeeze, w.right.Squeeze = both, both
	w.step()
}

// rescale takes the model from one spread of the hands to another, and lets go.
func (w *wearer) rescale(from, to float32) {
	w.spread(from, 0)
	w.grip(true)
	w.spread(to, 0)
	w.grip(false)
}

func (w *wearer) shows(text string) bool {
	for _, label := range w.shown.Labels {
		if label.Text == text && label.Faded < 0.01 {
			return true
		}
	}
	return false
}

func TestWhatIsHeldStaysInTheHands(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWearer(t, floor)
		w.spread(0.8, rapid.Float32Range(-3, 3).Draw(t, "first turn"))
		w.grip(true)
		left, right := w.inWorld(w.left.Grip).Position, w.inWorld(w.right.Grip).Position
		apart := rapid.Float32Range(0.05, 0.7).Draw(t, "apart")
		w.spread(apart, rapid.Float32Range(-3, 3).Draw(t, "turn"))
		wantNear(t, "under the left hand", w.inWorld(w.left.Grip).Position, left)
		wantNear(t, "under the right hand", w.inWorld(w.right.Grip).Position, right)

		w.left.Squeeze = false
		w.step()
		w.right.Grip.Position = w.right.Grip.Position.Add(vec{0.1, 0.2, -0.3})
		w.wait(0.1)
		wantNear(t, "under the one hand that holds on", w.inWorld(w.right.Grip).Position, right)
		wantNear(t, "the scale", vec{w.Scale()}, vec{apart / 0.8})
	})
}

func TestTheScaleIsShownAndKeptWithinBounds(t *testing.T) {
	w := newWearer(t, floor)
	w.spread(1, 0)
	w.grip(true)
	for _, c := range []struct {
		apart float32
		text  string
	}{{0.95, "1:1"}, {0.4, "1:2.5"}, {0.05, "1:20"}, {1.5, "1:1"}} {
		if w.spread(c.apart, 0); !w.shows(c.text) {
			t.Errorf("with the hands %v m apart it shows %+v, want %s", c.apart, w.shown.Labels, c.text)
		}
	}
	w.grip(false)
	for range 3 {
		w.rescale(1, 0.1)
	}
	wantNear(t, "the least scale of 15 m", vec{w.Scale() * 15}, vec{leastLook})
	for scale, want := range map[float32]string{2: "2:1", 0.1001: "1:10", 1.0 / 1234: "1:1200", 1e-30: "1:990000"} {
		wantEqual(t, "a name", scaleName(scale), want)
	}
}

func TestLifeSizeIsAClickOrATeleportAway(t *testing.T) {
	w := newWearer(t, floor)
	w.push(w.left, lean{1, 0}, 1)
	w.rescale(1, 0.1)
	w.rescale(0.4, 0.2)
	w.push(w.right, lean{1, 0}, 0.1)
	w.wait(1)
	wantEqual(t, "the way back is labelled", w.shows("Click\tLife size"), true)
	w.click(&w.right.StickClick)
	w.wantHead("after the click", vec{1.5, tall, 0}, 0)
	wantEqual(t, "the scale", w.Scale(), 1)

	// The head would never fit under this ceiling at the size that it has now.
	w = newWearer(t, floor, slab(2.5, -3, -9))
	w.rescale(1, 0.1)
	w.right.Aim = visibility.Facing(w.left.Grip.Position, 0, -0.25)
	w.right.Trigger = true
	w.step()
	ring := w.teleport.hit.Position
	w.right.Trigger = false
	w.step()
	wantEqual(t, "the ring is under the ceiling", ring.Z() < -3 && ring.Y() < 0.01, true)
	w.wantHead("after the teleport", ring.Add(vec{0, tall, 0}), 0)
}

func TestAProductStartsAtTrueSizeWithinReach(t *testing.T) {
	// A cube of 10 cm has been enlarged to 60 cm in the world.
	for name, c := range map[string]struct{ side, metre float32 }{"small": {0.6, 6}, "large": {1.5, 1}} {
		box := visibility.Box{Max: vec{c.side, c.side, c.side}}
		at, standing := WithinReach(box, vec{5, 5, 9}, c.metre)
		w := newWearer(t)
		w.Enter(Start{Viewpoint: at, Standing: standing, Metre: c.metre, FileMetre: c.metre, Span: box.Span()})
		w.step()
		eyes := w.eyes()
		if gap := box.SquaredDistance(&eyes) / c.metre / c.metre; gap < 0.3*0.3 || gap > 0.75*0.75 || w.Scale() != 1 {
			t.Errorf("%s: it is the root of %v m away, at a scale of %v", name, gap, w.Scale())
		}
		wantNear(t, name+": a real step", w.inWorld(visibility.Facing(w.Head.Position.Add(visibility.Up), 0, 0)).Position, eyes.Add(vec{0, c.metre, 0}))
	}
}

func TestLabelsFadeOnceUsedAndComeBackWhenLookedAt(t *testing.T) {
	const walk, fly = "Stick\tWalk", "Click\tFly"
	w := newWearer(t, floor)
	w.Hands[input.Left].Grip.Position = w.Head.Position.Add(vec{-0.2, -0.35, -0.3})
	want := func(when string, walks, flies bool) {
		t.Helper()
		w.wait(1)
		wantEqual(t, when, [...]bool{w.shows(walk), w.shows(fly)}, [...]bool{walks, flies})
	}
	want("at first", true, true)
	w.push(w.left, lean{0, 1}, 0.1)
	want("after a walk", false, true)
	w.Head = visibility.LookAt(w.Head.Position, w.left.Grip.Position)
	want("looking at the hand", true, true)
	w.look(0, mgl32.DegToRad(10))
	want("looking away", false, true)
	w.Hints = false
	w.step()
	wantEqual(t, "labels and lines with hints off", len(w.shown.Labels)+len(w.shown.Lines), 0)
}

func TestLabelsStayInANarrowViewWhileTheirHandIsInIt(t *testing.T) {
	const edge = 0.7 // radians
	for _, ahead := range []float32{0.25, 0.4, 0.6} {
		for _, tangent := range []float32{0, 0.3, 0.45, 0.55, 0.7} {
			w := newWearer(t, floor)
			w.left.Grip.Position, w.right.Grip.Position = w.Head.Apply(vec{-tangent, -0.3, -1}.Mul(ahead)), w.Head.Apply(vec{tangent, -0.3, -1}.Mul(ahead))
			w.wait(1)
			var views []visibility.View
			for _, x := range []float32{-0.032, 0.032} {
				eye := visibility.Eye{Pose: visibility.Facing(vec{x, 0, 0}, 0, 0), FOV: visibility.FOV{Left: -edge, Right: edge, Up: edge, Down: -edge}}
				views = append(views, w.Place(eye.View(w.Head)))
			}
			var furthest float32
			for _, mark := range new(lettering.Typesetter).Set(w.shown.Labels, nil, views, 1000) {
				for _, view := range views {
					for _, end := range []vec{mark.From, mark.To} {
						furthest = max(furthest, mgl32.Abs(mgl32.TransformCoordinate(end, view.WorldToClip()).X()))
					}
				}
			}
			if furthest == 0 || furthest > 1 {
				t.Errorf("with the hands %v m ahead and %v of that to the side, the labels reach %v of the way to the edge", ahead, tangent, furthest)
			}
		}
	}
}

func TestLabelsThatCrossAHandLeaveItInSight(t *testing.T) {
	w := newWearer(t, floor)
	w.left.Tracked = false
	held := visibility.Facing(w.Head.Apply(vec{0.2, -0.2, -0.35}), 0, 0)
	w.right.Aim, w.right.Grip = held, held
	w.wait(1)
	rise := func(point vec) float32 { return (point.Y() - w.eyes().Y()) / (w.eyes().Z() - point.Z()) }
	lowestLabel, highestButton := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	for _, leader := range w.shown.Lines {
		lowestLabel, highestButton = min(lowestLabel, rise(leader.To)), max(highestButton, rise(leader.From))
	}
	if len(w.shown.Lines) == 0 || lowestLabel < highestButton+hintPitch/2 {
		t.Errorf("the lowest of %d labels is at a tangent of %v, and the highest button at %v", len(w.shown.Lines), lowestLabel, highestButton)
	}
}

func TestOnlyAHandOnThisSideOfThePanelIsLiftedOverIt(t *testing.T) {
	w := newWearer(t)
	w.left.Tracked = false
	for _, c := range []struct {
		open   bool
		ahead  float32
		lifted bool
	}{{false, 0.4, false}, {true, 0.4, true}, {true, 1.3, false}} {
		w.SetPanelOpen(c.open)
		w.right.Grip.Position = w.Head.Position.Sub(vec{0, 0.1, c.ahead})
		w.right.Aim = w.right.Grip
		w.step()
		wantEqual(t, "lifted", [...]bool{w.shown.HandsInFront, w.shown.Props[0].InFront}, [...]bool{c.lifted, c.lifted})
	}
}

func TestBareHandsGetLifeSizeFromThePanel(t *testing.T) {
	w := newWearer(t, floor)
	w.AskLifeSize() // which must not wait for the next scaling
	w.rescale(1, 0.1)
	wantEqual(t, "rescaled", w.Rescaled(), true)
	w.SetPanelOpen(true)
	w.AskLifeSize()
	w.step()
	w.wantHead("after asking", vec{0, tall, 0}, 0)
	wantEqual(t, "the message", w.shown.Message, "Life size")

	w.SetPanelOpen(false)
	w.Enter(Start{Viewpoint: northward, FileMetre: 50})
	w.step()
	w.rescale(1, 0.5)
	w.AskLifeSize()
	w.step()
	wantEqual(t, "the message of an enlarged speck", w.shown.Message, "50:1")
}

func TestAVisitIsAtLifeSizeAndLeavesTheStartAlone(t *testing.T) {
	w := newWearer(t, floor)
	w.rescale(1, 0.1)
	w.Visit(scenes.Viewpoint{Position: vec{3, 2, 1}, LookAt: vec{0, 2, 1}})
	w.step()
	w.wantHead("on the visit", vec{3, 2, 1}, 90)
	wantEqual(t, "the scale", w.Scale(), 1)
	w.right.StickClick = true
	w.wait(1)
	w.wantHead("back at the start", vec{0, tall, 0}, 0)
}

func TestAReloadMovesTheWearerOnlyIfTheWorldsMetreChanges(t *testing.T) {
	w, moved := newWearer(t, floor), scenes.Viewpoint{Position: vec{5, 2, 0}, LookAt: vec{5, 2, -1}}
	w.Reloaded(Start{Viewpoint: moved})
	w.step()
	w.wantHead("after an edit", vec{0, tall, 0}, 0)
	w.Reloaded(Start{Viewpoint: moved, Metre: 5, FileMetre: 5})
	w.step()
	w.wantHead("after a change of units", moved.Position, 0)
	wantEqual(t, "the metre", w.Metre(), 5)
}

func TestAProductsFloorHidesNoHand(t *testing.T) {
	for _, c := range []struct {
		height          float32
		backdrop, shows bool
	}{{1.4, true, true}, {1.4, false, false}, {0.9, true, false}} {
		table := slab(c.height, 5, -5)
		table.Backdrop = c.backdrop
		wantEqual(t, "the hand is over the scene", newWearer(t, table).shown.Props[0].OverScene, c.shows)
	}
}
