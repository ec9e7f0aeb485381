package motion

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"vrrender/scenes"
	"vrrender/scenes/raycast"
	"vrrender/visibility"
)

// block is a solid box between two corners.
func block(low, high vec) scenes.Instance {
	mesh := &scenes.Mesh{Bounds: visibility.Box{Min: low, Max: high}}
	for corner := range 8 {
		mesh.Positions = append(mesh.Positions, vec{either(corner&1 > 0, high, low)[0], either(corner&2 > 0, high, low)[1], either(corner&4 > 0, high, low)[2]})
	}
	for _, f := range [][4]uint32{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
		mesh.Indices = append(mesh.Indices, f[0], f[1], f[2], f[0], f[2], f[3])
	}
	return scenes.Instance{Mesh: mesh, Transform: mgl32.Ident4()}
}

// cell is a room 4 m square and 2.5 m high around the origin, with walls half a metre thick.
var cell = []scenes.Instance{
	block(vec{-2.5, -0.2, -2.5}, vec{2.5, 0, 2.5}), block(vec{-2.5, 2.5, -2.5}, vec{2.5, 2.7, 2.5}),
	block(vec{-2.5, 0, -2.5}, vec{2.5, 2.5, -2}), block(vec{-2.5, 0, 2}, vec{2.5, 2.5, 2.5}),
	block(vec{-2.5, 0, -2}, vec{-2, 2.5, 2}), block(vec{2, 0, -2}, vec{2.5, 2.5, 2}),
}

func indexOf(instances ...scenes.Instance) *raycast.Index {
	return raycast.New(&scenes.Scene{Instances: instances})
}

func TestNoPushLeavesAClosedRoom(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWearer(t, cell...)
		w.Speed = rapid.Float64Range(0.5, 50).Draw(t, "speed")
		for range 3 {
			w.look(rapid.Float32Range(-4, 4).Draw(t, "heading"), 0)
			w.left.Stick = lean{0, 1}
			for range 10 {
				w.stepBy(longestFrame)
				if at := w.eyes(); max(mgl32.Abs(at.X()), mgl32.Abs(at.Z())) > 2-fadeFrom || w.shown.Fade > 0 {
					t.Fatalf("the stick took the eyes to %v, with a fade of %v", at, w.shown.Fade)
				}
			}
		}
	})
}

func TestWhatStopsTheStick(t *testing.T) {
	wall := func(left, right, low, high float32) scenes.Instance {
		return block(vec{left, low, -1.1}, vec{right, high, -1})
	}
	for name, c := range map[string]struct {
		things []scenes.Instance
		do     func(*wearer)
		ends   vec
	}{
		"a wall":            {[]scenes.Instance{wall(-9, 9, 0, 3)}, nil, vec{0, 0, girth - 1}},
		"a cliff's face":    {[]scenes.Instance{sheet(vec{0, 0, -1}, vec{0, 18, -10})}, nil, vec{0, 0, girth - 1 - waist/2}},
		"a parapet":         {[]scenes.Instance{wall(-9, 9, 0, 0.9)}, nil, vec{0, 0, girth - 1}},
		"a low beam":        {[]scenes.Instance{wall(-9, 9, 1.5, 3)}, nil, vec{0, 0, girth - 1}},
		"a narrow door":     {[]scenes.Instance{wall(-9, -0.35, 0, 3), wall(0.35, 9, 0, 3), wall(-1, 1, 2, 3)}, nil, vec{0, 0, -3}},
		"a table":           {[]scenes.Instance{wall(-9, 9, 0.7, 0.75)}, nil, vec{0, 0, -3}},
		"a wall, flying":    {[]scenes.Instance{wall(-9, 9, 0, 3)}, func(w *wearer) { w.Fly = true }, vec{0, 0, -3}},
		"a wall, at a bias": {[]scenes.Instance{wall(-9, 9, 0, 3)}, func(w *wearer) { w.left.Stick = lean{0.6, 0.8} }, vec{1.8, 0, girth - 1}},
	} {
		w := newWearer(t, append(c.things, floor)...)
		if w.left.Stick = (lean{0, 1}); c.do != nil {
			c.do(w)
		}
		w.wait(2)
		w.wantHead(name, c.ends.Add(vec{0, tall, 0}), 0)
	}
}

func TestSolidStairsAreNoWall(t *testing.T) {
	stairs := []scenes.Instance{floor}
	for n := range 12 {
		stairs = append(stairs, block(vec{-1, 0, -20}, vec{1, 0.2 * float32(n+1), -1 - 0.22*float32(n)}))
	}
	w := newWearer(t, stairs...)
	w.push(w.left, lean{0, 1}, 3)
	w.wait(1)
	w.wantHead("at the top", vec{0, 2.4 + tall, -4.5}, 0)

	var walker Walker
	index, eyes := indexOf(stairs...), vec{0, 1, 0} // a camera that is lower than anybody stands
	for range 9 {
		eyes = walker.Step(index, eyes, vec{0, 0, -0.5}, time.Second)
	}
	wantNear(t, "a window's camera", eyes, vec{0, 2.4 + scenes.EyeHeight, -4.5})
}

func TestTheViewFadesWithTheHeadInAWall(t *testing.T) {
	w := newWearer(t, cell...)
	stood := w.Head.Position
	for _, c := range []struct{ ahead, fade float32 }{{1.8, 0}, {1.92, 0.5}, {2, 1}, {2.25, 1}, {2.7, 0}, {2.25, 1}} {
		w.Head.Position = stood.Sub(vec{0, 0, c.ahead})
		if w.step(); mgl32.Abs(w.shown.Fade-c.fade) > 0.01 || w.shows(inAWall) != (c.fade == 1) {
			t.Errorf("%v m ahead the fade is %v with the labels %v, want %v", c.ahead, w.shown.Fade, w.shown.Labels, c.fade)
		}
	}
	w.Fly = true
	w.step()
	wantEqual(t, "the fade in flight", w.shown.Fade, 0)
	w.Fly = false
	w.push(w.left, lean{0, -1}, 1)
	wantEqual(t, "the fade after backing out by stick", w.shown.Fade, 0)
}

func TestABuildingStartsYouOnTheGroundOrOnItsFloor(t *testing.T) {
	box := visibility.Box{Min: vec{-2.5, -0.2, -2.5}, Max: vec{2.5, 2.7, 2.5}}
	door, table := block(vec{-0.5, 0, -2.55}, vec{0.5, 2, -2.5}), block(vec{-1, 0, -1}, vec{1, 0.7, 1})
	outside := Footing(indexOf(append(cell, door, slab(-0.3, 99, -99))...), box)
	if at := outside.Position; mgl32.Abs(at.Y()+0.3-scenes.EyeHeight) > 1e-3 || at.Z() > -4 || at.Z() < -11 || outside.LookAt.X() != 0 {
		t.Errorf("with ground it is %+v, want it there, before the door", outside)
	}
	at := Footing(indexOf(append(cell, table)...), box).Position
	if far := max(mgl32.Abs(at.X()), mgl32.Abs(at.Z())); mgl32.Abs(at.Y()-scenes.EyeHeight) > 1e-3 || far < 1+girth || far > 2-girth {
		t.Errorf("with no ground it is at %v, want it on the floor between the table and the walls", at)
	}
}
