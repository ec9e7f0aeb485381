package renderer

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets"
	"vrrender/assets/headsettest"
	"vrrender/foveation"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/scenes/atrium"
	"vrrender/visibility"
)

var insetTestSize = image.Pt(243, 262)

func withInsets(settings Settings) Settings {
	settings.Foveation, settings.Insets = foveation.Medium, true
	return settings
}

func unfoveated(settings Settings) Settings {
	settings.Foveation = foveation.Off
	return settings
}

// gazing turns the eyes to their right and up, as a tracker would.
func gazing(views []visibility.View, right, up float32) []visibility.View {
	turned := append([]visibility.View(nil), views...)
	for n := range turned {
		turned[n].Gaze = visibility.Facing(mgl32.Vec3{}, mgl32.DegToRad(-right), mgl32.DegToRad(up)).Orientation.Rotate(views[n].Ahead)
	}
	return turned
}

func degreesFromGaze(view visibility.View, x, y int) float64 {
	return degreesFromAhead(visibility.LookAt(mgl32.Vec3{}, view.Pose.Orientation.Rotate(view.Gaze)), view, insetTestSize, x, y)
}

func TestAnInsetIsTheFullRatePictureWhereverItLooks(t *testing.T) {
	scene := atrium.New()
	on, off := newStage(t, scene, withInsets(direct()), insetTestSize), newStage(t, scene, unfoveated(direct()), insetTestSize)
	for _, name := range []string{"quest3", "canted"} {
		ahead := viewsOf(headsettest.Load(t, name), visibility.LookAt(scene.Start.Position, scene.Start.LookAt))
		want := off.picture(ahead)
		for _, c := range []struct {
			right, up float32
			within    float64
		}{{0, 0, 30}, {25, -10, 15}, {-30, 20, 10}} {
			views := gazing(ahead, c.right, c.up)
			got := on.picture(views)
			// Rounding moves an edge across a few pixels' centres.
			if centre := rmsError(got, want, func(eye, x, y int) bool { return degreesFromGaze(views[eye], x, y) <= c.within }); !(centre < 1) {
				t.Errorf("%s, looking %+v: the centre is %.2f levels from full rate; see %s", name, c, centre, keep(t, append(got, want...)))
			}
			if rest := rmsError(got, want, func(eye, x, y int) bool { return degreesFromGaze(views[eye], x, y) > 45 }); rest < 3 {
				t.Errorf("%s, looking %+v: the periphery is only %.2f levels from full rate", name, c, rest)
			}
		}
		if share := float64(on.pass("lighting").Samples) / float64(off.pass("lighting").Samples); share > 0.55 {
			t.Errorf("%s: %.2f of the pixels are lit", name, share)
		}
	}
}

// A picture with no fine detail loses nothing at half resolution, so any difference is a seam, a gap or a shift.
func TestASmoothPictureHasNoSeam(t *testing.T) {
	gradient := skyOf(func(d mgl32.Vec3) mgl32.Vec3 { return d.Mul(0.3).Add(neutral(0.4)) })
	frosted := finished(neutral(1), 0.5, 0)
	frosted.Transmission = &scenes.Transmission{Share: 1}
	settings := Defaults()
	settings.GI, settings.Reflections, settings.Shadows = false, false, false
	for name, scene := range map[string]*scenes.Scene{
		"sky":           under(gradient, nil),
		"lamp and wall": under(gradient, []scenes.Light{{Kind: scenes.Point, Position: mgl32.Vec3{0.5, 0.3, 0}, Intensity: neutral(4)}}, panel(ahead(0, 0, 2), 100, matte(0.8, 0.8, 0.8))),
		"frosted glass": under(gradient, nil, panel(ahead(0, 0, 2), 100, frosted)),
	} {
		on, off := newStage(t, scene, withInsets(settings), insetTestSize), newStage(t, scene, unfoveated(settings), insetTestSize)
		headsettest.Each(t, func(t *testing.T, headset *assets.Headset) {
			on.Restart()
			off.Restart()
			var got, want []*image.NRGBA
			for frame := range 4 { // the head turns, and the gaze jumps
				views := viewsOf(headset, visibility.Facing(mgl32.Vec3{}, 0.02*float32(frame), 0))
				got, want = on.picture(gazing(views, 12*float32(frame%3), 0)), off.picture(views)
			}
			worst := eyePixel{}
			apart := func(p eyePixel) float32 { return largestOf(p.codes(got).Sub(p.codes(want))) }
			for p := range bothEyes(insetTestSize) {
				if apart(p) > apart(worst) {
					worst = p
				}
			}
			if apart(worst) > 6 {
				t.Errorf("%s: %+v is %v levels from full rate; see %s", name, worst, apart(worst), keep(t, append(got, want...)))
			}
		})
	}
}

func TestEachRegionDrawsOnlyWhatItShows(t *testing.T) {
	views := viewsOf(headsettest.Load(t, "quest3"), origin)
	for _, c := range []struct {
		degrees float64
		regions int
	}{{0, 1}, {30.5, 2}, {45, 1}} {
		at := ahead(0, -20*float32(math.Tan(c.degrees*math.Pi/180)), 20)
		s := newStage(t, sceneOf(panel(at, 1.5, matte(1, 0, 0))), withInsets(with(direct(), passes.Albedo)), insetTestSize)
		for eye, picture := range s.picture(views) {
			if got, count := centroid(picture, red); count == 0 || got.Sub(project(views[eye], insetTestSize, at.Position)).Len() > 1.2 {
				t.Errorf("at %v degrees, eye %d has %d pixels around %v, want them around %v", c.degrees, eye, count, got, project(views[eye], insetTestSize, at.Position))
			}
		}
		if drawn := s.statistics().TrianglesDrawn; drawn != 2*c.regions {
			t.Errorf("at %v degrees, %d triangles are drawn, want two in each of %d regions", c.degrees, drawn, c.regions)
		}
	}
}

func TestHistoryCrossesFromOneRegionToTheOther(t *testing.T) {
	scene, ahead := spokes(), viewsOf(headsettest.Load(t, "quest3"), origin)
	s := newStage(t, scene, withInsets(smoothed()), insetTestSize)
	aside := gazing(ahead, 0, -45)
	settled := s.after(convergence, aside)
	s.after(convergence, ahead)
	// The middle has just left the inset. With no history there, it would be one aliased frame.
	middle := func(eye, x, y int) bool { return degreesFromGaze(ahead[eye], x, y) < 12 }
	carried := rmsError(s.picture(aside), settled, middle)
	s.Restart()
	if fresh := rmsError(s.picture(aside), settled, middle); !(carried < 0.7*fresh) {
		t.Errorf("it is %.2f levels from a settled picture, and %.2f with no history", carried, fresh)
	}
}

func TestAnInsetFollowsTheGazeWithoutNewTargets(t *testing.T) {
	views := viewsOf(headsettest.Load(t, "quest3"), origin)
	s := newStage(t, sceneOf(), withInsets(direct()), insetTestSize)
	s.Expect(views)
	must(t, s.Prepare(t.Context(), s.target))
	frame := s.frame
	for _, degrees := range []float32{0, 40, -89, 120} {
		views[0].FOV.Left += 1e-4 // as a runtime's may waver
		if s.draw(gazing(views, degrees, degrees/2)); s.frame != frame || !frame.Eyes.Layout().HasInset() {
			t.Fatalf("looking %v degrees aside made the targets again, or there is no inset", degrees)
		}
	}
}
