package headset

import (
	"testing"
	"time"
)

func TestThePeriodFollowsThePanelButNotThrottling(t *testing.T) {
	var period time.Duration
	for n, rate := range []struct{ predicted, want time.Duration }{{45, 45}, {90, 90}, {45, 90}, {30, 90}, {90, 90}, {72, 72}, {36, 72}, {120, 120}} {
		if period = refreshPeriod(period, time.Second/rate.predicted); period != time.Second/rate.want {
			t.Errorf("frame %d: got %v, want the period of %d Hz", n, period, rate.want)
		}
	}
}
