package renderer

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets"
	"vrrender/assets/headsettest"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/scenes/atrium"
	"vrrender/visibility"
)

func culling(kind passes.Culling, show passes.Show) Settings {
	settings := showing(show)
	settings.Culling = kind
	return settings
}

// requireCullingUnseen checks each frame of a path, and returns the triangles that each kind draws once it has stood at its end.
func requireCullingUnseen(t *testing.T, scene *scenes.Scene, show passes.Show, size image.Point, path [][]visibility.View) (drawn [3]int) {
	t.Helper()
	var stages [3]*stage
	for kind := range stages {
		stages[kind] = newStage(t, scene, culling(passes.Culling(kind), show), size)
	}
	for _, views := range path {
		want := stages[passes.CullNothing].picture(views)
		for kind, s := range stages {
			if kind != int(passes.CullNothing) {
				requireSame(t, s.picture(views), want, everywhere)
			}
		}
	}
	for kind, s := range stages {
		s.draw(path[len(path)-1])
		drawn[kind] = s.statistics().TrianglesDrawn
	}
	return drawn
}

func TestCullingChangesNoPixelThroughAHeadTurnAndTeleports(t *testing.T) {
	var path [][]visibility.View
	for step := range 12 {
		headset := headsettest.Load(t, []string{"quest3", "canted"}[step/6])
		place := []mgl32.Vec3{{3, 1.7, 1}, {-8.3, 1.7, 7.5}, {0, 5, -8}}[step/4]
		path = append(path, viewsOf(headset, visibility.Facing(place, float32(step)*math.Pi/6, float32(step%3-1)*0.4)))
	}
	if drawn := requireCullingUnseen(t, atrium.New(), passes.Normal, image.Pt(150, 161), path); drawn[0] <= drawn[1] || drawn[1] <= drawn[2] {
		t.Errorf("off, frustum and occlusion drew %v triangles", drawn)
	}
}

func around(random *rand.Rand, reach float32) mgl32.Vec3 {
	return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(2 * reach)
}

// clutter has what tempts a test to be wrong: slivers, specks, mirrored panels,
// panels that pass through the eyes, and twins that tie in depth.
func clutter(random *rand.Rand) *scenes.Scene {
	scene := sceneOf()
	for n := range 400 {
		material := func() *scenes.Material {
			m := matte(random.Float32(), random.Float32(), random.Float32())
			m.DoubleSided = n%3 == 0
			return m
		}
		side := func() float32 { return float32(math.Pow(10, 3.2*random.Float64()-2.6)) }
		instance := panel(visibility.LookAt(around(random, 5), around(random, 5)), 1, material())
		instance.Transform = instance.Transform.Mul4(mgl32.Scale3D(side()*float32(1-2*(n%2)), side(), 1))
		scene.Instances = append(scene.Instances, instance)
		if n%10 == 0 {
			instance.Material = material()
			scene.Instances = append(scene.Instances, instance)
		}
	}
	return scene
}

func TestCullingChangesNoPixelOfClutter(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 2))
	headset := headsettest.Load(t, "canted")
	var path [][]visibility.View
	for range 40 {
		path = append(path, viewsOf(headset, visibility.LookAt(around(random, 5), around(random, 2))))
	}
	requireCullingUnseen(t, clutter(random), passes.Albedo, image.Pt(301, 255), path)
}

func TestOcclusionNeedsBothEyes(t *testing.T) {
	// The post is narrower than the eyes are apart, so each eye sees past it at another place.
	wall, post := panel(ahead(-1.5, 0, 2), 0.8, matte(1, 1, 1)), panel(ahead(0, 0, 0.3), 0.02, matte(1, 1, 1))
	behindWall := panel(ahead(-3, 0, 4), 0.05, matte(0, 0, 1))
	views, size := viewsOf(headsettest.Load(t, "quest3"), origin), image.Pt(600, 600)
	behindPost := func(eye int, material *scenes.Material) scenes.Instance {
		return panel(ahead(-9*views[eye].Pose.Position.X(), 0, 3), 0.03, material)
	}
	s := newStage(t, sceneOf(wall, post, behindWall, behindPost(0, matte(1, 0, 0)), behindPost(1, matte(0, 1, 0))), showing(passes.Albedo), size)
	s.draw(views)
	s.draw(views)
	seen := whoSeesRedAndGreen(s.picture(views))
	if drawn := s.statistics().InstancesDrawn; seen != [2][2]bool{{false, true}, {true, false}} || drawn != 4 {
		t.Errorf("each eye saw red and green: %v, with %d drawn; want one each, and only what the wall hides culled", seen, drawn)
	}
}

func whoSeesRedAndGreen(eyes []*image.NRGBA) (seen [2][2]bool) {
	for eye, picture := range eyes {
		_, reds := centroid(picture, red)
		_, greens := centroid(picture, green)
		seen[eye] = [2]bool{reds > 0, greens > 0}
	}
	return seen
}

func TestFrustumCullingAgreesWithItsReference(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	scene, material := sceneOf(), matte(1, 1, 1)
	for range 3000 { // upright, so that each is its own box
		scene.Instances = append(scene.Instances, panel(visibility.Facing(around(random, 6), 0, 0), 0.05, material))
	}
	headsettest.Each(t, func(t *testing.T, headset *assets.Headset) {
		views := viewsOf(headset, visibility.LookAt(around(random, 1), around(random, 6)))
		union, want := visibility.Union{views[0].Frustum(), views[1].Frustum()}, 0
		for _, instance := range scene.Instances {
			if union.Touches(instance.Bounds()) {
				want++
			}
		}
		s := newStage(t, scene, culling(passes.CullFrustum, passes.Albedo), image.Pt(32, 32))
		s.draw(views)
		// Each allows a little for rounding, which may decide a box that just touches.
		if got := s.statistics().InstancesDrawn; got < want-1 || got > want+1 || want < 300 {
			t.Errorf("the GPU drew %d instances, and the reference %d", got, want)
		}
	})
}

func TestNearSurfacesAreDrawnFirst(t *testing.T) {
	for _, metres := range []float32{1, 100} {
		scene, material := sceneOf(), matte(1, 1, 1)
		for distance := float32(40); distance > 1; distance /= 2 { // each is smaller on screen than the one behind
			scene.Instances = append(scene.Instances, panel(ahead(0, 0, metres*distance), metres*distance*(0.4+distance/400), material))
		}
		s := newStage(t, scene, showing(passes.Albedo), image.Pt(200, 200))
		covered := 0
		for _, picture := range s.picture(viewsOf(headsettest.Load(t, "quest3"), origin)) {
			_, count := centroid(picture, white)
			covered += count
		}
		if written := s.pass("gbuffer").Samples; written != uint64(covered) {
			t.Errorf("from %v m on, %d pixels were written to cover %d", 1.25*metres, written, covered)
		}
	}
}
