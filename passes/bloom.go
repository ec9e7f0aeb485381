package passes

import (
	"fmt"

	"vrrender/internal/gpu"
	"vrrender/shaders"
)

// The pyramid ends at about this many pixels, so the glow spans the same angle at any resolution.
const smallestBloom = 12

// bloomLevels are enough for the tallest picture. All are declared, and those that a
// size needs are run, so that another size takes no other pipelines.
const bloomLevels = 9

// Bloom is the glow of a picture.
type Bloom struct {
	image *gpu.Image
	on    bool
}

// Bloom spreads a little of each eye's light over that eye's picture.
func (v *ViewSet) Bloom(reduced Reduced, on bool) Bloom {
	if !on {
		return Bloom{image: v.frame.placeholder}
	}
	levels := []*gpu.Image{reduced.image}
	factor := func(level int) int { return reduction << level }
	step := func(direction, level int, source, result *gpu.Image) {
		finer := level // of the two that the step joins
		if direction == shaders.BloomDown {
			finer--
		}
		v.add(gpu.Pass{
			Name:   "bloom",
			Reads:  gpu.Bindings{"source": source},
			Writes: gpu.Bindings{"result": result},
			Steps:  v.overPicture("bloom.comp", gpu.Constants{"STEP": direction, "FACTOR": factor(level)}, factor(level)),
			When:   func() bool { return finer == 0 || tiles(v.layout.Picture, factor(finer)).Y > 2*smallestBloom },
		})
	}
	for n := 1; n < bloomLevels; n++ {
		levels = append(levels, v.reducedPicture(fmt.Sprintf("bloom at 1/%d", factor(n)), factor(n)))
		step(shaders.BloomDown, n, levels[n-1], levels[n])
	}
	for n := len(levels) - 2; n > 0; n-- {
		step(shaders.BloomUp, n, levels[n+1], levels[n])
	}
	bloom := v.reducedPicture("bloom", factor(0))
	step(shaders.BloomLast, 0, levels[1], bloom)
	return Bloom{bloom, true}
}
