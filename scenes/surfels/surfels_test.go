package surfels

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/shaders"
	"vrrender/visibility"
)

func meshOf(corners ...mgl32.Vec3) *scenes.Mesh {
	return &scenes.Mesh{Positions: corners, Indices: scenes.InOrder(len(corners)), Bounds: visibility.BoxAround(corners...)}
}

var square = meshOf(mgl32.Vec3{-1, -1}, mgl32.Vec3{1, -1}, mgl32.Vec3{1, 1}, mgl32.Vec3{-1, -1}, mgl32.Vec3{1, 1}, mgl32.Vec3{-1, 1})

func instanceOf(mesh *scenes.Mesh, transform mgl32.Mat4) scenes.Instance {
	return scenes.Instance{Mesh: mesh, Material: &scenes.Material{}, Transform: transform}
}

// clutter is panels at all angles, some mirrored and some double-sided, on a lawn.
func clutter(seed uint64, count int, scale float32) []scenes.Instance {
	random := rand.New(rand.NewPCG(seed, 0))
	vector := func() mgl32.Vec3 {
		return mgl32.Vec3{2*random.Float32() - 1, 2*random.Float32() - 1, 2*random.Float32() - 1}
	}
	whole := mgl32.Scale3D(scale, scale, scale)
	all := []scenes.Instance{instanceOf(square, whole.Mul4(mgl32.HomogRotate3DX(-math.Pi/2)).Mul4(mgl32.Scale3D(100, 100, 1)))}
	for n := range count {
		turn := mgl32.HomogRotate3D(6*random.Float32(), vector().Normalize())
		all = append(all, instanceOf(square, whole.Mul4(mgl32.Translate3D(vector().Mul(3).Elem())).Mul4(turn).Mul4(mgl32.Scale3D(float32(n%2*2-1), 0.3+random.Float32(), 1))))
		all[n+1].Material.DoubleSided = n%3 == 0
	}
	return all
}

