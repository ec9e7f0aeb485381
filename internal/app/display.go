package app

import (
	"fmt"
	"image"
	"os"
	"path/filepath"

	"vrrender/internal/display"
	"vrrender/internal/gpu"
)

// largestEyeSquare is the side of a square with as many pixels as an eye may have.
// Two such eyes already take several gigabytes.
const largestEyeSquare = 8192

// CheckEyeSize refuses the size that results from a recommended one, if it is too large.
func (c *Config) CheckEyeSize(recommended image.Point) error {
	size := c.displayOptions(nil).Size(recommended)
	if size.X*size.Y > largestEyeSquare*largestEyeSquare {
		return fmt.Errorf("an eye of %dx%d has more pixels than the limit of %dx%[3]d: give a smaller --eye-size or --render-scale",
			size.X, size.Y, largestEyeSquare)
	}
	return nil
}

func (c *Config) displayOptions(validation *gpu.Validation) display.Options {
	return display.Options{GPU: c.gpuOptions(validation), EyeSize: c.EyeSize, Live: drawingOf(&c.Settings).live, Say: c.say}
}

func (c *Config) gpuOptions(validation *gpu.Validation) gpu.Options {
	options := gpu.Options{Choice: c.Device, Validation: validation, MemoryMB: c.VideoMemoryMB, Shaders: c.editedShaders}
	if cache, err := os.UserCacheDir(); err == nil {
		options.PipelineFolder = filepath.Join(cache, "vrrender", "pipelines")
	}
	return options
}
