package prepare

import (
	"context"
	"errors"
	"image"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"vrrender/internal/testenv"
	"vrrender/scenes"
	"vrrender/scenes/atrium"
	"vrrender/scenes/sky"
	"vrrender/shaders"
	"vrrender/visibility"
)

var (
	roomy    = Limits{Device: "the device", FreeMB: 4096, Textures: 1000, Draws: math.MaxInt32}
	corners  = []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}
	triangle = &scenes.Mesh{Positions: corners, Normals: slices.Repeat([]mgl32.Vec3{{0, 0, 1}}, 3), Indices: []uint32{0, 1, 2}, Bounds: visibility.BoxAround(corners...)}
	black    = &sky.Panorama{Width: 2, Height: 1, At: func(_, _ int) mgl32.Vec3 { return mgl32.Vec3{} }}
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func rowsIn[Row any](table Table[Row]) []Row {
	rows := make([]Row, table.Len)
	for first := 0; first < len(rows); first += 20011 { // in runs that fit nothing
		table.Fill(first, rows[first:min(first+20011, len(rows))])
	}
	return rows
}

// table stands in for a buffer.
type table[Row any] []Row

func (t table[Row]) WriteAt(first, count int) []Row { return t[first:][:count] }

// resident stands in for a scene on a device.
type resident struct {
	*Layout
	content   *Content
	instances table[shaders.Instance]
	movers    table[shaders.Mover]
	materials table[shaders.Material]
	rewriters Rewriters
}

type fataler interface{ Fatalf(string, ...any) }

func load(t fataler, scene *scenes.Scene) *resident {
	layout, c, err := Scene(context.Background(), scene, roomy, false)
	if err != nil {
		t.Fatalf("%v", err)
	}
	r := &resident{Layout: layout, content: c, instances: rowsIn(c.Instances), movers: make([]shaders.Mover, layout.Movers), materials: rowsIn(c.Materials)}
	r.rewriters = Rewriters{r.instances, r.movers, r.materials, table[shaders.Mapping](rowsIn(c.Mappings)), table[shaders.Light](rowsIn(c.Lights))}
	return r
}

// drawn is a triangle as the shaders would come by it.
type drawn struct {
	corners [3]mgl32.Vec3
	colour  mgl32.Vec4
	alpha   scenes.AlphaMode
	mirrors bool
}

// triangles follows the tables as a frame does, from the batches to the vertices.
func (r *resident) triangles() map[drawn]int {
	r.Advance(r.rewriters)
	for n, m := range r.movers {
		r.instances[r.FirstMover+n] = shaders.Instance{ToWorld: m.ToWorld, Material: m.Material, Hidden: m.Hidden}
	}
	c, all := r.content, map[drawn]int{}
	d := c.Drawables
	clusters, indices, positions := rowsIn(d.Clusters), rowsIn(d.Indices), rowsIn(c.Positions)
	bundles, choices, chunks := rowsIn(d.Bundles), rowsIn(d.Choices), rowsIn(d.PartChunks)
	for n, part := range rowsIn(d.Parts) {
		if part.Instance == shaders.Padding || r.instances[part.Instance].Hidden != 0 {
			continue
		}
		batch, bundle := r.Batches[chunks[n/shaders.ChunkSize].Batch], bundles[part.Bundle]
		for _, choice := range choices[bundle.FirstChoice:][:bundle.Choices] {
			instance, cluster := r.instances[part.Instance], clusters[choice.Cluster]
			toWorld := mgl32.Mat4FromRows(instance.ToWorld[0], instance.ToWorld[1], instance.ToWorld[2], mgl32.Vec4{0, 0, 0, 1})
			for three := range slices.Chunk(indices[cluster.FirstIndex:][:cluster.IndexCount], 3) {
				all[drawn{place(toWorld, positions[cluster.FirstVertex:], three), r.materials[instance.Material].BaseColour, batch.Kind.Alpha, batch.Kind.Mirrored}]++
			}
		}
	}
	return all
}

func place(toWorld mgl32.Mat4, positions []mgl32.Vec3, three []uint32) (corners [3]mgl32.Vec3) {
	for n, index := range three {
		corners[n] = toWorld.Mul4x1(positions[index].Vec4(1)).Vec3()
	}
	return corners
}

