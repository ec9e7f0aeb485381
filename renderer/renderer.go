// Package renderer draws a scene, frame after frame, for whatever views it is
// given and into whatever image. frame.go is the list of passes.
package renderer

import (
	"fmt"
	"time"

	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/internal/gpuscene"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/visibility"
)

// Renderer holds one scene on one device.
type Renderer struct {
	device   *gpu.Device
	scene    *gpuscene.Scene
	settings Settings
	recorder *Recorder
	probe    Probe
	// earlyPipelines counts those that were ready when the first frame was asked for.
	earlyPipelines int
	gpuTime        time.Duration

	// These are made for the target's size and format, and made again when it or the settings change.
	scope    *gpu.Scope
	frame    *passes.Frame
	sequence *gpu.Sequence
	output   gpu.Image // stands for each frame's target
	moment   passes.Moment
}

// New puts a scene on a device. If there is a recorder, it hears what each frame costs.
func New(device *gpu.Device, scene *scenes.Scene, settings Settings, recorder *Recorder) (*Renderer, error) {
	resident, err := gpuscene.Load(device, scene)
	if err != nil {
		return nil, fmt.Errorf("cannot load the scene: %w", err)
	}
	return &Renderer{device: device, scene: resident, settings: settings, recorder: recorder, scope: device.NewScope()}, nil
}

// Close waits for the GPU and frees everything.
func (r *Renderer) Close() {
	r.scope.Release()
	r.scene.Release()
}

// Configure changes the settings from the next frame on.
func (r *Renderer) Configure(settings Settings) { r.settings, r.frame = settings, nil }

// Foveation says how the periphery is shaded more coarsely: "hardware", "software" or "off".
func (r *Renderer) Foveation() string {
	switch {
	case r.settings.Foveation == foveation.Off:
		return "off"
	case r.device.HasShadingRate():
		return "hardware"
	default:
		return "software"
	}
}

// Prepare makes ready for targets like this one, so that no frame need wait for a pipeline.
func (r *Renderer) Prepare(target gpu.ImageSpec) error {
	was := r.output.ImageSpec
	if r.frame != nil && was.Size == target.Size && was.Layers == target.Layers && was.Format == target.Format {
		return nil
	}
	r.output.ImageSpec = target
	if err := r.build(); err != nil {
		return fmt.Errorf("cannot prepare a %dx%d frame: %w", target.Size.X, target.Size.Y, err)
	}
	return nil
}

// Render submits one frame, with a view for each layer of the target, and does not wait for it.
func (r *Renderer) Render(views []visibility.View, target gpu.Target, elapsed time.Duration) error {
	if r.moment.Views == nil {
		r.earlyPipelines = r.device.PipelinesCompiled()
	}
	if err := r.Prepare(target.Image.ImageSpec); err != nil {
		return err
	}
	target.Borrow(&r.output)
	if err := r.sequence.Wait(); err != nil {
		return err
	}
	started := time.Now()
	r.moment.Views, r.moment.Size, r.moment.Elapsed = append(r.moment.Views[:0], views...), target.Size(), elapsed
	if err := r.frame.Update(&r.moment); err != nil {
		return err
	}
	if err := r.sequence.Submit(target); err != nil {
		return err
	}
	if r.recorder != nil {
		r.recorder.submitted(time.Since(started))
	}
	return nil
}

func (r *Renderer) build() error {
	if err := r.Finish(); err != nil {
		return err
	}
	r.scope.Release()
	r.frame = passes.NewFrame(r.scope, r.scene, r.output.Size, r.output.Layers)
	r.declare(r.frame)
	r.sequence = r.scope.Sequence(r.probed(append(r.frame.Passes, r.last(&r.output)...)), r.recorder != nil)
	r.scope.Compile(r.last(&gpu.Image{ImageSpec: r.screenshotSpec()})...)
	if err := r.scope.Err(); err != nil {
		r.frame, r.sequence = nil, nil
		return err
	}
	r.moment.Sequence, r.sequence.Measured = r.sequence, r.measured
	return nil
}

func (r *Renderer) measured(m *gpu.Measurements) {
	r.gpuTime = m.Time
	if r.recorder != nil {
		r.recorder.measured(m)
	}
}

// GPUTime is what the latest finished frame cost, or zero before there is one.
func (r *Renderer) GPUTime() time.Duration { return r.gpuTime }

// Finish waits for the frames in flight.
func (r *Renderer) Finish() error {
	if r.sequence == nil {
		return nil
	}
	return r.sequence.Drain()
}
