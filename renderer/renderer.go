// Package renderer draws a scene, frame after frame, for whatever views it is
// given and into whatever image. frame.go is the list of passes.
package renderer

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"vrrender/foveation"
	"vrrender/internal/gpu"
	"vrrender/internal/gpuscene"
	"vrrender/passes"
	"vrrender/scenes"
	"vrrender/scenes/lettering"
	"vrrender/scenes/prepare"
	"vrrender/visibility"
)

// Renderer holds one scene on one device.
type Renderer struct {
	device   *gpu.Device
	source   *scenes.Scene
	scene    *gpuscene.Scene
	settings Settings
	displayState
	typesetter lettering.Typesetter
	probe      Probe
	// inset suits the settings and the views that were last expected.
	inset foveation.Inset
	// earlyPipelines counts those that were ready when the first frame was asked for.
	earlyPipelines int
	// rendered counts the frames.
	rendered int

	// lasting is what the frames remember.
	lasting passes.Lasting

	// These are made for the target's size and format, and made again when it or the settings change.
	scope    *gpu.Scope
	frame    *Frame
	sequence *gpu.Sequence
	// output stands for each frame's image, and target for its others.
	output gpu.Image
	target gpu.Target
	drawn  bool // since they were made
	cut    bool // by a section, when they were
}

// displayState is what the display has told of its frames, and hears of them. A photograph has one of its own.
type displayState struct {
	recorder *Recorder
	// Measured, if set, hears what each frame cost on the GPU.
	Measured        func(*gpu.Measurements)
	carriesProps    bool
	expected        []visibility.View
	parameters      passes.Parameters
	gpuTime, period time.Duration
}

// New puts a scene on a device, unless ctx ends first. If there is a recorder, it hears what each frame costs.
func New(ctx context.Context, device *gpu.Device, scene *scenes.Scene, settings Settings, recorder *Recorder) (*Renderer, error) {
	r := &Renderer{device: device, source: scene, settings: settings, scope: device.NewScope()}
	r.recorder, r.parameters.LightRays = recorder, r.raysPerFrame()
	if err := r.load(ctx); err != nil {
		return nil, err
	}
	return r, nil
}

// load replaces the scene on the device, if there is one, only once it has another.
func (r *Renderer) load(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel() // after a failure, for the work that was to go on beside the upload
	if r.settings.CompressTextures {
		r.device.CompileCompressor()
	}
	layout, content, err := prepare.Scene(ctx, r.source, gpuscene.Limits(r.device), r.settings.traces())
	var resident *gpuscene.Scene
	if err == nil {
		resident, err = gpuscene.Upload(ctx, r.device, layout, content, r.settings.CompressTextures)
	}
	if err != nil {
		return fmt.Errorf("cannot load the scene: %w", err)
	}
	if r.scene != nil {
		r.Close()
	}
	r.scene, r.frame, r.sequence = resident, nil, nil
	return nil
}

// reloadIfNeeded loads the scene again if the settings have come to need rays, or other textures.
func (r *Renderer) reloadIfNeeded(ctx context.Context) error {
	if r.scene.Rays == nil && r.settings.traces() || r.scene.Compressed != r.settings.CompressTextures {
		return r.load(ctx)
	}
	return nil
}

// Close waits for the GPU and frees everything.
func (r *Renderer) Close() {
	r.scope.Release()
	r.lasting.Release()
	r.scene.Release()
}

// Scene is to be told of changes to the scene, which then show in the next frame.
func (r *Renderer) Scene() *prepare.Layout { return r.scene.Layout }

// TakeShortfall returns, once, what the scene's textures lost so as to fit the device. It is empty if they lost nothing.
func (r *Renderer) TakeShortfall() (message string) {
	message, r.scene.Shortfall = r.scene.Shortfall, ""
	return message
}

// Configure changes the settings from the next frame on. History, exposure and shadow maps carry over.
func (r *Renderer) Configure(settings Settings) {
	if !r.Keeps(settings) {
		r.frame = nil
	}
	r.settings = settings
	r.Expect(r.expected)
}

