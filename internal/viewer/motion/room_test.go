package motion

import (
	"testing"

	"vrrender/scenes"
	"vrrender/visibility"
)

func TestTheFirstFrameBringsTheHeadToTheStart(t *testing.T) {
	westAndDown := scenes.Viewpoint{Position: vec{5, 3, 7}, LookAt: vec{4, 2, 7}}
	for name, c := range map[string]struct {
		standing, seated bool
		scale            float64
		height           float32
	}{
		"exactly":                 {scale: 1, height: 3},
		"exactly, seated, scaled": {seated: true, scale: 4, height: 3},
		"standing":                {standing: true, scale: 1, height: 1.3 + tall},
		"standing, scaled":        {standing: true, scale: 4, height: 1.3 + tall/4},
		"seated on the floor":     {standing: true, seated: true, scale: 1, height: 3},
	} {
		w := newWearer(t, floor)
		w.Viewer, w.Seated, w.WorldScale = NewViewer(Start{Viewpoint: westAndDown, Standing: c.standing}), c.seated, c.scale
		wantEqual(t, "the viewpoint before it", w.Viewpoint(), westAndDown)
		w.look(2, 0)
		w.step()
		w.wantHead(name, vec{5, c.height, 7}, 90)
		wantNear(t, name+": the viewpoint", w.Viewpoint().Position, vec{5, c.height, 7})
		wantNear(t, name+": what it faces", w.Viewpoint().LookAt, vec{4, c.height, 7})
	}
}

func TestWorldScaleShrinksTheWearerAboutTheirFeet(t *testing.T) {
	w := newWearer(t)
	w.WorldScale = 2
	w.step()
	eye := visibility.Eye{Pose: visibility.Facing(vec{0.03, 0, 0}, 0, 0)}
	view := w.Place(eye.View(w.Head))
	wantNear(t, "the head", view.Head, vec{0, tall / 2, 0})
	wantNear(t, "the eye", view.Pose.Position, vec{0.015, tall / 2, 0})
	w.push(w.left, lean{0, 1}, 1)
	w.wantHead("after a walk", vec{0, tall / 2, -0.75}, 0)
}

func TestSeatedLiftsTheViewAndStillLetsItDuck(t *testing.T) {
	w := newWearer(t)
	w.Head.Position[1], w.Seated = 1.1, true
	w.step()
	w.wantHead("seated", northward.Position, 0)
	w.Head.Position[1] = 0.9
	w.step()
	w.wantHead("ducking", vec{0, 1.5, 0}, 0)
	w.Seated = false
	w.step()
	w.wantHead("no longer seated", vec{0, 0.9, 0}, 0)
}

func TestEachWayOfRecentring(t *testing.T) {
	for name, recentre := range map[string]func(*wearer){
		"the method": func(w *wearer) { w.Recentre() },
		"the key":    func(w *wearer) { w.keys.Recentre = true },
		"the stick":  func(w *wearer) { w.right.StickClick = true; w.wait(0.7) },
	} {
		w := newWearer(t)
		w.push(w.left, lean{1, 0}, 1)
		w.look(quarter, 0)
		w.click(&w.right.StickClick)
		w.wantHead("after a brief click", vec{1.5, tall, 0}, 90)
		recentre(w)
		w.step()
		w.wantHead(name, vec{0, tall, 0}, 0)
	}
}
