package motion

import (
	"math"
	"testing"
	"time"

	"vrrender/internal/viewer/input"
	"vrrender/scenes"
)

func TestASecondOfSteering(t *testing.T) {
	const diagonal = 1.5 / math.Sqrt2
	for name, c := range map[string]struct {
		do      func(*wearer)
		moved   vec
		degrees float32
	}{
		"ahead":           {func(w *wearer) { w.left.Stick = lean{0, 1} }, vec{0, 0, -1.5}, 0},
		"half right":      {func(w *wearer) { w.left.Stick = lean{0.6, 0} }, vec{0.75, 0, 0}, 0},
		"a square corner": {func(w *wearer) { w.left.Stick = lean{1, 1} }, vec{diagonal, 0, -diagonal}, 0},
		"the dead zone":   {func(w *wearer) { w.left.Stick, w.right.Stick, w.Turning = lean{0.1, 0.1}, lean{0.15, 0}, Smooth }, vec{}, 0},
		"looking aside":   {func(w *wearer) { w.left.Stick = lean{0, 1}; w.look(quarter, -1) }, vec{-1.5, 0, 0}, 90},
		"past the feet":   {func(w *wearer) { w.left.Stick = lean{0, 1}; w.look(0, -1.7) }, vec{0, 0, -1.5}, 180},
		"squeezing":       {func(w *wearer) { w.left.Stick, w.right.Squeeze = lean{0, 1}, true }, vec{0, 0, -4.5}, 0},
		"left-handed":     {func(w *wearer) { w.LeftHanded, w.right.Stick = true, lean{1, 0} }, vec{1.5, 0, 0}, 0},
		"flying up":       {func(w *wearer) { w.Fly, w.left.Stick = true, lean{0, 1}; w.look(0, quarter/2) }, vec{0, diagonal, -diagonal}, 0},
		"rising":          {func(w *wearer) { w.Fly, w.right.Stick = true, lean{0.3, 1} }, vec{0, 1.5, 0}, 0},
		"sinking":         {func(w *wearer) { w.Fly, w.right.Stick = true, lean{0, -1} }, vec{0, -1.5, 0}, 0},
		"no sinking":      {func(w *wearer) { w.right.Stick = lean{0, -1} }, vec{}, 0},
		"one snap":        {func(w *wearer) { w.right.Stick = lean{1, 0} }, vec{}, -30},
		"a smooth turn":   {func(w *wearer) { w.Turning, w.right.Stick = Smooth, lean{-1, 0} }, vec{}, 90},
		"keys":            {func(w *wearer) { w.keys = input.Keys{Move: vec{0, 0, 1}, Hurry: true} }, vec{0, 0, 4.5}, 0},
		"the key to rise": {func(w *wearer) { w.keys.Move = vec{0, 1, 0} }, vec{0, 1.5, 0}, 0},
		"the mouse":       {func(w *wearer) { w.keys.Turn = quarter / 100 }, vec{}, 90},
	} {
		w := newWearer(t, floor)
		c.do(w)
		w.wait(1)
		w.wantHead(name, c.moved.Add(vec{0, tall, 0}), c.degrees)
	}
}

func TestATremblingThumbSnapsOnce(t *testing.T) {
	w := newWearer(t)
	for _, x := range []float32{0.6, 0.75, 0.6, 0.75, 0.4, 1, 0.3, 0.75} {
		w.right.Stick = lean{-x, 0}
		w.step()
	}
	w.push(w.left, lean{}, 0.1)
	w.wantHead("after two pushes", vec{0, tall, 0}, 60)
	wantEqual(t, "ticks", w.ticks, [2]int{0, 2})

	w.right.Stick, w.Haptics = lean{}, false
	w.step()
	w.push(w.right, lean{-1, 0}, 0.1)
	w.push(w.left, lean{0, 1}, 1)
	w.wantHead("after a third, and a walk", vec{-1.5, tall, 0}, 90)
	wantEqual(t, "ticks with haptics off", w.ticks, [2]int{0, 2})
}

