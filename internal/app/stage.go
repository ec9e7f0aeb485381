package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"time"

	"vrrender/capture"
	"vrrender/foveation"
	"vrrender/internal/diagnose/diagnostics"
	"vrrender/internal/display"
	"vrrender/internal/display/autoscale"
	"vrrender/internal/gpu"
	"vrrender/internal/settings"
	"vrrender/internal/viewer/tools"
	"vrrender/renderer"
	"vrrender/visibility"
)

// stage is the scene that is on show, and the renderer that draws it for a display.
type stage struct {
	config    *Config
	display   display.Display
	frames    *frameCounter
	outputs   *outputs
	log       *diagnostics.Log
	renderDoc *capture.RenderDoc
	notice    notice
	replay    *replay
	// tool has the pointer before it moves the viewer.
	tool *tools.Tools
	// repeats says that the display shows its last picture again while the renderer is lent, and need not wait.
	repeats bool
	// paced says that somebody watches, so the light must settle in what time the frames have to spare.
	paced bool

	// These are nil until a scene is on the device.
	scene    *loadedScene
	renderer *renderer.Renderer
	loan     *loan

	// applied is what the display and the renderer were last given, and proven the settings that last drew a frame.
	applied drawing
	proven  settings.Layers
	scaler  autoscale.Controller
	views   []visibility.View
	// pictured says that a frame has been drawn here, and captureNext that the user wants the next one captured.
	pictured, captureNext bool
}

func (r *run) newStage(d display.Display) *stage {
	return &stage{
		config: r.config, display: d, frames: &r.frames, outputs: r.outputs, log: r.log, renderDoc: r.renderDoc, notice: notice{say: r.config.say},
		applied: drawingOf(&r.config.Settings), proven: r.config.Settings, replay: r.replay,
	}
}

// ready says that there is a renderer to draw with.
func (s *stage) ready() bool { return s.renderer != nil && !s.lent() }

// advance moves the scene's time on, whether or not the frame will have a new picture. Its views tell what lenses to prepare for.
func (s *stage) advance(frame *display.Frame) {
	s.views = append(s.views[:0], frame.Views...)
	s.notice.age(frame.Elapsed)
	if s.scene != nil {
		s.scene.clock.advance(frame.Elapsed)
	}
}

// settle works on the light, and draws no frame, until it has settled or ctx ends.
func (s *stage) settle(ctx context.Context) error {
	if !s.ready() || s.renderer.Settled() {
		return nil
	}
	progress := s.config.newProgress(s.scene.source)
	progress.stage("waiting for the light to settle")
	defer s.frames.mark() // what this allocates is no frame's
	defer progress.end()
	s.scene.animate()
	return s.renderer.Settle(ctx)
}

// draw renders views of the world into a frame's picture. It returns nil if the frame gets none.
func (s *stage) draw(frame *display.Frame, views []visibility.View) (*gpu.Target, error) {
	if !s.ready() {
		return nil, nil
	}
	target, err := s.display.Picture()
	s.log.Lap(diagnostics.Acquire)
	if target == nil {
		return nil, err
	}
	if s.applied.live.AutoScale {
		target.Area = display.Scaled(target.Capacity(), s.chooseScale(frame.Period))
	}
	s.views = append(s.views[:0], views...)
	s.replayFrame()
	s.config.Gaze.Aim(s.views, s.scene.clock.now)
	elapsed := s.scene.clock.picture(frame.Period)
	s.outputs.path.add(s.scene, s.views, elapsed)
	for n := 0; s.config.Settings.ForceMono && n < len(views); n++ {
		s.views[n].Pose.Position = views[n].Head
	}
	if s.renderer.PreparedFor(*target) { // the GPU is waited for first, so that the cores that pose are awake to write the rows
		if _, err := s.renderer.FreeWithin(gpu.Forever); err != nil {
			return nil, err
		}
	}
	started := time.Now()
	s.scene.animate()
	if err := s.followCaps(); err != nil {
		return nil, err
	}
	s.outputs.recorder.Charge(time.Since(started))
	if s.paced {
		s.renderer.PaceLight(frame.Period)
	}
	if s.scene.settleTime == 0 && s.renderer.Settled() {
		s.scene.settleTime = time.Since(s.scene.readAt)
	}
	if err := s.render(target, elapsed); err != nil {
		return nil, err
	}
	s.log.Lap(diagnostics.Render)
	s.log.Time(diagnostics.GPU, s.renderer.GPUTime())
	if shortfall := s.renderer.TakeShortfall(); shortfall != "" {
		s.notice.post("", errors.New(shortfall))
	}
	if !s.pictured && s.log != nil {
		s.describe(frame, target)
	}
	s.pictured, s.proven = true, s.config.Settings
	s.outputs.kept.Store(nil)
	s.frames.count()
	return target, nil
}

func (s *stage) chooseScale(period time.Duration) float64 {
	before := s.scaler.Scale()
	s.scaler.Observe(cmp.Or(s.config.GPUTime, s.renderer.GPUTime()), period)
	if s.scaler.Scale() != before && s.log != nil {
		s.config.say(fmt.Sprintf("render scale: %.2f", s.scaler.Scale()))
	}
	return s.scaler.Scale()
}

func (s *stage) render(target *gpu.Target, elapsed time.Duration) error {
	if !s.captureNext && s.frames.drawn+1 != s.config.CaptureFrame {
		return s.renderer.Render(s.views, *target, elapsed)
	}
	path, err := s.renderDoc.Frame(uintptr(s.display.Device().Instance.Handle), func() error {
		return s.renderer.Render(s.views, *target, elapsed)
	})
	if err == nil {
		fmt.Fprintln(s.config.Results, path)
	}
	if s.captureNext {
		s.captureNext = false
		s.notice.post("Captured "+path, err)
		return nil
	}
	return err
}

// describe logs what the frames are drawn on, and for what eyes.
func (s *stage) describe(frame *display.Frame, target *gpu.Target) {
	device, size := s.display.Device(), target.Capacity()
	s.config.say(fmt.Sprintf("device: %s, %s; foveation %s", device.Name, device.Driver, s.renderer.Foveation()))
	s.config.say(fmt.Sprintf("pictures: %dx%d a view, at %.1f Hz", size.X, size.Y, 1/frame.Period.Seconds()))
	if inset := target.Apart.Inset; inset != (image.Point{}) {
		s.config.say(fmt.Sprintf("four views: each eye also has an inset of %dx%d", inset.X, inset.Y))
	}
	diagnostics.Describe(s.config.Messages, frame.Views)
}

func (s *stage) mentionMissingRates() {
	if device := s.display.Device(); s.config.Settings.Render.Foveation != foveation.Off && !device.HasShadingRate() {
		s.config.say(device.Name + " has no VK_KHR_fragment_shading_rate attachments, so foveation is done in software, by insets alone")
	}
}

func (s *stage) close() {
	for s.lent() { // a job that fails may begin another, to undo a setting
		s.loan.cancel()
		_ = s.endLoan() // no frame will follow
	}
	if s.renderer != nil {
		s.renderer.Close()
	}
}
