// Package app joins a scene, a display and the renderer, and runs the frame loop.
package app

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"vrrender/assets"
	"vrrender/capture"
	"vrrender/internal/diagnose/diagnostics"
	"vrrender/internal/display"
	"vrrender/internal/display/headset"
	"vrrender/internal/display/window"
	"vrrender/internal/gpu"
	"vrrender/internal/viewer/tools"
	"vrrender/scenes"
)

// run is one showing of a scene. It owns no GPU object, so it lasts from one display to the next.
type run struct {
	config     *Config
	profile    *assets.Headset
	renderDoc  *capture.RenderDoc
	validation *gpu.Validation
	log        *diagnostics.Log
	outputs    *outputs
	shaders    *liveShaders
	replay     *replay

	frames frameCounter
	// scene is the latest that was read, and resumeAt where the last display left the viewer in it.
	scene    *loadedScene
	resumeAt *scenes.Viewpoint
	tools    tools.Tools
}

// Main lends the main thread to window events while work runs on a locked thread
// of its own, where a dragged window cannot stop it.
func Main(work func()) {
	collectEarly()
	window.Main(func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		work()
	})
}

// Run shows a scene until the frames are done, the user leaves or ctx ends.
func Run(ctx context.Context, config Config) error {
	r, err := openRun(ctx, &config)
	if err != nil {
		return err
	}
	defer r.close()
	if !config.isStep {
		running.Store(r.outputs)
	}
	if err := r.tour(ctx); err != nil {
		return err
	}
	return r.validationResult()
}

// openRun is newRun for a command that turns frames, and so can take live shaders.
func openRun(ctx context.Context, c *Config) (*run, error) {
	r, err := newRun(c)
	if err != nil {
		return nil, err
	}
	if err := r.openShaders(ctx); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *run) close() { r.shaders.close() }

// newRun does all that can fail quickly, ahead of loading the scene.
func newRun(c *Config) (r *run, err error) {
	r = &run{config: c, frames: frameCounter{wanted: c.Frames}}
	r.outputs = newOutputs(c, &r.frames)
	if c.Validate {
		r.validation = &gpu.Validation{Log: c.Messages}
	}
	if c.Diagnostics {
		r.log = diagnostics.New(c.Messages)
	}
	c.folder = workingFolder()
	if err := c.checkOutputs(); err != nil {
		return nil, err
	}
	if r.profile, err = assets.LoadHeadset(c.Headset); err != nil {
		return nil, err
	}
	if err := c.protectInput(c.Headset, c.SettingsFile.Path, c.Replay); err != nil {
		return nil, err
	}
	if err := r.outputs.path.checkTarget(); err != nil {
		return nil, err
	}
	if r.replay, err = openReplay(c); err != nil {
		return nil, err
	}
	if c.CaptureFrame > 0 || c.RenderDoc {
		if r.renderDoc, err = capture.OpenRenderDoc(c.CapturePath); err != nil {
			return nil, err
		}
		if c.Validate {
			c.say("RenderDoc silences Vulkan's validation layer, so this run is not validated: leave --capture out for that")
		}
	}
	return r, c.checkScenes()
}

// tour shows the scene on one display after another, for as long as headsets come and go.
func (r *run) tour(ctx context.Context) error {
	l, err := r.openDisplay(ctx)
	for err == nil {
		switch err = l.show(ctx); {
		case !r.movesOn(err):
			return err
		case errors.Is(err, errHeadsetArrived):
			r.config.say("a headset has been plugged in")
			l, err = r.openDisplay(ctx)
		default:
			r.config.say(fmt.Sprintf("carrying on in a window: %v", err))
			l, err = r.openWindow(ctx, true)
		}
	}
	if r.frames.drawn > 0 { // on the display before
		err = errors.Join(err, r.outputs.write())
	}
	return err
}

// movesOn says whether another display follows one that ended so.
func (r *run) movesOn(err error) bool {
	return errors.Is(err, errHeadsetArrived) || errors.Is(err, display.ErrLost) && r.config.Mode == Auto
}

// openDisplay opens what the mode asks for, stepping down where it allows.
func (r *run) openDisplay(ctx context.Context) (l *loop, err error) {
	mode := r.config.Mode
	if mode == Auto || mode == Headset {
		if l, err = r.openHeadset(ctx); err == nil || mode == Headset || ctx.Err() != nil {
			return l, err
		}
		r.config.say(fmt.Sprintf("no headset, so trying a window: %v", err))
	}
	if mode == Auto || mode == Desktop {
		if l, err = r.openWindow(ctx, errors.Is(err, headset.ErrUnplugged)); err == nil || mode == Desktop {
			return l, err
		}
		r.config.say(fmt.Sprintf("no window, so rendering offscreen: %v", err))
	}
	return r.openOffscreen(ctx)
}

func (r *run) validationResult() error {
	if r.validation != nil && r.validation.Errors() > 0 {
		return fmt.Errorf("validation found %d errors", r.validation.Errors())
	}
	return nil
}

// Explain adds the way out to an error whose cause would mean little to the user.
func Explain(err error) error {
	if errors.Is(err, gpu.ErrDeviceLost) {
		return fmt.Errorf("the graphics device was lost, as when its driver resets: run again, with a smaller --render-scale or a newer driver if it recurs (%w)", err)
	}
	return err
}
