package app

import (
	"fmt"
	"image"
	"os"
	"path/filepath"

	"vrrender/foveation"
	"vrrender/internal/display"
	"vrrender/internal/display/headset"
	"vrrender/internal/display/offscreen"
	"vrrender/internal/display/window"
	"vrrender/internal/gpu"
)

// largestEyeSquare is the side of a square with as many pixels as an eye may have.
// Two such eyes already take several gigabytes.
const largestEyeSquare = 8192

// CheckEyeSize refuses the size that results from a recommended one, if it is too large.
func (c *Config) CheckEyeSize(recommended image.Point) error {
	size := display.Options{EyeSize: c.EyeSize, RenderScale: c.RenderScale}.Size(recommended)
	if size.X*size.Y > largestEyeSquare*largestEyeSquare {
		return fmt.Errorf("an eye of %dx%d has more pixels than the limit of %dx%[3]d: give a smaller --eye-size or --render-scale",
			size.X, size.Y, largestEyeSquare)
	}
	return nil
}

func (r *run) displayOptions(scene loadedScene) display.Options {
	return display.Options{
		GPU:      r.gpuOptions(r.validation),
		Start:    r.start(scene),
		Standing: scene.hasFloor && r.Position == nil,
		Span:     scene.Bounds().Span(),
		EyeSize:  r.EyeSize, RenderScale: r.RenderScale, AutoScale: r.AutoScale,
		Say: r.say,
	}
}

func (c *Config) gpuOptions(validation *gpu.Validation) gpu.Options {
	return gpu.Options{Choice: c.Device, Validation: validation, PipelineFolder: pipelineFolder()}
}

// pipelineFolder is empty for a user who has no cache folder.
func pipelineFolder() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, "vrrender", "pipelines")
}

// openDisplay opens what the mode asks for, stepping down where it allows,
// and fits the run's defaults to what it got.
func (r *run) openDisplay(options display.Options) (display.Display, error) {
	if r.Mode == Auto || r.Mode == Headset {
		d, err := headset.Open(options)
		if err == nil || r.Mode == Headset {
			return d, err
		}
		r.say(fmt.Sprintf("no headset, so trying a window: %v", err))
	}
	if r.Mode == Auto || r.Mode == Desktop {
		d, err := window.Open(options)
		if err == nil && !r.FoveationChosen {
			r.Settings.Foveation = foveation.Off
		}
		if err == nil || r.Mode == Desktop {
			return d, err
		}
		r.say(fmt.Sprintf("no window, so rendering offscreen: %v", err))
	}
	return r.openOffscreen(options)
}

func (r *run) openOffscreen(options display.Options) (display.Display, error) {
	if err := r.CheckEyeSize(image.Pt(r.headset.Width, r.headset.Height)); err != nil {
		return nil, err
	}
	d, err := offscreen.Open(options, r.headset)
	if err != nil {
		return nil, err
	}
	if r.Frames == 0 {
		r.Frames = max(r.Settings.FramesToSettle(), r.CaptureFrame)
	}
	// Nobody saw these frames, so there is always something to show for them.
	r.owesPicture = r.Mode == Auto || len(r.outputs()) == 0 && r.CaptureFrame == 0
	if r.Settings.Mask && r.headset.ApproximateMask {
		r.say("the mask for " + r.headset.Name + " is a generated approximation, not the device's own")
	}
	return d, nil
}
