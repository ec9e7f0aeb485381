package app

import "time"

// clock is a scene's own time, which starts at its first picture.
type clock struct {
	started bool
	// now is the coming frame's display time, and pictured that of the last frame that had a new picture.
	now, pictured time.Duration
}

// advance moves on to a frame, whether or not it will have a new picture.
func (c *clock) advance(elapsed time.Duration) {
	if c.started {
		c.now += elapsed
	}
}

// jumpTo goes on from another time, as if nothing had passed.
func (c *clock) jumpTo(seconds float64) {
	jump := time.Duration(seconds*float64(time.Second)) - c.now
	c.now, c.pictured = c.now+jump, c.pictured+jump
}

// picture notes that this frame has one, and returns the time since the last: for the first, a period.
func (c *clock) picture(period time.Duration) (elapsed time.Duration) {
	if !c.started {
		c.started = true
		return period
	}
	elapsed, c.pictured = c.now-c.pictured, c.now
	return elapsed
}

// animate poses the scene for its clock's time, unless the user holds it at another.
func (s *loadedScene) animate() { s.Animate(s.seconds()) }

func (s *loadedScene) seconds() float64 {
	if held := s.source.Time; held != nil {
		return *held
	}
	return s.clock.now.Seconds()
}
