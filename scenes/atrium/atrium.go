// Package atrium generates the built-in scene: a Moorish courtyard with two
// storeys of arcades, open to the sky. The floor is y = 0, the fountain stands
// at the origin, and the court's length runs along Z.
package atrium

import (
	"vrrender/scenes"
	. "vrrender/scenes/internal/shape"
)

// New returns the atrium. Its textures are painted only when they are decoded.
func New() *scenes.Scene {
	scene := &scenes.Scene{
		Lights: []scenes.Light{{
			Kind:      scenes.Sun,
			Intensity: Vec3{1, 0.94, 0.84}.Mul(3.2),
			// High enough to clear the eaves and reach the fountain.
			Direction: Vec3{-0.48, -0.78, -0.4}.Normalize(),
		}},
		Start: &scenes.Viewpoint{Position: Vec3{0.9, 1.7, 6.2}, LookAt: Vec3{-0.9, 1.7, 0}},
	}
	f := newFinishes()
	f.build(scene)
	f.furnish(scene)
	f.light(scene)
	return scene
}

// wing is one side of the court.
type wing struct {
	frame Mat4
	bays  int
}

var wings = [...]wing{
	{Move(0, 0, -baysAlong*bay/2), baysAcross},
	{AroundY(Turn / 4).Mul4(Move(0, 0, -baysAcross*bay/2)), baysAlong},
	{AroundY(Turn / 2).Mul4(Move(0, 0, -baysAlong*bay/2)), baysAcross},
	{AroundY(-Turn / 4).Mul4(Move(0, 0, -baysAcross*bay/2)), baysAlong},
}

// at is a frame in the bay with the given index, counted from the left as seen from the court.
func (w wing) at(index int, x, y, z float32) Mat4 {
	return w.frame.Mul4(Move(bay*float32(2*index+1-w.bays)/2+x, y, z))
}

func (f finishes) build(scene *scenes.Scene) {
	f.shell().Place(scene, Move(0, 0, 0))
	pier, column, door, roof := f.pier(), f.lowerColumn(), f.door(), f.roofTiles()
	lower, upper := f.lowerArcade(), f.upperArcade()
	joists, rafters := f.joists(0.1), f.joists(overhang-0.12)
	for side, w := range wings {
		stagger := 0.01 * float32(side%2) // rafters cross at the corners
		pier.Place(scene, w.at(0, -bay/2, 0, 0))
		joists.Place(scene, w.at(-1, 0, lowerCeiling, 0))
		joists.Place(scene, w.at(-1, 0, eaves, 0))
		for i := -1; i <= w.bays; i++ { // the roofs cross at the corners to make valleys
			roof.Place(scene, w.at(i, 0, 0, 0))
		}
		for i := range w.bays {
			lower.Place(scene, w.at(i, 0, 0, 0))
			upper.Place(scene, w.at(i, 0, upperFloor, 0))
			joists.Place(scene, w.at(i, 0, lowerCeiling, 0))
			rafters.Place(scene, w.at(i, 0, eaves+stagger, 0))
			if i > 0 {
				column.Place(scene, w.at(i, -bay/2, 0, 0))
			}
			if (i-w.bays/2)%2 == 0 {
				door.Place(scene, w.at(i, 0, 0, -bay))
			}
		}
		door.Place(scene, w.at(w.bays/2, 0, upperFloor, -bay))
	}
}

func (f finishes) furnish(scene *scenes.Scene) {
	f.fountain().Place(scene, Move(0, 0, 0))
	const poleReach = 0.6
	tree, bench, banner, climber := f.orangeTree(), f.bench(), f.banner(poleReach), f.bougainvillea()
	green, flowering := f.shrub(f.leaves), f.shrub(f.blossom)
	for side, w := range wings {
		middle := w.bays / 2
		tree.Place(scene, w.at(0, 0.9, 0, 2.3).Mul4(AroundY(float32(side))))
		for _, hand := range []int{-1, 1} {
			x := float32(hand) * bay / 2
			banner.Place(scene, w.at(middle, x, upperFloor+railHeight-0.05, poleReach))
			flowering.Place(scene, w.at(middle, x, 0, 0.8))
			green.Place(scene, w.at(middle, x, 0, 0.45-bay))
			bench.Place(scene, w.at(middle+hand, 0, 0, 0.35-bay))
			climber.Place(scene, w.at(middle+hand*(middle-1), x, upperFloor, 0))
		}
		if w.bays == baysAlong {
			tree.Place(scene, w.at(middle-1, -bay/2, 0, 1.5))
		}
	}
}

// light hangs three lanterns in each lower gallery, and one in each upper.
func (f finishes) light(scene *scenes.Scene) {
	hang := func(lantern *Model, frame Mat4) {
		lantern.Place(scene, frame)
		scene.Lights = append(scene.Lights,
			scenes.Light{Kind: scenes.Point, Intensity: lamplight.Mul(2), Position: frame.Col(3).Vec3(), Range: 4.5})
	}
	const lowerDrop, upperDrop = 1.6, 1.0
	lower, upper := f.lantern(lowerDrop), f.lantern(upperDrop)
	for _, w := range wings {
		middle := w.bays / 2
		for _, i := range []int{middle - 2, middle, middle + 2} {
			hang(lower, w.at(i, 0, lowerCeiling-lowerDrop, -bay/2))
		}
		hang(upper, w.at(middle, 0, eaves-upperDrop, -bay/2))
	}
}