func (r *resident) requireAsInTheScene(t fataler) {
	got := r.triangles()
	for _, i := range r.source.Instances {
		if i.Motion != nil {
			i.Transform = i.Motion.Transform
		}
		for three := range slices.Chunk(i.Mesh.Indices, 3) {
			got[drawn{place(i.Transform, i.Mesh.Positions, three), i.Material.BaseColour, i.Material.Alpha, i.Transform.Det() < 0}] -= int(flag(!i.Hidden))
		}
	}
	for triangle, surplus := range got {
		if surplus != 0 {
			t.Fatalf("%v is drawn %+d times more than the scene has it", triangle, surplus)
		}
	}
}

func TestTheTablesHoldEachTriangleOnce(t *testing.T) { load(t, atrium.New()).requireAsInTheScene(t) }

func TestTheTablesFollowAnyChanges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		materials := []*scenes.Material{{}, {BaseColour: mgl32.Vec4{1}}, {Alpha: scenes.Blended}, {Alpha: scenes.Masked, Emissive: mgl32.Vec3{1}}}
		anyMaterial, anyPlace := rapid.SampledFrom(materials), rapid.Float32Range(-9, 9)
		scene := &scenes.Scene{Sky: black}
		for range rapid.IntRange(1, 70).Draw(t, "instances") {
			instance := scenes.Instance{Mesh: triangle, Material: anyMaterial.Draw(t, "material"), Variants: materials, Transform: mgl32.Ident4()}
			if rapid.Bool().Draw(t, "moves") {
				instance.Motion = &scenes.Motion{Transform: instance.Transform, Flips: true, Bounds: triangle.Bounds}
			}
			scene.Instances = append(scene.Instances, instance)
		}
		r := load(t, scene)
		change := func(edit func(*rapid.T, *scenes.Instance)) func(*rapid.T) {
			return func(t *rapid.T) {
				for range rapid.IntRange(1, 3).Draw(t, "in one frame") {
					n := rapid.IntRange(0, len(scene.Instances)-1).Draw(t, "instance")
					edit(t, &scene.Instances[n])
					if err := errors.Join(r.MaterialChanged(scene.Instances[n].Material), r.InstanceChanged(n)); err != nil {
						t.Fatal(err)
					}
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"hide":    change(func(_ *rapid.T, i *scenes.Instance) { i.Hidden = !i.Hidden }),
			"vary":    change(func(t *rapid.T, i *scenes.Instance) { i.Material = anyMaterial.Draw(t, "variant") }),
			"repaint": change(func(t *rapid.T, i *scenes.Instance) { i.Material.BaseColour[1] = anyPlace.Draw(t, "green") }),
			"dim":     change(func(_ *rapid.T, i *scenes.Instance) { i.Material.Emissive = mgl32.Vec3{} }),
			"move": change(func(t *rapid.T, i *scenes.Instance) {
				if i.Transform[12] = anyPlace.Draw(t, "x"); i.Motion != nil {
					i.Motion.Transform[0] *= -1
				}
			}),
			"": func(t *rapid.T) { r.requireAsInTheScene(t) },
		})
	})
}

func oneTriangle() *scenes.Scene {
	return &scenes.Scene{
		Sky: black, Lights: []scenes.Light{{Kind: scenes.Point}},
		Instances: []scenes.Instance{{Mesh: triangle, Material: &scenes.Material{}, Transform: mgl32.Ident4()}},
	}
}

func TestAChangeThatNeedsMoreThanRowsIsRefused(t *testing.T) {
	for name, change := range map[string]func(*scenes.Scene){
		"another kind":     func(s *scenes.Scene) { s.Instances[0].Material.Alpha = scenes.Blended },
		"another texture":  func(s *scenes.Scene) { s.Instances[0].Material.BaseColourTexture.Image = &scenes.Image{} },
		"another material": func(s *scenes.Scene) { s.Instances[0].Material = &scenes.Material{} },
		"the other hand":   func(s *scenes.Scene) { s.Instances[0].Transform[0] = -1 },
		"another mesh":     func(s *scenes.Scene) { s.Instances[0].Mesh = new(*triangle) },
		"a light less":     func(s *scenes.Scene) { s.Lights = nil },
		"another light":    func(s *scenes.Scene) { s.Lights = append(s.Lights, scenes.Light{}) },
		"a first spot":     func(s *scenes.Scene) { s.Lights[0].Kind = scenes.Spot },
	} {
		scene := oneTriangle()
		scene.Lights[0].Motion = &scenes.Motion{Transform: mgl32.Ident4()}
		r := load(t, scene)
		before := r.triangles()
		change(scene)
		if err := errors.Join(r.MaterialChanged(scene.Instances[0].Material), r.InstanceChanged(0), r.LightsChanged()); !errors.Is(err, ErrUnprepared) {
			t.Errorf("%s: got %v", name, err)
		}
		r.Layout.instances.stale.include(0, 1) // as by a change to its neighbours
		if !maps.Equal(r.triangles(), before) {
			t.Errorf("%s: the refused change shows", name)
		}
	}
}

