// Package app joins a scene, a display and the renderer, and runs the frame loop.
package app

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"vrrender/assets"
	"vrrender/capture"
	"vrrender/foveation"
	"vrrender/internal/autoscale"
	"vrrender/internal/display"
	"vrrender/internal/display/window"
	"vrrender/internal/gpu"
	"vrrender/renderer"
)

// run is one visit to a scene.
type run struct {
	Config
	headset    *assets.Headset
	renderDoc  *capture.RenderDoc
	validation *gpu.Validation

	display  display.Display
	renderer *renderer.Renderer
	loadTime time.Duration
	drawn    int
	// owesPicture says that a screenshot is due even if none was asked for, and its path with it.
	owesPicture bool
	counter     allocationCounter
	scaler      autoscale.Controller
}

// Main lends the main thread to window events while work runs on a locked thread
// of its own, where a dragged window cannot stop it.
func Main(work func()) {
	window.Main(func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		work()
	})
}

// Run shows a scene until the frames are done, the user leaves or ctx ends.
func Run(ctx context.Context, config Config) error {
	r := &run{Config: config, validation: config.newValidation()}
	if err := r.prepare(); err != nil {
		return err
	}
	if err := r.visit(ctx); err != nil {
		return err
	}
	return validationResult(r.validation)
}

// prepare does all that can fail quickly, ahead of loading the scene.
func (r *run) prepare() (err error) {
	if err := r.checkOutputs(); err != nil {
		return err
	}
	if r.headset, err = assets.LoadHeadset(r.Headset); err != nil {
		return err
	}
	if err := r.protectInput(r.Headset); err != nil {
		return err
	}
	if r.CaptureFrame > 0 {
		r.renderDoc, err = capture.OpenRenderDoc(r.CapturePath)
	}
	if r.renderDoc != nil && r.Validate {
		r.say("RenderDoc silences Vulkan's validation layer, so this run is not validated: leave --capture out for that")
	}
	return err
}

func (r *run) visit(ctx context.Context) error {
	scene, err := r.loadScene(ctx)
	if err != nil {
		return err
	}
	if r.display, err = r.openDisplay(r.displayOptions(scene)); err != nil {
		return err
	}
	defer r.display.Close()

	if err := r.openRenderer(scene, r.newRecorder()); err != nil {
		return err
	}
	defer r.renderer.Close()

	if err := r.loop(ctx); err != nil {
		return err
	}
	return r.writeOutputs()
}

func (r *run) openRenderer(scene loadedScene, recorder *renderer.Recorder) (err error) {
	device := r.display.Device()
	if r.Settings.Foveation != foveation.Off && !device.HasShadingRate() {
		r.say(device.Name + " has no VK_KHR_fragment_shading_rate attachments, so foveation is done in software")
	}
	started := time.Now()
	if r.renderer, err = renderer.New(device, scene.Scene, r.Settings, recorder); err != nil {
		return fmt.Errorf("%s: %w", strings.Join(r.Scenes, ", "), err)
	}
	r.loadTime = scene.readTime + time.Since(started)
	return nil
}

func (r *run) loop(ctx context.Context) error {
	if target, known := r.display.Upcoming(); known {
		if err := r.renderer.Prepare(target); err != nil {
			return err
		}
	}
	r.counter.start(0) // for a run that ends within its warm-up
	for ctx.Err() == nil && (r.Frames == 0 || r.drawn < r.Frames) {
		frame, err := r.display.Begin()
		if errors.Is(err, display.ErrClosed) {
			break
		} else if err != nil {
			return err
		}
		if frame == nil {
			continue
		}
		if err := r.draw(frame); err != nil {
			return err
		}
		if err := r.display.End(); err != nil {
			return err
		}
		if r.drawn++; r.drawn == r.warmUp() {
			r.counter.start(r.drawn)
		}
	}
	r.counter.stop(r.drawn)
	if r.drawn < r.Frames {
		r.say(fmt.Sprintf("stopped after %d of %d frames", r.drawn, r.Frames))
	}
	return nil
}

func (r *run) draw(frame *display.Frame) error {
	r.scale(frame)
	if r.drawn+1 == r.CaptureFrame {
		return r.capture(frame)
	}
	return r.renderer.Render(frame.Views, frame.Target, frame.Elapsed)
}

func (r *run) capture(frame *display.Frame) error {
	path, err := r.renderDoc.Frame(uintptr(r.display.Device().Instance.Handle), func() error {
		return r.renderer.Render(frame.Views, frame.Target, frame.Elapsed)
	})
	if err == nil {
		fmt.Fprintln(r.Results, path)
	}
	return err
}

func (c *Config) say(message string) { fmt.Fprintln(c.Messages, message) }

func (c *Config) newValidation() *gpu.Validation {
	if !c.Validate {
		return nil
	}
	return &gpu.Validation{Log: c.Messages}
}

func validationResult(v *gpu.Validation) error {
	if v != nil && v.Errors() > 0 {
		return fmt.Errorf("validation found %d errors", v.Errors())
	}
	return nil
}
