package raycast_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"vrrender/internal/testenv"
	"vrrender/scenes"
	"vrrender/scenes/city"
	"vrrender/scenes/gltf"
	"vrrender/scenes/raycast"
	"vrrender/visibility"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

var down = mgl32.Vec3{0, -1, 0}

func meshOf(positions []mgl32.Vec3, indices ...uint32) *scenes.Mesh {
	return &scenes.Mesh{Positions: positions, Indices: indices, Bounds: visibility.BoxAround(positions...)}
}

// tile is a metre square and faces up.
var tile = meshOf([]mgl32.Vec3{{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}}, 0, 1, 2, 0, 2, 3)

func tiles(transforms ...mgl32.Mat4) *raycast.Index {
	var scene scenes.Scene
	for _, transform := range transforms {
		scene.Instances = append(scene.Instances, scenes.Instance{Mesh: tile, Transform: transform})
	}
	return raycast.New(&scene)
}

func TestRaysPassLinesAndWhatMoves(t *testing.T) {
	wires := *tile
	wires.Topology = scenes.Lines
	index := raycast.New(&scenes.Scene{Instances: []scenes.Instance{
		{Mesh: &wires, Transform: mgl32.Ident4()},
		{Mesh: tile, Transform: mgl32.Ident4(), Motion: &scenes.Motion{Bounds: tile.Bounds}},
	}})
	if hit, found := index.Cast(mgl32.Vec3{0.25, 1, 0.5}, down, 5); found {
		t.Errorf("the ray hit %v", hit)
	}
}

func TestHitsAndMisses(t *testing.T) {
	storeys := tiles(mgl32.Ident4(), mgl32.Translate3D(0, 3, 0))
	at := func(y float32) mgl32.Vec3 { return mgl32.Vec3{0.25, y, 0.5} }
	for name, c := range map[string]struct {
		index             *raycast.Index
		origin, direction mgl32.Vec3
		reach             float32
		want              raycast.Hit
	}{
		"the nearer":       {storeys, at(5), down, 9, raycast.Hit{Position: at(3), Normal: visibility.Up, Distance: 2, Instance: 1}},
		"not behind":       {storeys, at(1), down, 9, raycast.Hit{Position: at(0), Normal: visibility.Up, Distance: 1}},
		"from beneath":     {storeys, at(1), visibility.Up, 9, raycast.Hit{Position: at(3), Normal: down, Distance: 2, Instance: 1, Back: true}},
		"a long direction": {storeys, at(1), down.Mul(8), 1, raycast.Hit{Position: at(0), Normal: visibility.Up, Distance: 1}},
		"out of reach":     {storeys, at(1), down, 0.99, raycast.Hit{}},
		"edge on":          {storeys, at(0), visibility.Right, 9, raycast.Hit{}},
		"no direction":     {storeys, at(1), mgl32.Vec3{}, 9, raycast.Hit{}},
		"an empty scene":   {tiles(), at(1), down, 9, raycast.Hit{}},
		"scaled away":      {tiles(mgl32.Scale3D(0, 0, 0)), visibility.Up, down, 9, raycast.Hit{}},
	} {
		if got, found := c.index.Cast(c.origin, c.direction, c.reach); got != c.want || found != (c.want != raycast.Hit{}) {
			t.Errorf("%s: got %v, %v; want %v", name, got, found, c.want)
		}
	}
}

func TestNoRaySlipsThroughASeam(t *testing.T) {
	const side, count = 0.7, 12
	var floor []mgl32.Mat4
	for n := range count * count {
		floor = append(floor, mgl32.Translate3D(side*float32(n%count), 0, side*float32(n/count)).Mul4(mgl32.Scale3D(side, 1, side)))
	}
	index, random := tiles(floor...), rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		corner := mgl32.Vec3{float32(1 + random.IntN(count-1)), 0, float32(1 + random.IntN(count-1))}.Mul(side)
		along := side * random.Float32()
		for _, seam := range []mgl32.Vec3{{}, {along, 0, 0}, {0, 0, along}, {along, 0, along}} {
			for _, direction := range []mgl32.Vec3{down, down.Add(scatter(random, 0.5))} {
				if _, found := index.Cast(corner.Add(seam).Sub(direction), direction, 9); !found {
					t.Fatalf("a ray along %v passed through %v", direction, corner.Add(seam))
				}
			}
		}
	}
}

func scatter(random *rand.Rand, most float32) mgl32.Vec3 {
	return mgl32.Vec3{2*random.Float32() - 1, 2*random.Float32() - 1, 2*random.Float32() - 1}.Mul(most)
}

