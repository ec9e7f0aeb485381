package app

import "runtime"

const longestWarmUp = 30

// frameCounter counts the pictures of a run, and the whole program's heap allocations after their warm-up.
type frameCounter struct {
	// wanted is when to stop. Zero is never.
	wanted, drawn int

	memory        runtime.MemStats
	markedFrame   int
	markedMallocs uint64
}

func (c *frameCounter) done() bool { return c.wanted > 0 && c.drawn >= c.wanted }

func (c *frameCounter) warmUp() int {
	if c.wanted == 0 {
		return longestWarmUp
	}
	return min(c.wanted/2, longestWarmUp)
}

func (c *frameCounter) count() {
	if c.drawn++; c.drawn == c.warmUp() {
		c.mark()
	}
}

// mark counts allocations afresh.
func (c *frameCounter) mark() {
	runtime.ReadMemStats(&c.memory)
	c.markedFrame, c.markedMallocs = c.drawn, c.memory.Mallocs
}

func (c *frameCounter) allocsPerFrame() float64 {
	runtime.ReadMemStats(&c.memory)
	return float64(c.memory.Mallocs-c.markedMallocs) / float64(max(c.drawn-c.markedFrame, 1))
}
