package renderer

import (
	"image"
	"testing"

	"vrrender/assets/headsettest"
	"vrrender/scenes/atrium"
)

func TestPartOfATargetEqualsATargetOfThatSize(t *testing.T) {
	scene, headset, area := atrium.New(), headsettest.Load(t, "quest3"), image.Pt(139, 150)
	part, whole := newStage(t, scene, Defaults(), image.Pt(256, 256)), newStage(t, scene, Defaults(), area)
	part.target.Area = area
	for frame := range 4 {
		views := viewsOf(headset, strolling(scene, frame))
		requireClose(t, part.picture(views), whole.picture(views), 3)
	}
}

func TestEarlierAreasLeaveNothingBehind(t *testing.T) {
	scene, settings, area := atrium.New(), Defaults(), image.Pt(91, 102)
	settings.AntiAliasing, settings.Exposure = NoAntiAliasing, Exposure{Fixed: true}
	settings.LightRounds = firstRounds // which a GPU has before its first frame, so that later ones add no light
	views := viewsOf(headsettest.Load(t, "quest3"), strolling(scene, 0))
	part := newStage(t, scene, settings, image.Pt(200, 200))
	for _, part.target.Area = range []image.Point{{}, {50, 160}, area} {
		part.draw(views)
	}
	requireClose(t, part.picture(views), newStage(t, scene, settings, area).picture(views), 1)
}

func TestHistorySurvivesAChangeOfArea(t *testing.T) {
	scene, views := spokes(), viewsOf(headsettest.Load(t, "quest3"), origin)
	s := newStage(t, scene, smoothed(), image.Pt(200, 200))
	for _, areas := range [][2]image.Point{{{200, 200}, {170, 160}}, {{150, 160}, {170, 160}}} {
		s.restart(smoothed())
		s.target.Area = areas[1]
		fresh := s.picture(views)
		s.target.Area = areas[0]
		s.after(15, views)
		s.target.Area = areas[1]
		truth := supersampled(t, scene, views, areas[1])
		if kept, lost := rmsError(s.picture(views), truth, everywhere), rmsError(fresh, truth, everywhere); kept > 0.75*lost {
			t.Errorf("from %v to %v the error is %.2f, and %.2f with no history", areas[0], areas[1], kept, lost)
		}
	}
}
