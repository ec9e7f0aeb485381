package prepare

import (
	"testing"

	"vrrender/scenes/atrium"
)

func TestPanesThatShadeNoLampCostRaysNothing(t *testing.T) {
	l, c, err := Scene(t.Context(), atrium.New(), roomy, true)
	if err == nil {
		_, err = c.Tracing()
	}
	if err != nil {
		t.Fatal(err)
	}
	if !l.Has(Kind.SeeThrough) || l.HasShades || l.TracesSeeThrough {
		t.Errorf("the atrium has panes: %v, and shades: %v, and traces them: %v", l.Has(Kind.SeeThrough), l.HasShades, l.TracesSeeThrough)
	}
}