func place(t *testing.T, instances []scenes.Instance) *Set {
	t.Helper()
	set, err := Place(t.Context(), instances)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// around is the entries that surfels.glsl finds for a point in one level.
func (s *Set) around(point mgl32.Vec3, level uint32, cell float32) []uint32 {
	side := func(axis int) uint32 { return uint32(floor((point[axis]-s.Grid.Origin[axis])/cell-0.5)) & 0xffff }
	key := [2]uint32{side(0) | side(1)<<16, side(2) | level<<16}
	for n := (key[0]*shaders.HashFirst ^ key[1]) * shaders.HashSecond >> s.Grid.HashShift; ; n = (n + 1) & (math.MaxUint32 >> s.Grid.HashShift) {
		if list := s.Lists[n]; list.Count == 0 || list.Key == key {
			return s.Entries[list.First:][:list.Count]
		}
	}
}

// cellAt is the side of the cells that the shaders read at a point.
func (s *Set) cellAt(point mgl32.Vec3) float32 {
	var foci []visibility.Box
	for _, focus := range s.Grid.Foci[:s.Grid.FocusCount] {
		foci = append(foci, visibility.Box{Min: focus.Low, Max: focus.High})
	}
	return s.Grid.Cell * float32(math.Exp2(max(math.Ceil(math.Log2(float64(distanceTo(foci, point)/(shaders.LevelWidth*s.Grid.Cell)))), 0)))
}

// serves reports whether a point has a surfel that faces its way, in those cells.
func (s *Set) serves(point, normal mgl32.Vec3) bool {
	cell := s.cellAt(point)
	for _, entry := range s.around(point, uint32(math.Ilogb(float64(cell/s.Grid.Cell))), cell) {
		if s.Seeds[entry>>3].Normal.Dot(normal) > 0.05 {
			return true
		}
	}
	return false
}

// requireSound checks what the shaders rely on to end their searches and stay within their buffers.
func requireSound(t *testing.T, s *Set) {
	t.Helper()
	if len(s.Seeds) > wanted*3/2+6*mostVolumeCells || !(s.Grid.Cell > 0 && s.Grid.Cell < math.MaxFloat32) || len(s.Lists) != 1<<(32-s.Grid.HashShift) {
		t.Fatalf("there are %d surfels and %d lists in %+v", len(s.Seeds), len(s.Lists), s.Grid)
	}
	for _, seed := range s.Seeds {
		if !(mgl32.Abs(seed.Normal.Len()-1) < 1e-3 && seed.Cell > 0 && seed.Position.Sub(seed.Position) == mgl32.Vec3{}) {
			t.Fatalf("a surfel is %+v", seed)
		}
	}
	seen, used := make([]bool, 8*len(s.Seeds)), 0
	for _, list := range s.Lists {
		if list.Count == 0 {
			continue
		}
		used++
		n := (list.Key[0]*shaders.HashFirst ^ list.Key[1]) * shaders.HashSecond >> s.Grid.HashShift
		for s.Lists[n].Count > 0 && s.Lists[n].Key != list.Key {
			n = (n + 1) % uint32(len(s.Lists))
		}
		if s.Lists[n] != list {
			t.Fatalf("a search for %+v ends at %+v", list, s.Lists[n])
		}
		for _, entry := range s.Entries[list.First:][:list.Count] {
			seen[entry] = true
		}
	}
	for entry, found := range seen {
		if !found || used == len(s.Lists) {
			t.Fatalf("entry %d is listed: %v, and %d of %d lists are used", entry, found, used, len(s.Lists))
		}
	}
}

func TestEveryPointOfASurfaceFindsASurfelThatFacesItsWay(t *testing.T) {
	for seed, scale := range []float32{1, 1, 1e-3, 4, 1e4} {
		instances, random := clutter(uint64(seed), 12, scale), rand.New(rand.NewPCG(1, 2))
		set := place(t, instances)
		requireSound(t, set)
		for n, instance := range instances {
			normal := instance.Transform.Col(2).Vec3().Normalize()
			for range 300 {
				point := mgl32.TransformCoordinate(mgl32.Vec3{2*random.Float32() - 1, 2*random.Float32() - 1}, instance.Transform)
				if !set.serves(point, normal) || instance.Material.DoubleSided && !set.serves(point, normal.Mul(-1)) {
					t.Fatalf("at scale %v, a side of instance %d has no surfel at %v in %+v", scale, n, point, set.Grid)
				}
			}
		}
	}
}

func TestTheNumberOfCoresHasNoEffect(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := place(t, clutter(7, 40, 1))
	for _, cores := range []int{1, 3, 8} {
		if runtime.GOMAXPROCS(cores); !reflect.DeepEqual(place(t, clutter(7, 40, 1)), want) {
			t.Errorf("%d cores place other surfels", cores)
		}
	}
}

func TestAWideLawnLeavesTheCellsAsFine(t *testing.T) {
	instances := clutter(3, 40, 1)
	near := place(t, instances)
	instances[0].Transform = instances[0].Transform.Mul4(mgl32.Scale3D(100, 100, 1))
	if far := place(t, instances); far.Grid.Cell > 1.1*near.Grid.Cell || len(far.Seeds) > 2*len(near.Seeds) {
		t.Errorf("%d surfels of %v m became %d of %v m", len(near.Seeds), near.Grid.Cell, len(far.Seeds), far.Grid.Cell)
	}
}

func TestWhatMovesHasSurfelsWhereverItMayGo(t *testing.T) {
	instances, random := clutter(5, 3, 1), rand.New(rand.NewPCG(1, 2))
	instances[1].Motion = &scenes.Motion{Transform: mgl32.Ident4(), Bounds: visibility.Box{Max: mgl32.Vec3{40, 2, 9}}}
	set := place(t, instances)
	requireSound(t, set)
	for range 500 {
		point := mgl32.Vec3{40 * random.Float32(), 2 * random.Float32(), 9 * random.Float32()}
		if found := len(set.around(point, shaders.VolumeLevel, set.Grid.VolumeCell)); found != 8*6 {
			t.Fatalf("%v has %d surfels, want six in each of eight cells", point, found)
		}
	}
}

func TestOddScenesGiveSoundSets(t *testing.T) {
	alone := func(mesh *scenes.Mesh, transform mgl32.Mat4) []scenes.Instance {
		return []scenes.Instance{instanceOf(mesh, transform)}
	}
	with := func(transform mgl32.Mat4) []scenes.Instance {
		return append(clutter(1, 5, 1), instanceOf(square, transform))
	}
	roaming := func(reach float32) []scenes.Instance {
		instances := clutter(1, 5, 1)
		instances[1].Motion = &scenes.Motion{Bounds: visibility.BoxAround(mgl32.Vec3{-reach, -reach, -reach}, mgl32.Vec3{reach, reach, reach})}
		return instances
	}
	points := meshOf(square.Positions...)
	points.Topology = scenes.Points
	for name, instances := range map[string][]scenes.Instance{
		"nothing":               nil,
		"points":                alone(points, mgl32.Ident4()),
		"a triangle at a point": alone(meshOf(mgl32.Vec3{}, mgl32.Vec3{}, mgl32.Vec3{}), mgl32.Ident4()),
		"a triangle on a line":  alone(meshOf(mgl32.Vec3{}, mgl32.Vec3{1}, mgl32.Vec3{2}), mgl32.Ident4()),
		"a long sliver":         alone(meshOf(mgl32.Vec3{}, mgl32.Vec3{1e4}, mgl32.Vec3{0, 1e-4}), mgl32.Ident4()),
		"a scale of zero":       with(mgl32.Scale3D(0, 0, 0)),
		"a speck":               alone(square, mgl32.Scale3D(1e-12, 1e-12, 1)),
		"a vast square":         alone(square, mgl32.Scale3D(1e9, 1e9, 1)),
		"an area beyond floats": with(mgl32.Scale3D(1e25, 1e25, 1)),
		"far from the origin":   alone(square, mgl32.Translate3D(1e7, 1e7, 1e7)),
		"one far from the rest": with(mgl32.Translate3D(0, 0, 1e30)),
		"motion over 1e9 m":     roaming(1e9),
		"motion over 1e25 m":    roaming(1e25),
		"much surface":          clutter(2, 400, 6),
	} {
		t.Run(name, func(t *testing.T) { requireSound(t, place(t, instances)) })
	}
}

// countdown ends after it has been asked a number of times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestPlacingStopsWhenAsked(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	ctx := &countdown{t.Context(), 3}
	if set, err := Place(ctx, clutter(1, 100, 1)); set != nil || !errors.Is(err, context.Canceled) || ctx.left < -5 {
		t.Errorf("it gave the error %v, having asked %d more times", err, -ctx.left)
	}
}
