package scenes

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

func meshOf(positions []mgl32.Vec3, indices ...uint32) *Mesh {
	return &Mesh{Positions: positions, Indices: indices, Bounds: visibility.BoxAround(positions...)}
}

var (
	diamondCorners = []mgl32.Vec3{{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}, {0, 1, 0}, {0, -1, 0}}
	diamondTop     = []uint32{0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4}
	solid          = meshOf(diamondCorners, append(slices.Clone(diamondTop), 1, 0, 5, 2, 1, 5, 3, 2, 5, 0, 3, 5)...)
	hill           = meshOf(diamondCorners[:5], diamondTop...)
)

func placed(mesh *Mesh, x, width, height float32) Instance {
	return Instance{Mesh: mesh, Material: new(Material), Transform: mgl32.Translate3D(x, 0, 0).Mul4(mgl32.Scale3D(width, height, width))}
}

func TestTheStartShowsTheThingOfInterest(t *testing.T) {
	dome := meshOf(diamondCorners, slices.Clone(solid.Indices)...)
	slices.Reverse(dome.Indices)
	house, ground := placed(solid, 200, 8, 5), placed(hill, 0, 500, 0)
	var tiles []Instance
	for n := range 100 {
		tiles = append(tiles, placed(hill, float32(10*n), 5, 0))
	}
	var trees []Instance
	for n := range 40 {
		trees = append(trees, placed(solid, float32(23*n-480), 1, 4))
	}
	trees = slices.DeleteFunc(trees, func(tree Instance) bool { return tree.Bounds().Centre().Sub(house.Bounds().Centre()).Len() < 50 })
	shell := func(x, radius float32, material Material) Instance {
		i := placed(solid, x, radius, radius)
		material.DoubleSided, i.Material = true, &material
		return i
	}
	grove := meshOf([]mgl32.Vec3{{100, 0, 90}, {101, 0, 90}, {100, 9, 90}, {300, 0, -90}, {301, 0, -90}, {300, 9, -90}}, 0, 1, 2, 3, 4, 5)
	slab := placed(solid, 0, 500, 30)
	slab.Transform[13] = -33
	for name, test := range map[string]struct{ things, rest []Instance }{
		"a house on a plain":       {[]Instance{house}, []Instance{ground}},
		"on a slab":                {[]Instance{house}, []Instance{placed(solid, 0, 500, 1)}},
		"among hills":              {[]Instance{house}, []Instance{placed(hill, 0, 500, 150)}},
		"among mirrored hills":     {[]Instance{house}, []Instance{{Mesh: hill, Material: new(Material), Transform: mgl32.Scale3D(-500, 150, 500)}}},
		"on tiles":                 {[]Instance{house}, tiles},
		"under a dome":             {[]Instance{house}, []Instance{ground, placed(dome, 0, 900, 900)}},
		"with a stray":             {[]Instance{house, placed(solid, 215, 1, 1)}, []Instance{placed(solid, 5000, 1, 1)}},
		"a rug":                    {[]Instance{placed(hill, 30, 1, 0)}, []Instance{ground}},
		"a house in its garden":    {[]Instance{placed(solid, 0, 8, 5), placed(hill, 0, 30, 0)}, nil},
		"a tower and its doorknob": {[]Instance{placed(solid, 0, 500, 500), placed(solid, 0, 0.1, 0.1)}, nil},
		"a low hall and a statue":  {[]Instance{placed(solid, 0, 100, 5), placed(solid, 0, 1, 1)}, nil},
		"two houses far apart":     {[]Instance{house, placed(solid, -400, 7, 5), ground}, nil},
		"among trees":              {[]Instance{house}, append(trees, ground)},
		"among near trees":         {[]Instance{house}, []Instance{ground, placed(solid, 150, 1, 4), placed(solid, 245, 1, 4), placed(solid, 260, 1, 4), placed(solid, 310, 1, 4)}},
		"in a grove of one mesh":   {[]Instance{house}, []Instance{ground, placed(grove, 0, 1, 1)}},
		"on a thick slab":          {[]Instance{house}, []Instance{slab}},
		"in a sky of two sides":    {[]Instance{house}, []Instance{ground, shell(0, 900, Material{Unlit: true})}},
		"with all three":           {[]Instance{house}, append(slices.Clone(trees), slab, shell(0, 900, Material{}))},
		"a village in that sky":    {[]Instance{house, placed(solid, -300, 8, 5)}, []Instance{ground, shell(0, 900, Material{})}},
		"trees alone":              {append(slices.Clone(trees), ground), nil},
		"a product in its box":     {[]Instance{shell(0, 1, Material{Unlit: true}), placed(solid, 0, 0.05, 0.05)}, nil},
		"a product on its plinth":  {[]Instance{placed(solid, 0, 1, 0.1), {Mesh: solid, Material: new(Material), Transform: mgl32.Translate3D(0, 0.15, 0).Mul4(mgl32.Scale3D(0.05, 0.05, 0.05))}}, nil},
		"a planet and its moon":    {[]Instance{shell(0, 500, Material{}), placed(solid, 600, 40, 40), placed(solid, 700, 40, 40)}, nil},
		"a glass globe":            {[]Instance{shell(0, 500, Material{Alpha: Blended}), house}, nil},
		"ground alone":             {[]Instance{ground}, nil},
	} {
		scene := &Scene{Instances: slices.Concat(test.rest, test.things)}
		want, view := (&Scene{Instances: test.things}).Bounds(), scene.Viewpoint()
		if got := scene.Focus(); got != want {
			t.Errorf("%s: the focus is %v, want %v", name, got, want)
		}
		if back := view.Position.Sub(view.LookAt); view.LookAt != want.Centre() || back.Y() <= 0 || math.Abs(float64(back.Len()/want.Span()-1)) > 0.01 {
			t.Errorf("%s: %v does not frame %v from above", name, view, want)
		}
	}
}

func TestTheStartFindsAHouseThatIsOneMeshWithItsGround(t *testing.T) {
	wall := []mgl32.Vec3{{20, 0, 0}, {30, 0, 4}, {20, 6, 0}}
	mesh := meshOf(append([]mgl32.Vec3{{-500, 0, 500}, {500, 0, 500}, {0, 0, -500}}, wall...), 0, 1, 2, 3, 4, 5)
	if got, want := (&Scene{Instances: []Instance{placed(mesh, 0, 1, 1)}}).Focus(), visibility.BoxAround(wall...); got != want {
		t.Errorf("the focus is %v, want %v", got, want)
	}
	if model := (&Scene{Instances: []Instance{placed(mesh, 0, 0.01, 0.01)}}); model.Focus() != model.Bounds() {
		t.Errorf("a small model's focus is %v, want all of it", model.Focus())
	}
}
