package foveation

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// A wandering gaze rests for a fixation, and then jumps to another point within so many degrees of where it is aimed.
const (
	fixation      = 300 * time.Millisecond
	wanderDegrees = 20
)

// SimulatedGaze stands in for an eye tracker. A nil one leaves the views as they are.
type SimulatedGaze struct {
	// Right and Up are degrees from the head's forward direction.
	Right, Up float64
	Wanders   bool
}

// Aim sets each view's gaze, for some time after the start.
func (g *SimulatedGaze) Aim(views []visibility.View, after time.Duration) {
	if g == nil {
		return
	}
	right, up := g.Right, g.Up
	if g.Wanders { // irrational steps cover the disc evenly, and never repeat
		jumps := float64(after / fixation)
		_, share := math.Modf(jumps * math.Sqrt2)
		sin, cos := math.Sincos(2 * math.Pi * math.Phi * jumps)
		right, up = right+wanderDegrees*math.Sqrt(share)*cos, up+wanderDegrees*math.Sqrt(share)*sin
	}
	inHead := visibility.Facing(mgl32.Vec3{}, mgl32.DegToRad(float32(-right)), mgl32.DegToRad(float32(up))).Apply(visibility.Forward)
	for n := range views {
		views[n].Gaze = views[n].HeadInEye().Rotate(inHead)
	}
}
