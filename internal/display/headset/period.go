package headset

import (
	"math"
	"time"
)

// refreshPeriod returns the panel's period, given what was known of it and the runtime's
// latest prediction. A runtime that throttles a late program predicts a multiple of the
// period, and a program that aimed at that would never return to the full rate.
func refreshPeriod(known, predicted time.Duration) time.Duration {
	const tolerance = 0.05
	if known > 0 {
		ratio := float64(predicted) / float64(known)
		if whole := math.Round(ratio); whole >= 2 && math.Abs(ratio/whole-1) < tolerance {
			return known
		}
	}
	return predicted
}
