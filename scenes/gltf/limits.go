package gltf

import (
	"fmt"
	"math"
	"sync/atomic"
)

// docs/gltf.md states these limits.
const (
	mebibyte = 1 << 20

	maxFileBytes  = 4096 * mebibyte
	maxJSONValues = 1 << 24
	maxImageSide  = 16384
	// maxMagnitude keeps the squares of positions and intensities within float32.
	maxMagnitude = 1e15

	baseBudget        = 256 * mebibyte
	budgetPerByteRead = 64
	maxBudget         = 8192 * mebibyte
)

// What the budget is charged, in bytes, for one of each.
const (
	numberBytes    = 4
	indexBytes     = 4
	pointerBytes   = 8
	weightBytes    = 16
	boxBytes       = 24
	offsetBytes    = 24
	targetBytes    = 72
	influenceBytes = 48
	trackBytes     = 192
	copyBytes      = 128
	instanceBytes  = 168 // in a slice that grows
	jointBytes     = 200
	moverBytes     = 320
	nodeBytes      = 896
)

// budget ties the memory and time of a load to the size of its files, so that a
// few bytes cannot ask for gigabytes through counts or repeated references.
type budget struct {
	earned, spent atomic.Int64
}

func (b *budget) earn(bytesRead int) { b.earned.Add(int64(bytesRead) * budgetPerByteRead) }

func (b *budget) refund(bytes int) { b.spent.Add(-int64(bytes)) }

// spend comes before the allocation that it pays for.
func (b *budget) spend(bytes int) error {
	spent := b.spent.Add(int64(bytes))
	if limit := min(baseBudget+b.earned.Load(), maxBudget); spent > limit {
		return refusal{fmt.Errorf("the scene needs at least %d MiB, over the limit of %d MiB for files of its size",
			spent/mebibyte, limit/mebibyte)}
	}
	return nil
}

// inRange reports whether no value is NaN or beyond maxMagnitude.
func inRange[F floating](values []F) bool {
	for _, value := range values {
		if !(math.Abs(float64(value)) <= maxMagnitude) {
			return false
		}
	}
	return true
}

func outOfRange(what string) error {
	return refusal{fmt.Errorf("%s exceeds the limit of %g", what, maxMagnitude)}
}
