package renderer

import (
	"context"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/internal/gpu"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/scenes/scenetest"
	"vrrender/visibility"
)

var detailSize = image.Pt(300, 326)

func detailed(show passes.Show) Settings {
	settings := showing(show)
	settings.LOD, settings.Mask = true, false
	return settings
}

func detailedStage(t *testing.T, scene *scenes.Scene, settings Settings) *stage {
	t.Helper()
	s := newStage(t, scene, settings, detailSize)
	must(t, s.Settle(t.Context()))
	return s
}

// simplified draws with levels of detail, and wants that to take at most a share of the triangles drawn without.
func (s *stage) simplified(views []visibility.View, share float64) []*image.NRGBA {
	s.t.Helper()
	settings, drawn := s.settings, map[bool]int{}
	picture := func(lod bool) []*image.NRGBA {
		settings.LOD = lod
		s.restart(settings)
		eyes := s.picture(views)
		drawn[lod] = s.statistics().TrianglesDrawn
		return eyes
	}
	picture(false)
	with := picture(true)
	if float64(drawn[true]) > share*float64(drawn[false]) {
		s.t.Errorf("it drew %d triangles of %d, want at most %v of them", drawn[true], drawn[false], share)
	}
	return with
}

func instanceOf(mesh *scenes.Mesh, material *scenes.Material, transform mgl32.Mat4) scenes.Instance {
	return scenes.Instance{Mesh: mesh, Material: material, Transform: transform}
}

// ball has a radius of one, and a pinhole at each pole.
func ball() *scenes.Mesh {
	return scenetest.AddSurface(&scenes.Mesh{}, 160, 80, func(u, v float64) mgl32.Vec3 {
		u, v = 2*math.Pi*u, 0.002+(math.Pi-0.004)*v
		return mgl32.Vec3{float32(math.Sin(v) * math.Sin(u)), float32(math.Cos(v)), float32(math.Sin(v) * math.Cos(u))}
	})
}

func TestABallsOutlineIsWithinAPixelAtAnyDistanceAndScale(t *testing.T) {
	const radius = 3
	s := detailedStage(t, sceneOf(instanceOf(ball(), matte(1, 0, 0), mgl32.Scale3D(radius, radius, radius))), detailed(passes.Albedo))
	for _, c := range []struct{ distance, yaw, share float32 }{{80, 0, 0.04}, {25, 0, 0.1}, {25, 0.6, 0.1}, {8, 0, 0.3}, {4, 0, 1}} {
		views := viewsOf(headsettest.Load(t, "quest3"), visibility.Facing(mgl32.Vec3{0, 0, c.distance}, c.yaw, 0))
		with := s.simplified(views, float64(c.share))
		for eye, picture := range with {
			meets := func(x, y int) bool {
				return views[eye].Pose.Position.Cross(rayThrough(views[eye], detailSize, x, y)).Len() < radius
			}
			for n := range detailSize.X * detailSize.Y {
				x, y := n%detailSize.X, n/detailSize.X
				if got := picture.NRGBAAt(x, y) == red; got != meets(x, y) && got != meets(x-1, y) && got != meets(x+1, y) && got != meets(x, y-1) && got != meets(x, y+1) {
					t.Fatalf("from %v m, eye %d has the ball at %d,%d: %v; see %s", c.distance, eye, x, y, got, keep(t, with))
				}
			}
		}
	}
}

// tiledHills is four meshes that meet along their edges, each two metres wide.
func tiledHills(material *scenes.Material) (tiles []scenes.Instance) {
	for n := range 4 {
		mesh := scenetest.AddSurface(&scenes.Mesh{}, 90, 90, func(u, v float64) mgl32.Vec3 {
			x, z := 2*(u+float64(n/2)-1), 2*(v+float64(n%2)-1)
			return mgl32.Vec3{float32(x), float32(scenetest.HillsHeight(x/2, z/2) * 2), float32(z)}
		})
		tiles = append(tiles, instanceOf(mesh, material, mgl32.Ident4()))
	}
	return tiles
}