func TestMovingALampLeavesTheSkyAlone(t *testing.T) {
	scene := oneTriangle()
	scene.Sky, scene.Lights[0].Intensity = nil, mgl32.Vec3{1, 1, 1}
	r := load(t, scene)
	scene.Lights[0].Position[1] = 3
	if err := r.LightsChanged(); err != nil || r.Revisions.Sky+r.Revisions.Sun > 0 {
		t.Errorf("got %v, and revisions %d and %d", err, r.Revisions.Sky, r.Revisions.Sun)
	}
}

func TestAHiddenSunLeavesTheDefaultOneAndCanComeBack(t *testing.T) {
	scene := oneTriangle()
	scene.Sky, scene.Lights[0] = nil, scenes.Light{Kind: scenes.Sun, Intensity: mgl32.Vec3{9, 9, 9}, Direction: mgl32.Vec3{0, -1, 0}, Hidden: true}
	r := load(t, scene)
	if r.Sun.Illuminance != defaultSun.Illuminance || r.lightRow(0).Intensity.Len() > 0 {
		t.Errorf("the main sun is %+v, and the hidden one %+v", r.Sun, r.lightRow(0))
	}
	scene.Lights[0].Hidden = false
	if err := r.LightsChanged(); err != nil || r.lightRow(0).Intensity.X() == 0 {
		t.Errorf("got %v, and the sun %+v", err, r.lightRow(0))
	}
}

func TestFollowingMotionAllocatesNothing(t *testing.T) {
	scene := oneTriangle()
	scene.Instances[0].Motion = &scenes.Motion{Transform: mgl32.Ident4(), Flips: true}
	scene.Lights[0].Motion = scene.Instances[0].Motion
	r := load(t, scene)
	if allocations := testing.AllocsPerRun(100, func() { r.Advance(r.rewriters) }); allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func TestEachLimitIsRefusedByNameWithNothingDecoded(t *testing.T) {
	for want, tighten := range map[string]func(*Limits, *scenes.Scene){
		"needs 4 MB of video memory, and the device has 3 MB free": func(l *Limits, s *scenes.Scene) {
			l.FreeMB, s.Instances[0].Mesh = 3, &scenes.Mesh{Positions: s.Instances[0].Mesh.Positions, Indices: make([]uint32, 3*350_000)}
		},
		"1 textures, and the limit is 0": func(l *Limits, _ *scenes.Scene) { l.Textures = 0 },
		"1 clusters, and the limit is 0": func(l *Limits, _ *scenes.Scene) { l.Draws = 0 },
		"16385 lights":                   func(_ *Limits, s *scenes.Scene) { s.Lights = make([]scenes.Light, shaders.MaxLights+1) },
	} {
		scene, limits := oneTriangle(), roomy
		scene.Instances[0].Material.BaseColourTexture.Image = &scenes.Image{Width: 2048, Height: 2048, Decode: func(*image.NRGBA) error {
			t.Error("an image was decoded")
			return nil
		}}
		tighten(&limits, scene)
		if _, _, err := Scene(t.Context(), scene, limits, false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAMeshUsedLargeAndSmallIsCutAsTwoWouldBe(t *testing.T) {
	const crates = 100
	square := &scenes.Mesh{Positions: []mgl32.Vec3{{}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, Normals: make([]mgl32.Vec3, 4), Indices: []uint32{0, 1, 2, 0, 2, 3}}
	square.Bounds = visibility.BoxAround(square.Positions...)
	scene, material := &scenes.Scene{Sky: black}, &scenes.Material{}
	for n := range crates {
		scene.Instances = append(scene.Instances, scenes.Instance{Mesh: square, Material: material, Transform: mgl32.Translate3D(float32(n), 0, 1)})
	}
	scene.Instances = append(scene.Instances, scenes.Instance{Mesh: square, Material: material, Transform: mgl32.Scale3D(100, 100, 1)})
	r := load(t, scene)
	if r.requireAsInTheScene(t); r.Draws != crates+2 || r.content.Positions.Len != 4 {
		t.Errorf("there are %d draws and %d vertices, want one for each crate and two for the floor, and four", r.Draws, r.content.Positions.Len)
	}
}

func TestPreparingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := Scene(ctx, oneTriangle(), roomy, true); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