// Expect tells of the fields of view to come, which size the insets. Without it, the first frame makes its targets again.
func (r *Renderer) Expect(views []visibility.View) {
	r.expected = append(r.expected[:0], views...)
	var wanted foveation.Inset
	if r.settings.Insets && (len(views) == 0 || views[0].Inset == visibility.Inset{}) {
		wanted = r.settings.Rings().Inset(views)
	}
	if !r.inset.Serves(wanted) {
		r.inset, r.frame = wanted, nil
	}
}

// insetInUse is the display's if it has one, whatever the settings.
func (r *Renderer) insetInUse() foveation.Inset {
	return cmp.Or(foveation.Apart(r.target.Apart.Wide, r.target.Apart.Inset), r.inset)
}

// Restart forgets the frames so far, so that the next is as a first one. Bounced light is kept.
func (r *Renderer) Restart() {
	r.lasting.Forget()
	r.frame = nil
}

// Foveation says how the periphery is made cheaper: "hardware" with a rate image, "software" by insets alone, or "off".
func (r *Renderer) Foveation() string {
	switch {
	case r.settings.Foveation != foveation.Off && r.device.HasShadingRate():
		return "hardware"
	case r.insetInUse() != foveation.Inset{}:
		return "software"
	default:
		return "off"
	}
}

// FreeWithin waits for room for another frame in flight, and reports whether it came within a limit.
func (r *Renderer) FreeWithin(limit time.Duration) (bool, error) { return r.sequence.FreeWithin(limit) }

// CarryProps lets frames from the next on draw an overlay's props, labels and lines.
func (r *Renderer) CarryProps() { r.carriesProps, r.frame = true, nil }

// Overlay gives the coming frames props to draw, and a vignette from 0 to 1.
func (r *Renderer) Overlay(props []scenes.Prop, vignette float32) {
	r.parameters.Props, r.parameters.Vignette = props, vignette
}

// Fade darkens the coming frames' scene, from 0 to 1, and leaves their overlay as it is.
func (r *Renderer) Fade(fade float32) { r.parameters.Fade = fade }

// Annotate gives the coming frames labels and lines to draw.
func (r *Renderer) Annotate(labels []scenes.Label, lines []scenes.Line) {
	r.parameters.Labels, r.parameters.Lines = labels, lines
}

// Render submits one frame, with a view for each layer of the target, and does not wait for it.
func (r *Renderer) Render(views []visibility.View, target gpu.Target, elapsed time.Duration) error {
	if r.rendered == 0 {
		r.earlyPipelines = r.device.PipelinesCompiled()
	}
	r.Expect(views)
	if err := r.Prepare(context.Background(), target); err != nil {
		return err
	}
	if err := r.followWithDetail(); err != nil {
		return err
	}
	r.borrow(target)
	if err := r.sequence.Wait(); err != nil {
		return err
	}
	started, phase := time.Now(), r.phase()
	r.sequence.Tag(phase)
	r.parameters.Views, r.parameters.Size, r.parameters.Elapsed = append(r.parameters.Views[:0], views...), target.Size(), elapsed
	if r.parameters.EV = r.settings.Exposure.EV; !r.settings.Exposure.Fixed {
		r.parameters.EV = passes.LikelyExposure(r.scene.Layout)
	}
	if err := r.frame.Update(&r.parameters); err != nil {
		return err
	}
	if err := r.sequence.Submit(target); err != nil {
		return err
	}
	r.drawn, r.rendered = true, r.rendered+1
	if r.recorder != nil {
		r.recorder.submitted(r.device.Name, r.parameters.Size, phase, time.Since(started))
	}
	return nil
}

func (r *Renderer) measured(m *gpu.Measurements) {
	r.gpuTime = m.Time
	r.paceLight(m)
	if r.Measured != nil {
		r.Measured(m)
	}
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
