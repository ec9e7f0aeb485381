package renderer

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets"
	"vrrender/assets/headsettest"
	"vrrender/passes"
	"vrrender/scenes/atrium"
	"vrrender/visibility"
)

func TestMarkerLandsOnTheComputedPixel(t *testing.T) {
	headsettest.Each(t, func(t *testing.T, headset *assets.Headset) {
		size := image.Pt(headset.Width/2, headset.Height/2)
		head := visibility.LookAt(mgl32.Vec3{3, 1.6, -2}, mgl32.Vec3{-1, 2.4, 5})
		marker := head.Mul(ahead(0.21, -0.13, 0.6))
		views := viewsOf(headset, head)
		eyes := newStage(t, sceneOf(panel(marker, 0.008, matte(1, 0, 0))), showing(passes.Albedo), size).picture(views)
		for eye, view := range views {
			got, count := centroid(eyes[eye], red)
			if want := project(view, size, marker.Position); count < 50 || got.Sub(want).Len() > 0.6 {
				t.Errorf("eye %d: %d pixels around %v, want them around %v", eye, count, got, want)
			}
		}
	})
}

func TestWhatOneEyeAloneSeesIsDrawn(t *testing.T) {
	headsettest.Each(t, func(t *testing.T, headset *assets.Headset) {
		size, views := image.Pt(400, 400), viewsOf(headset, origin)
		atEdge := func(eye, x int) visibility.Pose {
			ray := rayThrough(views[eye], size, x, size.Y/2)
			return visibility.LookAt(views[eye].Pose.Position.Add(ray), views[eye].Pose.Position.Add(ray.Mul(2)))
		}
		scene := sceneOf(
			panel(atEdge(0, 4), 0.005, matte(1, 0, 0)),
			panel(atEdge(1, size.X-5), 0.005, matte(0, 1, 0)),
			panel(ahead(0, 0, -5), 0.1, matte(1, 1, 1)),
		)
		settings := showing(passes.Albedo)
		settings.Mask = false
		s := newStage(t, scene, settings, size)
		seen := whoSeesRedAndGreen(s.picture(views))
		if drawn := s.statistics().InstancesDrawn; seen != [2][2]bool{{true, false}, {false, true}} || drawn != 2 {
			t.Errorf("each eye saw red and green: %v, with %d drawn; want one marker each, and the one behind culled", seen, drawn)
		}
	})
}

func TestPerEyePassesAreRecordedOnceForBothEyes(t *testing.T) {
	scene := atrium.New()
	s := newStage(t, scene, Defaults(), image.Pt(64, 64))
	s.draw(viewsOf(headsettest.Load(t, "quest3"), visibility.LookAt(scene.Start.Position, scene.Start.LookAt)))
	for _, name := range []string{"mask", "gbuffer", "lighting", "emission", "transparency", "compose"} {
		if mask := s.pass(name).ViewMask; mask != 0b11 {
			t.Errorf("%s has view mask %b", name, mask)
		}
	}
}

func TestFramesAllocateNothing(t *testing.T) {
	scene, headset := atrium.New(), headsettest.Load(t, "quest3")
	s := newStage(t, scene, Defaults(), image.Pt(32, 32))
	views, yaw := viewsOf(headset, origin), float32(0)
	turn := func() {
		yaw += 0.3
		for eye := range views {
			views[eye] = headset.Eyes[eye].View(visibility.Facing(scene.Start.Position, yaw, 0))
			views[eye].Gaze[0] += yaw / 10 // as an eye tracker moves it
		}
		s.draw(views)
	}
	s.scene.BeginDetail()
	must(t, s.waitForDetail(t.Context())) // making them allocates, for as long as this machine takes
	for range 4 {
		turn()
	}
	if allocations := testing.AllocsPerRun(8, turn); allocations != 0 {
		t.Errorf("a frame makes %v allocations", allocations)
	}
}

// That happens whenever other passes run, as when the light settles, and each of the first few times is into a new command buffer.
func TestRecordingAFrameAgainAllocatesNothing(t *testing.T) {
	s, views := newStage(t, spokes(), direct(), image.Pt(32, 32)), viewsOf(headsettest.Load(t, "quest3"), origin)
	s.after(2, views)
	if allocations := testing.AllocsPerRun(4, func() {
		s.sequence.Invalidate()
		s.draw(views)
	}); allocations != 0 {
		t.Errorf("it makes %v allocations", allocations)
	}
}
