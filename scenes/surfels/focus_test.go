package surfels

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/shaders"
)

// hut is four walls in panels of a metre.
func hut(at mgl32.Vec3, side, height int) (panels []scenes.Instance) {
	for n := range 4 * side * height {
		along, up, wall := n%side, n/side%height, n/side/height
		place := mgl32.Translate3D(at.Elem()).Mul4(mgl32.HomogRotate3DY(float32(wall) * math.Pi / 2))
		place = place.Mul4(mgl32.Translate3D(float32(along)+0.5-float32(side)/2, float32(up)+0.5, float32(side)/2))
		panels = append(panels, instanceOf(square, place.Mul4(mgl32.Scale3D(0.5, 0.5, 1))))
	}
	return panels
}

func house(at mgl32.Vec3, side int) []scenes.Instance {
	ceiling := mgl32.Translate3D(at.X(), at.Y()+3, at.Z()).Mul4(mgl32.HomogRotate3DX(math.Pi / 2)).Mul4(mgl32.Scale3D(float32(side)/2, float32(side)/2, 1))
	return append(hut(at, side, 3), instanceOf(square, ceiling))
}

// scattered repeats something at random places up to 150 m from the origin, but not near it.
func scattered(count int, thing func(at mgl32.Vec3) []scenes.Instance) (all []scenes.Instance) {
	random := rand.New(rand.NewPCG(5, 6))
	for range count {
		all = append(all, thing(mgl32.Rotate3DY(7*random.Float32()).Mul3x1(mgl32.Vec3{20 + 130*random.Float32()}))...)
	}
	return all
}

func hillyLawn() []scenes.Instance {
	var corners []mgl32.Vec3
	for n := range 150 * 150 {
		for _, corner := range square.Positions {
			x, z := float64(n%150*2-150)+float64(corner.X()), float64(n/150*2-150)-float64(corner.Y())
			corners = append(corners, mgl32.Vec3{float32(x), float32(math.Sin(x/9) + math.Cos(z/7) - 2), float32(z)})
		}
	}
	return []scenes.Instance{instanceOf(meshOf(corners...), mgl32.Ident4())}
}

func TestAHouseHasTheFinestCellsWhateverLiesAroundIt(t *testing.T) {
	second := mgl32.Vec3{400, 0, -250}
	for name, around := range map[string][]scenes.Instance{
		"nothing":                 nil,
		"a finely cut lawn":       hillyLawn(),
		"crates":                  scattered(200, func(at mgl32.Vec3) []scenes.Instance { return hut(at, 1, 1) }),
		"a fence":                 append(hut(mgl32.Vec3{}, 120, 4), hillyLawn()...),
		"a fence that touches it": append(hut(mgl32.Vec3{66, 0, 0}, 120, 4), hillyLawn()...),
		"solid trees":             append(scattered(40, func(at mgl32.Vec3) []scenes.Instance { return hut(at, 3, 8) }), hillyLawn()...),
		"a forest": scattered(2000, func(at mgl32.Vec3) []scenes.Instance {
			leaves := instanceOf(square, mgl32.Translate3D(at.Elem()))
			leaves.Material.Alpha = scenes.Masked
			return []scenes.Instance{leaves}
		}),
		"a backdrop": func() []scenes.Instance {
			walls := hut(mgl32.Vec3{0, -1, 0}, 20, 8)
			for n := range walls {
				walls[n].Transform = mgl32.Scale3D(20, 20, 20).Mul4(walls[n].Transform)
			}
			return walls
		}(),
	} {
		t.Run(name, func(t *testing.T) {
			set := place(t, slices.Concat(around, house(mgl32.Vec3{}, 10), house(second, 6)))
			requireSound(t, set)
			for _, wall := range []mgl32.Vec3{{1, 1, 5}, second.Add(mgl32.Vec3{1, 1, 3})} {
				if cell := set.cellAt(wall); cell > finestCell || !set.serves(wall, mgl32.Vec3{0, 0, 1}) {
					t.Errorf("the wall at %v has cells of %v m, or no surfel, in %+v", wall, cell, set.Grid)
				}
			}
		})
	}
}

func TestNoHouseOfAVillageIsLeftOut(t *testing.T) {
	var houses []mgl32.Vec3
	set := place(t, scattered(3*shaders.MostFoci, func(at mgl32.Vec3) []scenes.Instance {
		houses = append(houses, at)
		return house(at, 6)
	}))
	requireSound(t, set)
	for _, at := range houses {
		if cell := set.cellAt(at); cell > 1 {
			t.Errorf("the house at %v has cells of %v m", at, cell)
		}
	}
}
