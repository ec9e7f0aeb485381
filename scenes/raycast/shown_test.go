package raycast_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/scenes/raycast"
	"vrrender/scenes/scenetest"
	"vrrender/visibility"
)

func TestRaysMeetOnlyWhatIsShown(t *testing.T) {
	scene := &scenes.Scene{}
	for storey := range 3 {
		scene.Instances = append(scene.Instances, scenes.Instance{Mesh: tile, Transform: mgl32.Translate3D(0, 3*float32(storey), 0), Hidden: storey == 2})
	}
	index := raycast.New(scene)
	at := func(y float32) mgl32.Vec3 { return mgl32.Vec3{0.25, y, 0.5} }
	check := func(name string, from float32, direction mgl32.Vec3, reach float32, want raycast.Hit) {
		t.Helper()
		if got, found := index.Cast(at(from), direction, reach); got != want || found != (want != raycast.Hit{}) {
			t.Errorf("%s: got %v, %v; want %v", name, got, found, want)
		}
	}
	floor := func(y, distance float32, instance int) raycast.Hit {
		return raycast.Hit{Position: at(y), Normal: visibility.Up, Distance: distance, Instance: instance}
	}
	check("hidden from the start", 8, down, 9, floor(3, 5, 1))
	scene.Instances[2].Hidden = false
	check("shown later", 8, down, 9, floor(6, 2, 2))

	scene.Section = &scenes.Section{Height: 2}
	check("through the section", 8, down, 9, floor(0, 8, 0))
	check("out of reach beyond the plane", 8, down, 7, raycast.Hit{})
	check("up from below", 1, visibility.Up, 9, raycast.Hit{})
	check("up from above", 2.5, visibility.Up, 9, raycast.Hit{})

	square := func(low, high, area float32) scenes.Outline {
		return scenes.Outline{
			Points: []mgl32.Vec2{{low, low}, {high, low}, {high, high}, {low, high}},
			Low:    mgl32.Vec2{low, low}, High: mgl32.Vec2{high, high}, Area: area, Instance: 1,
		}
	}
	scene.Section.Caps = []scenes.Outline{square(-1, 2, 9)}
	check("a cap", 8, down, 9, floor(2, 6, 1))
	scene.Section.Caps = append(scene.Section.Caps, square(0, 1, -1))
	check("a hole in a cap", 8, down, 9, floor(0, 8, 0))
}

func TestPickingMeetsWhatMovesWhereItIsNow(t *testing.T) {
	shaped := *tile
	shaped.Targets = []scenes.MorphTarget{{Positions: []mgl32.Vec3{visibility.Up, visibility.Up, visibility.Up, visibility.Up}}}
	for range shaped.Positions {
		shaped.Influences = append(shaped.Influences, scenes.Influences{Weights: [8]float32{1}})
	}
	motion := &scenes.Motion{Bounds: visibility.Box{Max: mgl32.Vec3{1, 8, 1}}}
	index := raycast.New(&scenes.Scene{Instances: []scenes.Instance{{Mesh: &shaped, Transform: mgl32.Ident4(), Motion: motion}}})
	check := func(name string, height float32) {
		t.Helper()
		if hit, found := index.Pick(mgl32.Vec3{0.25, 9, 0.5}, down, 20); found != (height > 0) || hit.Position.Y() != height {
			t.Errorf("%s: got %v, %v; want a height of %v", name, hit, found, height)
		}
	}
	motion.Transform = mgl32.Translate3D(0, 2, 0)
	check("moved", 2)
	motion.Weights = []float32{0.5}
	check("morphed", 2.5)
	motion.Joints = []mgl32.Mat4{mgl32.Scale3D(1, 4, 1)}
	check("skinned", 4)
	motion.Hidden = true
	check("hidden by its animation", 0)
}

func TestAProductIsPointedAtThroughItsFloorFromBelow(t *testing.T) {
	scene := &scenes.Scene{Instances: []scenes.Instance{scenetest.Block(visibility.Box{Max: mgl32.Vec3{1, 1, 1}})}}
	scene.AddFloor()
	index := raycast.New(scene)
	if hit, found := index.Pick(mgl32.Vec3{0.4, -0.2, 2}, mgl32.Vec3{0, 0.7, -1}, 9); !found || index.IsBackdrop(hit) {
		t.Errorf("from below the ray meets %+v, want the product", hit)
	}
	if hit, found := index.Pick(mgl32.Vec3{0.4, 0.2, 2}, mgl32.Vec3{0, -0.7, -1}, 9); !found || !index.IsBackdrop(hit) {
		t.Errorf("from above the ray meets %+v, want the floor", hit)
	}
}
