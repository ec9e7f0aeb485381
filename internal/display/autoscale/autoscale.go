// Package autoscale is dynamic resolution: it chooses the render scale that holds a display's rate.
package autoscale

import (
	"math"
	"time"
)

const (
	// The scale moves in twentieths from 1 down to a half, since each change has a cost.
	steps, mostLowered = 20, 10
	// longestFall keeps a brief hitch from costing the whole range.
	longestFall = 4

	// These are shares of the display's period. The gap between them is where the scale rests.
	aim, limit = 0.9, 0.95

	// latency is how many frames are in flight at the old scale when it changes.
	latency = 2
	// overload is how many late frames in a row are more than a spike.
	overload = 3
	// The scale rises, or falls for scattered late frames, only after a spell of this many.
	spell = 90
	// longestWait is the most spells between tries at a scale that keeps failing.
	longestWait = 64
)

// Controller falls within a few frames of an overload, and rises a step at a time. The zero value starts at 1.
type Controller struct {
	lowered int // steps below 1
	stale   int // measurements to come that predate the last change

	streak   int     // late frames in a row
	lightest float64 // the least load among them
	// In this spell: frames, those over the limit, and those that would miss the aim one step up.
	frames, late, tight int

	// A rise is on trial for a spell. Each that fails doubles the calm spells to wait for the next.
	onTrial    bool
	calm, wait int
}

// Scale is the factor on each side of the next frame.
func (c *Controller) Scale() float64 { return float64(steps-c.lowered) / steps }

// Observe takes, once a frame, what the latest finished frame cost the GPU. Zero is no measurement.
func (c *Controller) Observe(cost, period time.Duration) {
	if cost <= 0 || period <= 0 {
		return
	}
	if c.stale > 0 {
		c.stale--
		return
	}
	c.count(float64(cost) / float64(period))
	switch {
	case c.streak >= overload:
		fitting := int(steps * c.Scale() * math.Sqrt(aim/c.lightest))
		c.fall(min(steps-c.lowered-fitting, longestFall))
	case c.late > spell/5:
		c.fall(1)
	case c.frames == spell:
		c.endSpell()
	}
}

func (c *Controller) count(load float64) {
	c.frames++
	// All of the cost is taken to grow with the pixels, which errs toward staying put.
	if growth := 1 + 1/float64(steps-c.lowered); load*growth*growth > aim {
		c.tight++
	}
	if load <= limit {
		c.streak = 0
		return
	}
	if c.streak == 0 || load < c.lightest {
		c.lightest = load
	}
	c.streak++
	c.late++
}

func (c *Controller) fall(by int) {
	wait := c.wait
	if c.onTrial {
		wait = min(2*wait+1, longestWait)
	}
	*c = Controller{lowered: min(c.lowered+by, mostLowered), stale: latency, wait: wait}
}

func (c *Controller) endSpell() {
	if c.onTrial {
		c.onTrial, c.wait = false, 0
	}
	if c.calm++; c.tight > spell/10 {
		c.calm = 0
	}
	c.frames, c.late, c.tight = 0, 0, 0
	if c.calm > c.wait && c.lowered > 0 {
		*c = Controller{lowered: c.lowered - 1, stale: latency, wait: c.wait, onTrial: true}
	}
}
