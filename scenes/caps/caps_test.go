package caps_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"vrrender/internal/testenv"
	"vrrender/scenes"
	"vrrender/scenes/caps"
	"vrrender/scenes/scenetest"
	"vrrender/visibility"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func box(x0, y0, z0, x1, y1, z1 float32) scenes.Instance {
	return scenetest.Block(visibility.Box{Min: mgl32.Vec3{x0, y0, z0}, Max: mgl32.Vec3{x1, y1, z1}})
}

// withIndices is an instance of another mesh, which has the same vertices.
func withIndices(instance scenes.Instance, indices []uint32) scenes.Instance {
	mesh := *instance.Mesh
	mesh.Indices, instance.Mesh = indices, &mesh
	return instance
}

func insideOut(instance scenes.Instance) scenes.Instance {
	indices := slices.Clone(instance.Mesh.Indices)
	slices.Reverse(indices)
	return withIndices(instance, indices)
}

func cut(t *testing.T, height float32, instances ...scenes.Instance) *scenes.Section {
	t.Helper()
	scene := &scenes.Scene{Instances: instances, Section: scenes.SectionAt(height, 10)}
	if err := new(caps.Follower).Follow(t.Context(), scene, caps.Forever); err != nil {
		t.Fatal(err)
	}
	return scene.Section
}

func areaOf(section *scenes.Section) (area float32) {
	for _, outline := range section.Caps {
		area += outline.Area
	}
	return area
}

func TestWhatIsCapped(t *testing.T) {
	crate, house, table := box(1, 0, 1, 2, 2, 3), box(0, 0, 0, 5, 3, 4), box(1, 0, 1, 2, 0.7, 3)
	hidden, faces := crate, crate.Mesh.Indices
	hidden.Hidden = true
	for name, c := range map[string]struct {
		height, area float32
		instances    []scenes.Instance
	}{
		"a solid":                      {1, 2, []scenes.Instance{crate}},
		"at its very top":              {2, 2, []scenes.Instance{crate}},
		"at its very bottom":           {0, 0, []scenes.Instance{crate}},
		"above it":                     {2.1, 0, []scenes.Instance{crate}},
		"hidden":                       {1, 0, []scenes.Instance{hidden}},
		"with a side missing":          {1, 0, []scenes.Instance{withIndices(crate, faces[6:])}},
		"a wall with no ends":          {1, 0.4, []scenes.Instance{withIndices(box(0, 0, 0, 4, 2, 0.1), faces[12:])}},
		"in two materials":             {1, 2, []scenes.Instance{withIndices(crate, faces[:6]), withIndices(crate, faces[6:])}},
		"with a face doubled":          {1, 2, []scenes.Instance{withIndices(crate, slices.Concat([]uint32{faces[2], faces[1], faces[0]}, faces))}},
		"a block with nothing in it":   {1, 20, []scenes.Instance{house}},
		"walls with two skins":         {0.5, 20 - 4.8*3.8 + 2, []scenes.Instance{house, insideOut(box(0.1, 0, 0.1, 4.9, 3, 3.9)), table}},
		"a room that faces in":         {0.5, 2, []scenes.Instance{insideOut(house), table}},
		"a house of thin walls":        {0.5, 2, []scenes.Instance{house, table}},
		"the same above its furniture": {2, 0, []scenes.Instance{house, table}},
		"a slab with a post in it":     {0.1, 22, []scenes.Instance{box(0, 0, 0, 5, 0.2, 4), crate}},
	} {
		if got := areaOf(cut(t, c.height, c.instances...)); !(mgl32.Abs(got-c.area) < 1e-3) {
			t.Errorf("%s: the caps have an area of %v, want %v", name, got, c.area)
		}
	}
}

func TestACapIsWhereThePlaneIsInsideASolid(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		number := func(low, high float32) float32 { return rapid.Float32Range(low, high).Draw(r, "number") }
		point := func() mgl32.Vec3 { return mgl32.Vec3{number(-0.4, 0.4), number(-0.4, 0.4), number(-0.4, 0.4)} }
		var blocks []scenes.Instance
		for range rapid.IntRange(1, 6).Draw(r, "blocks") {
			block, hand := box(-1, -1, -1, 1, 1, 1), rapid.SampledFrom([]float32{1, -1}).Draw(r, "hand")
			block.Transform = visibility.Facing(point(), number(0, 6), number(0, 6)).Matrix().Mul4(mgl32.Scale3D(hand*number(0.05, 0.5), number(0.05, 0.5), number(0.05, 0.5)))
			blocks = append(blocks, block)
		}
		section := cut(t, number(-0.4, 0.4), blocks...)
		for range 30 {
			at, deepest := point(), float32(math.Inf(-1))
			at[1] = section.Height
			for _, block := range blocks {
				local := mgl32.TransformCoordinate(at, block.Transform.Inv())
				deepest = max(deepest, 1-max(mgl32.Abs(local[0]), mgl32.Abs(local[1]), mgl32.Abs(local[2])))
			}
			if _, capped := section.CapAt(mgl32.Vec2{at.X(), at.Z()}); capped != (deepest > 0) && mgl32.Abs(deepest) > 1e-3 {
				r.Fatalf("%v is %v deep in a block, and capped is %v", at, deepest, capped)
			}
		}
	})
}

func TestCapsFollowTheHeightWhatMovesAndWhatIsHidden(t *testing.T) {
	scene := &scenes.Scene{Instances: []scenes.Instance{box(0, 0, 0, 1, 1, 1), box(2, 0, 0, 4, 2, 1)}, Section: &scenes.Section{Height: 0.5}}
	motion := &scenes.Motion{Transform: scene.Instances[0].Transform, Bounds: visibility.Box{Max: mgl32.Vec3{1, 3, 1}}}
	scene.Instances[0].Motion = motion
	var follower caps.Follower
	follow := func() {
		if err := follower.Follow(t.Context(), scene, caps.Forever); err != nil {
			t.Fatal(err)
		}
	}
	check := func(name string, want float32) {
		t.Helper()
		if follow(); areaOf(scene.Section) != want {
			t.Errorf("%s: the caps have an area of %v, want %v", name, areaOf(scene.Section), want)
		}
	}
	check("at first", 3)
	scene.Section.Height = 1.5
	check("higher", 2)
	motion.Transform = mgl32.Translate3D(0, 1, 0).Mul4(motion.Transform)
	check("with one lifted", 3)
	scene.Instances[1].Hidden = true
	follower.Forget()
	check("with one hidden", 1)
	if allocations := testing.AllocsPerRun(5, follow); allocations > 0 {
		t.Errorf("with no change, a frame makes %v allocations", allocations)
	}
}