// jumble places heaps of triangles turned, stretched and mirrored.
func jumble(random *rand.Rand, instances, triangles int) *scenes.Scene {
	var meshes [3]*scenes.Mesh
	for n := range meshes {
		var positions []mgl32.Vec3
		var indices []uint32
		for first := range uint32(triangles) {
			centre := scatter(random, 1)
			for corner := range uint32(3) {
				positions, indices = append(positions, centre.Add(scatter(random, 0.5))), append(indices, 3*first+corner)
			}
		}
		meshes[n] = meshOf(positions, indices...)
	}
	var scene scenes.Scene
	for n := range instances {
		stretch := func() float32 { return (0.3 + 2*random.Float32()) * float32(1-2*random.IntN(2)) }
		pose := visibility.LookAt(scatter(random, 3), scatter(random, 3))
		scene.Instances = append(scene.Instances, scenes.Instance{
			Mesh: meshes[n%len(meshes)], Transform: pose.Matrix().Mul4(mgl32.Scale3D(stretch(), stretch(), stretch())),
		})
	}
	return &scene
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// bruteForce tries every triangle in world space. It is unsure if the ray grazes an edge.
func bruteForce(scene *scenes.Scene, origin, direction mgl64.Vec3, reach float64) (distance float64, normal mgl64.Vec3, sure bool) {
	distance, sure = reach, true
	for _, instance := range scene.Instances {
		for first := 0; first < len(instance.Mesh.Indices); first += 3 {
			corner := func(n int) mgl64.Vec3 {
				return wide(mgl32.TransformCoordinate(instance.Mesh.Positions[instance.Mesh.Indices[first+n]], instance.Transform))
			}
			a := corner(0)
			ab, ac := corner(1).Sub(a), corner(2).Sub(a)
			u, v, along := mgl64.Mat3FromCols(ab, ac, direction.Mul(-1)).Inv().Mul3x1(origin.Sub(a)).Elem()
			inside := min(u, v, 1-u-v)
			sure = sure && math.Abs(inside) > 1e-3
			if inside > 0 && along > 0 && along < distance {
				distance, normal = along, ab.Cross(ac).Normalize()
			}
		}
	}
	if normal.Dot(direction) > 0 {
		normal = normal.Mul(-1)
	}
	return distance, normal, sure
}

func TestCastAgreesWithBruteForce(t *testing.T) {
	outcomes := map[bool]int{}
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		scene := jumble(random, rapid.IntRange(1, 30).Draw(t, "instances"), rapid.IntRange(1, 80).Draw(t, "triangles"))
		index := raycast.New(scene)
		for range 30 {
			origin, direction, reach := scatter(random, 3), scatter(random, 1), 8*random.Float32()
			direction[random.IntN(3)] *= float32(random.IntN(2)) // often square to an axis
			unit := wide(direction).Normalize()
			distance, normal, sure := bruteForce(scene, wide(origin), unit, float64(reach))
			if !sure {
				continue
			}
			hit, found := index.Cast(origin, direction, reach)
			outcomes[found]++
			off := math.Abs(float64(hit.Distance)-distance) + wide(hit.Normal).Sub(normal).Len() +
				wide(hit.Position.Sub(origin)).Sub(unit.Mul(distance)).Len()
			if found != (normal != mgl64.Vec3{}) || found && !(off < 2e-3) {
				t.Fatalf("from %v along %v: got %v, %v; want distance %v and normal %v", origin, direction, hit, found, distance, normal)
			}
		}
	})
	if min(outcomes[true], outcomes[false]) < 200 {
		t.Errorf("too few hits or misses were compared: %v", outcomes)
	}
}

func TestCastAllocatesNothing(t *testing.T) {
	index := tiles(mgl32.Ident4())
	if count := testing.AllocsPerRun(10, func() { index.Cast(visibility.Up, down, 2) }); count != 0 {
		t.Errorf("%v allocations", count)
	}
}

func BenchmarkSponza(b *testing.B) {
	scene, err := gltf.Load(testenv.Shared(b, "scenes", "sponza", "Sponza.gltf"), func(message string) { b.Error(message) })
	if err != nil {
		b.Fatal(err)
	}
	benchmark(b, scene, mgl32.Vec3{0, 2, 0})
}

func BenchmarkCity(b *testing.B) {
	scene := city.New(1)
	benchmark(b, scene, scene.Viewpoint().Position)
}

func benchmark(b *testing.B, scene *scenes.Scene, around mgl32.Vec3) {
	b.Run("New", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			raycast.New(scene)
		}
	})
	index := raycast.New(scene)
	// A piece of a teleport's arc is half a metre long.
	for name, reach := range map[string]float32{"CastShort": 0.5, "CastEndless": math.MaxFloat32} {
		b.Run(name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 1))
			b.ReportAllocs()
			for b.Loop() {
				index.Cast(around.Add(scatter(random, 1)), scatter(random, 1), reach)
			}
		})
	}
}

func TestATreeThatManyCoresBuiltFindsEveryTile(t *testing.T) {
	const side = 200 // enough for three levels to be shared out
	var floor []mgl32.Mat4
	for n := range 2 * side * side {
		floor = append(floor, mgl32.Translate3D(float32(n%side), float32(n%7), float32(n/side)))
	}
	index := tiles(floor...)
	for n, placed := range floor {
		if hit, _ := index.Cast(placed.Col(3).Vec3().Add(mgl32.Vec3{0.25, 8, 0.5}), down, 20); hit.Distance != 8 {
			t.Fatalf("the ray to tile %d hit %v", n, hit)
		}
	}
}