func TestNoCrackOpensWhileTheLevelsChange(t *testing.T) {
	ground := matte(1, 0, 0)
	ground.DoubleSided = true
	scene := sceneOf(tiledHills(ground)...)
	var stages []*stage
	for _, kind := range []passes.Culling{passes.CullOcclusion, passes.CullNothing} {
		settings := detailed(passes.Albedo)
		settings.Culling = kind
		stages = append(stages, detailedStage(t, scene, settings))
	}
	counts := map[int]bool{}
	for step, height := range []float32{3, 3.3, 3.7, 4.2, 5, 6, 8, 11, 15, 2, 15, 10, 7, 4.5} {
		views := viewsOf(headsettest.Load(t, "quest3"), visibility.LookAt(mgl32.Vec3{0.1 * float32(step), height, 0.5}, mgl32.Vec3{}))
		eyes := stages[0].picture(views)
		for eye, picture := range eyes {
			for n := range detailSize.X * detailSize.Y {
				x, y, from := n%detailSize.X, n/detailSize.X, views[eye].Pose.Position
				ray := rayThrough(views[eye], detailSize, x, y)
				if at := from.Add(ray.Mul(-from.Y() / ray.Y())); max(at.X(), -at.X(), at.Z(), -at.Z()) < 1.6 && picture.NRGBAAt(x, y) != red {
					t.Fatalf("from %v m, eye %d sees through the ground at %d,%d; see %s", height, eye, x, y, keep(t, eyes))
				}
			}
		}
		// What the last frame drew at another level must not show.
		stages[1].draw(views)
		requireSameDepth(t, stages[0], stages[1])
		counts[stages[1].statistics().TrianglesDrawn] = true
	}
	if len(counts) < 8 {
		t.Errorf("only these numbers of triangles were drawn: %v", counts)
	}
}

func requireSameDepth(t *testing.T, a, b *stage) {
	t.Helper()
	depths := func(s *stage) [][]uint32 {
		must(t, s.Finish())
		layers, err := gpu.Download[uint32](device, s.frame.Surfaces.Depth)
		must(t, err)
		return layers
	}
	if !slices.EqualFunc(depths(a), depths(b), slices.Equal) {
		t.Fatal("the depths differ")
	}
}

func TestThinPipesAndRailingsKeepTheirCoverage(t *testing.T) {
	railing, scene := &scenes.Mesh{}, sceneOf()
	pipe := scenetest.AddPipe(&scenes.Mesh{}, mgl32.Vec3{}, 0.01, 2)
	for n := range 100 {
		x := 0.0913 * float32(n-50)
		scenetest.AddPipe(railing, mgl32.Vec3{x, 0, 0}, 0.01, 2)
		scene.Instances = append(scene.Instances, instanceOf(pipe, matte(0, 1, 0), mgl32.Translate3D(x, -2.5, 0).Mul4(mgl32.HomogRotate3DY(float32(n)))))
	}
	scene.Instances = append(scene.Instances, instanceOf(railing, matte(1, 0, 0), mgl32.Ident4()))
	s := detailedStage(t, scene, detailed(passes.Albedo))
	for _, distance := range []float32{5, 12, 25, 40, 55} { // from which a pipe is half a pixel wide, to a twentieth
		got, want := map[color.NRGBA]float64{}, 0.0
		for roll := range int(distance / 3) { // so that no pipe runs along a column of pixels
			head := visibility.Facing(mgl32.Vec3{0, 0, distance}, 0, 0)
			head.Orientation = mgl32.QuatRotate(0.3+0.17*float32(roll), visibility.Forward)
			views := viewsOf(headsettest.Load(t, "quest3"), head)
			with := s.simplified(views, 0.4)
			for eye, picture := range with {
				left, right, up, down := views[eye].FOV.Tangents()
				for n := range 100 {
					widening := math.Hypot(1, 0.0913*float64(n-50)/float64(distance))
					want += widening * float64(0.02*2/(distance*distance)*float32(detailSize.X*detailSize.Y)/((right-left)*(up-down)))
				}
				for _, colour := range []color.NRGBA{red, green} {
					_, count := centroid(picture, colour)
					got[colour] += float64(count)
				}
			}
		}
		if least := min(got[red], got[green]); least < 0.88*want || max(got[red], got[green]) > 1.1*want {
			t.Errorf("from %v m the railing covers %v pixels and the pipes %v, want %.0f", distance, got[red], got[green], want)
		}
	}
}

