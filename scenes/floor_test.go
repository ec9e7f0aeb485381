package scenes

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestOnlyALoneProductWantsAFloor(t *testing.T) {
	at := func(y float32, instance Instance) Instance {
		instance.Transform[13] = y
		return instance
	}
	dome, wires := meshOf(diamondCorners, slices.Clone(solid.Indices)...), *solid
	slices.Reverse(dome.Indices)
	wires.Topology = Lines
	// Four upright walls, from -1 to 1.
	walls := meshOf([]mgl32.Vec3{{1, -1, 0}, {0, -1, -1}, {-1, -1, 0}, {0, -1, 1}, {1, 1, 0}, {0, 1, -1}, {-1, 1, 0}, {0, 1, 1}},
		0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7)
	vase := placed(solid, 0, 0.3, 0.5)
	for name, c := range map[string]struct {
		want      bool
		instances []Instance
	}{
		"a vase":           {true, []Instance{vase}},
		"on a coaster":     {true, []Instance{vase, at(-0.5, placed(hill, 0, 0.35, 0))}},
		"under a wide top": {true, []Instance{vase, at(0.5, placed(hill, 0, 1, 0))}},
		"a carton":         {true, []Instance{placed(walls, 0, 0.4, 0.3)}},
		"on a stage":       {false, []Instance{vase, at(-0.5, placed(hill, 0, 1, 0))}},
		"in a dome":        {false, []Instance{vase, placed(dome, 0, 2, 2)}},
		"a house":          {false, []Instance{placed(walls, 0, 5, 1.5)}},
		"a rug":            {false, []Instance{placed(hill, 0, 1, 0)}},
		"a poster":         {false, []Instance{placed(meshOf(walls.Positions, 0, 1, 5), 0, 0.5, 0.5)}},
		"lines":            {false, []Instance{placed(&wires, 0, 1, 1)}},
		"nothing":          {false, nil},
	} {
		if got := (&Scene{Instances: c.instances}).IsLoneProduct(); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestTheFloorTouchesTheLowestVertexAndLeavesTheFramingAlone(t *testing.T) {
	tilted := placed(solid, 3, 1, 1)
	tilted.Transform = tilted.Transform.Mul4(mgl32.HomogRotate3DZ(mgl32.DegToRad(45)))
	scene := &Scene{Instances: []Instance{tilted}}
	bounds, start := scene.Bounds(), scene.Viewpoint()
	scene.AddFloor()
	floor, found := scene.Floor()
	if top := scene.Instances[floor].Bounds().Max.Y(); !found || top > -0.7071 || top < -0.709 {
		t.Errorf("the floor is at %v, want it just under -√½, where the box reaches %v", top, bounds.Min.Y())
	}
	if scene.Bounds() != bounds || scene.Viewpoint() != start {
		t.Errorf("the bounds went from %v to %v, and the start from %v to %v", bounds, scene.Bounds(), start, scene.Viewpoint())
	}
}
