package app

import "runtime"

// allocationCounter counts the whole program's heap allocations over a run of frames.
type allocationCounter struct {
	memory      runtime.MemStats
	first       int
	allocations uint64
	perFrame    float64
}

func (c *allocationCounter) start(frame int) {
	runtime.ReadMemStats(&c.memory)
	c.first, c.allocations = frame, c.memory.Mallocs
}

func (c *allocationCounter) stop(frame int) {
	runtime.ReadMemStats(&c.memory)
	c.perFrame = float64(c.memory.Mallocs-c.allocations) / float64(max(frame-c.first, 1))
}