func TestBothEyesGetTheDetailThatTheHeadChose(t *testing.T) {
	s := detailedStage(t, sceneOf(tiledHills(matte(1, 1, 1))...), detailed(passes.Normal))
	s.settings.Culling = passes.CullNothing
	drawn := func(head mgl32.Vec3, left, right float32) int {
		views := viewsOf(headsettest.Load(t, "quest3"), visibility.LookAt(head, mgl32.Vec3{}))
		views[0].Pose.Position[1], views[1].Pose.Position[1] = left, right
		s.draw(views)
		return s.statistics().TrianglesDrawn
	}
	near, far := mgl32.Vec3{0, 3, 1}, mgl32.Vec3{0, 12, 1}
	if got, want := [2]int{drawn(near, 3, 12), drawn(near, 12, 3)}, drawn(near, 3, 3); got != [2]int{want, want} || drawn(far, 3, 3) >= want/2 {
		t.Errorf("with one eye moved it drew %v triangles, and %d with neither; only moving the head should change that", got, want)
	}
}

func TestASimplifiedSurfaceIsNotShadedByItsFullSelf(t *testing.T) {
	for name, light := range map[string]scenes.Light{
		"sun":  {Kind: scenes.Sun, Direction: mgl32.Vec3{0.3, -1, 0.2}.Normalize(), Intensity: mgl32.Vec3{2, 2, 2}},
		"lamp": {Kind: scenes.Point, Position: mgl32.Vec3{0, 5, 0}, Intensity: mgl32.Vec3{50, 50, 50}},
	} {
		t.Run(name, func(t *testing.T) {
			scene := sceneOf(tiledHills(matte(0.8, 0.8, 0.8))...)
			scene.Lights, scene.Sky = []scenes.Light{light}, evenSky(0)
			settings := detailed(passes.Final)
			settings.LampShadows = light.Kind == scenes.Point
			settings.Shadows = !settings.LampShadows
			s := detailedStage(t, scene, settings)
			views := viewsOf(headsettest.Load(t, "quest3"), visibility.LookAt(mgl32.Vec3{0, 14, 1}, mgl32.Vec3{}))
			shadowed := s.picture(views)
			settings.Shadows, settings.LampShadows = false, false
			s.restart(settings)
			// No slope is steep enough to cast a shadow.
			for eye, plain := range s.picture(views) {
				for n := 0; n < len(plain.Pix); n += 4 {
					if got, want := int(shadowed[eye].Pix[n]), int(plain.Pix[n]); got < want-8 {
						t.Fatalf("eye %d has a shadow, of %d in place of %d; see %s", eye, got, want, keep(t, shadowed))
					}
				}
			}
		})
	}
}

func TestShadowsAreCastByLevelsOfDetail(t *testing.T) {
	settings, scene := detailed(passes.Final), sceneOf(instanceOf(ball(), matte(1, 1, 1), mgl32.Ident4()), panel(ahead(0, 0, 40), 1, matte(1, 1, 1)))
	s, casters := detailedStage(t, scene, settings), map[bool]uint32{}
	for _, settings.LOD = range []bool{true, false} {
		var draws, counts *gpu.Buffer
		s.restart(settings)
		s.Attach(func(_ *gpu.Scope, _ *Frame, list []gpu.Pass) []gpu.Pass {
			last := 0
			for n, pass := range list {
				if pass.Name == "shadows" && pass.Writes["draws"] != nil {
					last = n
				}
			}
			draws, counts = list[last].Writes["draws"].(*gpu.Buffer), list[last].Writes["counts"].(*gpu.Buffer)
			return list
		})
		s.draw(viewsOf(headsettest.Load(t, "quest3"), origin))
		must(t, s.Finish())
		count, err := gpu.DownloadBuffer[uint32](device, counts)
		must(t, err)
		all, err := gpu.DownloadBuffer[[5]uint32](device, draws)
		must(t, err)
		for _, draw := range all[:count[0]] {
			casters[settings.LOD] += draw[0] / 3
		}
	}
	if casters[true] < 100 || casters[true] > casters[false]/3 {
		t.Errorf("the last map drew %d triangles, and %d of full meshes", casters[true], casters[false])
	}
}

