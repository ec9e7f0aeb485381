package app

import (
	"io"
	"testing"

	"vrrender/passes"
	"vrrender/renderer"
)

func TestTheFloorFollowsTheSettingsOfSomebodyWhoWatches(t *testing.T) {
	l := loopOffscreen(t, io.Discard)
	l.loader.watches, l.stage.outputs.recorder = true, &renderer.Recorder{}
	l.loader.load(t.Context(), &arrival{source: l.run.source()})
	s := &l.run.config.Settings
	s.Render.GI, s.Render.Reflections, s.Render.LampShadows = false, false, false
	for _, c := range []struct {
		floor bool
		show  passes.Show
		want  int
	}{{true, passes.Albedo, 1}, {true, passes.Final, 2}, {false, passes.Final, 1}} {
		s.Floor, s.Render.Show = c.floor, c.show
		l.draw(t, 1)
		statistics, err := l.stage.renderer.Statistics()
		if check(t, err); statistics.InstancesDrawn != c.want {
			t.Errorf("%+v: %d instances are drawn", c, statistics.InstancesDrawn)
		}
	}
}
