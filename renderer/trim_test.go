package renderer

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets/headsettest"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/visibility"
)

// fineBalls have triangles from several pixels wide to a small part of one. Some are mirrored, and one is seen from inside.
func fineBalls(place mgl32.Vec3) *scenes.Scene {
	scene, mesh, random := sceneOf(), ball(), rand.New(rand.NewPCG(7, 1))
	add := func(centre, scale mgl32.Vec3, doubleSided bool) {
		material := matte(1, 1, 1)
		material.DoubleSided = doubleSided
		scene.Instances = append(scene.Instances, instanceOf(mesh, material, mgl32.Translate3D(place.Add(centre).Elem()).Mul4(mgl32.Scale3D(scale.Elem()))))
	}
	add(mgl32.Vec3{}, neutral(30), true)
	for n := range 6 {
		add(around(random, 2).Sub(mgl32.Vec3{0, 0, 3 + 2*float32(n)}), mgl32.Vec3{1 - 2*float32(n%2), 1 / float32(1+n*n), 1}, false)
	}
	return scene
}

func TestTrianglesThatGiveNoPixelAreLeftOutAndNoOthers(t *testing.T) {
	for name, c := range map[string]struct {
		away         float32
		spareIndices int
		halves       bool
	}{"at the origin": {halves: true}, "where floats are coarse": {away: 3000}, "with few spare indices": {spareIndices: 3000}} {
		t.Run(name, func(t *testing.T) {
			place, size := neutral(c.away), image.Pt(200, 215)
			culled := newStage(t, fineBalls(place), withInsets(with(direct(), passes.Normal)), size)
			if c.spareIndices > 0 {
				culled.scene.SpareIndices = c.spareIndices
			}
			settings := culled.settings
			settings.Culling = passes.CullNothing
			whole, first := newStage(t, fineBalls(place), settings, size), 0
			for frame := range 3 {
				views := viewsOf(headsettest.Load(t, "canted"), visibility.Facing(place, 0.011*float32(frame), 0.007*float32(frame)))
				if requireSame(t, culled.picture(views), whole.picture(views), everywhere); frame == 0 {
					first = culled.statistics().TrianglesDrawn // of whole clusters
				}
			}
			if last := culled.statistics().TrianglesDrawn; c.halves && 2*last > first {
				t.Errorf("it drew %d triangles and then %d, want at most half", first, last)
			}
		})
	}
}

// grid is one cluster of 200 triangles, in a square of 2 m.
func grid(at visibility.Pose, material *scenes.Material) scenes.Instance {
	instance := panel(at, 1, material)
	instance.Mesh = tessellated(10)
	return instance
}

func TestHiddenTrianglesOfAClusterInSightWaitAndAreDrawnOnceWhenSeen(t *testing.T) {
	for name, material := range map[string]*scenes.Material{"solid": luminous(neutral(1)), "blended": seeThrough(luminous(neutral(1)), 0.5)} {
		t.Run(name, func(t *testing.T) {
			// The far panel makes the scene so wide that the grid is not cut.
			scene := under(blackSky, nil, grid(ahead(0, 0, 2), material), panel(ahead(0.7, 0, 1), 1, matte(1, 1, 1)), panel(ahead(0, 0, -200), 1, matte(1, 1, 1)))
			settings, size := everyPixel(), image.Pt(200, 215)
			settings.LOD = false
			culled := newStage(t, scene, settings, size)
			settings.Culling = passes.CullNothing
			whole := newStage(t, scene, settings, size)
			var drawn []int
			for _, x := range []float32{0, 0, 0, -0.15, -0.3, -0.3, -1.5, 0, 0} {
				views := viewsOf(headsettest.Load(t, "quest3"), visibility.Facing(mgl32.Vec3{x, 0, 0}, 0, 0))
				requireSame(t, culled.picture(views), whole.picture(views), everywhere)
				drawn = append(drawn, culled.statistics().TrianglesDrawn)
			}
			if drawn[0] < 200 || drawn[2] > 90 || drawn[4] <= drawn[2] || drawn[8] != drawn[2] {
				t.Errorf("it drew %v triangles, want all at first, then under half, and more as the head moves aside", drawn)
			}
			// With less room than the listed clusters could need, which of them got it would be up to timing.
			culled.scene.SpareIndices = 3 * 199
			culled.after(2, viewsOf(headsettest.Load(t, "quest3"), origin))
			if got := culled.statistics().TrianglesDrawn; got < 200 {
				t.Errorf("it drew %d triangles with too few spare indices, want none withheld", got)
			}
		})
	}
}
