package app

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"vrrender/foveation"
	"vrrender/internal/autoscale"
	"vrrender/internal/display"
	"vrrender/internal/display/headset"
	"vrrender/internal/display/window"
	"vrrender/internal/gpu"
	"vrrender/internal/settings"
	"vrrender/renderer"
	"vrrender/visibility"
)

var errHeadsetArrived = errors.New("a headset has arrived")

// visit is the part of a run that is spent on one display, and so on one device.
type visit struct {
	*run
	display display.Display
	// A headset has a wearer, a window is kept for its viewpoint, and both have a panel.
	wearer *wearer
	window *window.Display
	panel  *panel

	// renderer is nil until the scene is on the device, and belongs to the job while there is one.
	renderer *renderer.Renderer
	job      job
	// applied is the settings that the display and the renderer have, and proven the last that drew a frame.
	applied, proven settings.Settings
	scaler          autoscale.Controller
	views           []visibility.View
	loadTime        time.Duration
	lapped          time.Time
	described       bool

	awaitsHeadset  bool
	headsetArrived atomic.Bool
	// errands are the goroutines that must end before the visit does.
	errands sync.WaitGroup
}

func (r *run) newVisit(d display.Display) *visit {
	return &visit{run: r, display: d, applied: r.Settings, proven: r.Settings}
}

// stay loads the scene, runs the loop and writes the outputs. It closes the display, come what may.
func (v *visit) stay(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer v.close()
	defer cancel()
	if v.panel != nil {
		if err := v.panel.open(v.display.Device()); err != nil {
			return err
		}
	}
	if v.awaitsHeadset {
		v.errands.Go(func() { v.headsetArrived.Store(headset.Await(ctx)) })
	}
	if err := v.load(ctx); err != nil {
		return err
	}
	if err := v.loop(ctx); err != nil {
		return err
	}
	cancel()
	if err := v.job.finish(); err != nil {
		return err
	}
	return v.writeOutputs()
}

func (v *visit) close() {
	_ = v.job.finish() // the visit has already failed, or has none
	v.errands.Wait()
	v.noteViewpoint()
	if v.renderer != nil {
		v.renderer.Close()
	}
	if v.panel != nil {
		v.panel.close()
	}
	if v.wearer != nil {
		v.wearer.closeMirror()
	}
	v.display.Close()
}

func (v *visit) noteViewpoint() {
	switch {
	case !v.described: // no frame was drawn, so the viewer has not been placed
	case v.wearer != nil:
		v.resumeAt = new(v.wearer.viewer.Viewpoint())
	case v.window != nil:
		v.resumeAt = new(v.window.Viewpoint())
	}
}

// load puts the scene on the device. A display that somebody is watching shows progress meanwhile.
func (v *visit) load(ctx context.Context) error {
	device, chosen := v.display.Device(), v.Settings.Render
	if chosen.Foveation != foveation.Off && !device.HasShadingRate() {
		v.say(device.Name + " has no VK_KHR_fragment_shading_rate attachments, so foveation is done in software")
	}
	var loaded *renderer.Renderer
	v.job.start(func() (err error) {
		if err := v.readScene(ctx); err != nil {
			return err
		}
		started := time.Now()
		if loaded, err = renderer.New(device, v.scene.Scene, chosen, v.recorder); err != nil {
			return fmt.Errorf("%s: %w", strings.Join(v.Scenes, ", "), err)
		}
		v.loadTime = v.scene.readTime + time.Since(started)
		return nil
	}, func(err error) error {
		if err == nil {
			v.enter(loaded)
		}
		return err
	})
	if v.panel == nil {
		return v.job.finish()
	}
	v.panel.model.Progress = "Loading " + strings.Join(v.Scenes, ", ")
	return nil
}

// enter puts the viewer in a scene that has just loaded.
func (v *visit) enter(loaded *renderer.Renderer) {
	v.renderer, loaded.Measured = loaded, v.measured
	start, standing := v.start(*v.scene), v.scene.hasFloor && v.Position == nil
	if v.resumeAt != nil {
		start, standing = *v.resumeAt, false
	}
	v.display.Place(start, v.scene.Bounds().Span())
	if v.wearer != nil {
		loaded.CarryProps()
		v.wearer.enter(v.scene.Scene, start, standing)
	}
}

func (v *visit) measured(m *gpu.Measurements) {
	if v.panel != nil {
		v.panel.Record(m)
	}
}
