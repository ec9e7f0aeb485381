package app

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/settings"
	"vrrender/scenes"
	"vrrender/visibility"
)

func TestMotionFitsTheSceneUnlessChosen(t *testing.T) {
	mesh := &scenes.Mesh{Bounds: visibility.Box{Max: mgl32.Vec3{3000, 0, 0}}}
	land := &loadedScene{Scene: &scenes.Scene{Instances: []scenes.Instance{{Mesh: mesh, Transform: mgl32.Ident4()}}}}
	room := &loadedScene{Scene: &scenes.Scene{Start: &sponzaStart}}
	usual := settings.Defaults()
	r := &run{Config: Config{Settings: usual}, unsaved: usual, fitted: usual.Motion}
	want := func(scene *loadedScene, fly bool, speed float64) {
		t.Helper()
		r.scene = scene
		if r.fitMotion(); r.Settings.Motion.Fly != fly || r.Settings.Motion.Speed != speed {
			t.Errorf("got %+v, want flying %v at %v", r.Settings.Motion, fly, speed)
		}
	}
	want(land, true, 200)
	if changed := settings.Changed(r.unsaved, r.Settings); len(changed) > 0 {
		t.Errorf("the panel would save %v", changed)
	}
	want(room, false, usual.Motion.Speed)
	r.FlyChosen, r.Settings.Motion.Speed = true, 4 // by a flag, and in the panel
	want(land, false, 4)
}