func TestALongFrameCountsForATenthOfASecond(t *testing.T) {
	w := newWearer(t)
	w.left.Stick, w.right.Stick, w.Turning = lean{0, 1}, lean{}, Smooth
	w.stepBy(time.Minute)
	w.left.Stick, w.right.Stick = lean{}, lean{-1, 0}
	w.stepBy(time.Minute)
	w.wantHead("after two stalls", vec{0, tall, -0.15}, 9)
}

func TestClickingTheOffStickAsksOnceToFly(t *testing.T) {
	w := newWearer(t)
	w.left.StickClick = true
	for _, want := range []bool{true, false} {
		w.step()
		wantEqual(t, "ToggleFly", w.shown.ToggleFly, want)
	}
}

func TestTheVignetteEasesInAndOut(t *testing.T) {
	w := newWearer(t)
	w.push(w.right, lean{1, 0}, 0.1)
	wantEqual(t, "after a snap", w.shown.Vignette, 0)
	for _, c := range []struct {
		stick lean
		want  float32
	}{{lean{0, 1}, 0.6}, {lean{}, 0}} {
		w.left.Stick = c.stick
		for range 40 {
			before := w.shown.Vignette
			w.step()
			if change := math.Abs(float64(w.shown.Vignette - before)); change > 0.07 {
				t.Errorf("it jumped by %v", change)
			}
		}
		wantEqual(t, "the vignette", w.shown.Vignette, c.want)
	}
}

func TestWalkingFollowsTheGround(t *testing.T) {
	for name, c := range map[string]struct {
		ground []scenes.Instance
		height float32
	}{
		"the highest step": {[]scenes.Instance{floor, slab(0.4, -1, -9)}, 0.4},
		"under a table":    {[]scenes.Instance{floor, slab(0.45, -1, -9)}, 0},
		"a ramp":           {[]scenes.Instance{sheet(vec{}, vec{0, 3, -9})}, 2},
		"off a ledge":      {[]scenes.Instance{slab(0, 1, -1), slab(-5, 9, -9)}, -5},
		"over nothing":     {[]scenes.Instance{slab(0, 1, -1)}, 0},
	} {
		w := newWearer(t, c.ground...)
		w.left.Stick = lean{0, 1}
		for range 400 {
			before := w.eyes().Y()
			w.step()
			if change := math.Abs(float64(w.eyes().Y() - before)); change > 0.05 {
				t.Fatalf("%s: the view jumped by %v m", name, change)
			}
		}
		w.push(w.left, lean{}, 1)
		w.wantHead(name, vec{0, c.height + tall, -6}, 0)
	}
}

func TestLeaningOverABalconyIsNoFall(t *testing.T) {
	w := newWearer(t, slab(0, 1, -1), slab(-5, 9, -9))
	w.push(w.left, lean{0, 1}, 0.6)
	w.Head.Position[2] -= 0.5
	w.wait(1)
	w.wantHead("leaning", vec{0, tall, -1.4}, 0)
}

func TestHurryingUpSteepStairs(t *testing.T) {
	var stairs []scenes.Instance
	for n := range 10 {
		stairs = append(stairs, slab(0.3*float32(n+1), -1-0.2*float32(n), -100))
	}
	w := newWearer(t, stairs...)
	w.left.Squeeze = true
	w.push(w.left, lean{0, 1}, 1)
	w.wait(1)
	w.wantHead("at the top", vec{0, 3 + tall, -4.5}, 0)
}

func TestAFallEndsWhenItsFloorIsLeft(t *testing.T) {
	for name, leave := range map[string]func(*wearer){
		"walking on":  func(w *wearer) { w.push(w.left, lean{0, 1}, 1) },
		"flying":      func(w *wearer) { w.Fly = true; w.step() },
		"teleporting": func(w *wearer) { w.click(&w.right.Trigger) },
		"recentring":  func(w *wearer) { w.Recentre(); w.step() },
	} {
		w := newWearer(t, slab(-50, 1, -1), slab(-2, -4, -20))
		w.push(w.left, lean{0, 1}, 0.1)
		leave(w)
		before := w.eyes()
		w.wait(1)
		wantNear(t, name, w.eyes(), before)
	}
}