func TestTheLevelsComeInAFixedFrameUnlessSomebodyWatches(t *testing.T) {
	scene, views := sceneOf(instanceOf(ball(), matte(1, 1, 1), mgl32.Translate3D(0, 0, -20))), viewsOf(headsettest.Load(t, "quest3"), origin)
	settings := detailed(passes.Final)
	settings.Shadows, settings.Culling = false, passes.CullFrustum
	s := newStage(t, scene, settings, detailSize)
	must(t, s.Prepare(t.Context(), s.target))
	s.after(detailFrame, views)
	ended, end := context.WithCancel(t.Context())
	end()
	s.AwaitFrame(ended)
	s.AwaitFrame(t.Context())
	_, err := s.Screenshot() // waiting leaves the last frame to be saved
	must(t, err)
	full, early := s.statistics().TrianglesDrawn, s.Settled()
	next := s.picture(views)
	if got := s.statistics(); full != 160*80*2 || early || !s.Settled() || got.TrianglesDrawn > full/10 || got.LatePipelines > 0 {
		t.Errorf("it drew %d triangles and then %d, was settled %v and then %v, and compiled %d pipelines", full, got.TrianglesDrawn, early, s.Settled(), got.LatePipelines)
	}
	watched := newStage(t, scene, settings, detailSize)
	for watched.PaceLight(period); !watched.Settled(); {
		watched.draw(views)
	}
	requireSame(t, watched.picture(views), next, everywhere)
}

// shadersRun lists those of the culling.
func (s *stage) shadersRun() (names []string) {
	for _, pass := range s.frame.Passes {
		if pass.Name == "cull" && pass.Steps[0].Pipeline.Compute != "" {
			names = append(names, strings.TrimSuffix(pass.Steps[0].Pipeline.Compute, ".comp"))
		}
	}
	return names
}

func TestOnlyOcclusionCullingPaysForThePyramidAndTheSort(t *testing.T) {
	for kind := range passes.CullOcclusion + 1 {
		s := newStage(t, sceneOf(panel(ahead(0, 0, 1), 1, matte(1, 1, 1))), culling(kind, passes.Albedo), image.Pt(32, 32))
		s.draw(viewsOf(headsettest.Load(t, "quest3"), origin))
		for _, shader := range []string{"pyramid", "cull_boxes", "cull_triangles", "sort_place"} {
			if slices.Contains(s.shadersRun(), shader) != (kind == passes.CullOcclusion) {
				t.Errorf("culling %v runs %v", kind, s.shadersRun())
			}
		}
	}
}

func TestTheClustersOfInstancesThatAreNotSeenAreNotTested(t *testing.T) {
	scene, mesh, material := sceneOf(panel(ahead(0, 0, 4), 3, matte(1, 1, 1))), scenetest.Hills(60), matte(1, 1, 1)
	for n := range 200 { // behind the wall, and behind the head
		scene.Instances = append(scene.Instances, instanceOf(mesh, material, mgl32.Translate3D(0, 0, float32(n%2*2-1)*(8+float32(n)/10))))
	}
	s := newStage(t, scene, showing(passes.Albedo), detailSize)
	for range 2 {
		s.draw(viewsOf(headsettest.Load(t, "quest3"), origin))
	}
	must(t, s.Finish())
	chunks, err := gpu.DownloadBuffer[uint32](device, s.frame.Passes[slices.IndexFunc(s.frame.Passes, func(p gpu.Pass) bool { return p.Writes["candidateChunks"] != nil })].Writes["candidateChunks"].(*gpu.Buffer))
	must(t, err)
	if chunks[0] != 1 || s.scene.Draws < 5000 {
		t.Errorf("%d workgroups tested the %d clusters, want one for the wall", chunks[0], s.scene.Draws)
	}
}
