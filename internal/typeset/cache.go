package typeset

import (
	"image"
	"sync/atomic"

	"vrrender/internal/diagnose/bug"
)

// mostBlocks is several screens of them.
const mostBlocks = 256

// Cache draws beside the frames, so that none waits for a font. It belongs to one goroutine, and its zero value is empty.
type Cache struct {
	blocks map[Block]*atomic.Pointer[image.Alpha]
}

// Get is as [Draw], but nil until that is done. It allocates only for a block that it has not met.
func (c *Cache) Get(b Block) *image.Alpha {
	if drawn, known := c.blocks[b]; known {
		return drawn.Load()
	}
	if c.blocks == nil || len(c.blocks) == mostBlocks {
		c.blocks = map[Block]*atomic.Pointer[image.Alpha]{}
	}
	c.blocks[b] = begin(b)
	return nil
}

func begin(b Block) *atomic.Pointer[image.Alpha] {
	drawn := new(atomic.Pointer[image.Alpha])
	go bug.Catch(func() error { //nolint:errcheck // a damaged font costs only this block, which stays nil
		drawn.Store(Draw(b))
		return nil
	})
	return drawn
}
