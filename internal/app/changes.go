package app

import (
	"context"
	"errors"
	"fmt"

	"vrrender/internal/display"
	"vrrender/internal/display/autoscale"
	"vrrender/internal/gpu"
	"vrrender/internal/settings"
	"vrrender/renderer"
)

// drawing is the part of the settings that a display or a renderer must be told of, and may refuse.
type drawing struct {
	live   display.Live
	render renderer.Settings
}

func drawingOf(s *settings.Layers) drawing {
	return drawing{display.Live{RenderScale: s.Scale.Factor, AutoScale: s.Scale.Auto, Preferences: s.Headset}, s.Render}
}

// applySettings brings the display and the renderer into line with the settings.
func (s *stage) applySettings(ctx context.Context) error {
	wanted := drawingOf(&s.config.Settings)
	if wanted.live != s.applied.live || s.renderer != nil && wanted.render != s.applied.render && !s.renderer.Keeps(wanted.render) {
		s.outputs.keep(s)
	}
	if wanted.live != s.applied.live {
		s.applied.live, s.scaler = wanted.live, autoscale.Controller{}
		if err := s.display.Configure(wanted.live); err != nil {
			return s.fallBack(ctx, err)
		}
	}
	if s.renderer == nil {
		return nil
	}
	if err := s.followFloor(); err != nil {
		return err
	}
	if wanted.render != s.applied.render {
		s.applied.render = wanted.render
		s.renderer.Configure(wanted.render)
	}
	s.renderer.Expect(s.views)
	if target, known := s.display.Upcoming(); known && !s.renderer.PreparedFor(target) {
		return s.prepare(ctx, target.Description())
	}
	return nil
}

// prepare builds the frame anew.
func (s *stage) prepare(ctx context.Context, target gpu.Target) error {
	if err := s.renderer.Finish(); err != nil { // here, since the panel hears of the frames that finish
		return err
	}
	s.outputs.keep(s)
	return s.lend(ctx, func(ctx context.Context) error { return s.renderer.Prepare(ctx, target) }, s.fallBack)
}

// fallBack answers a failure to apply a change by returning to the settings that last drew a frame.
func (s *stage) fallBack(ctx context.Context, err error) error {
	if errors.Is(err, context.Canceled) || ctx.Err() != nil {
		return nil //nolint:nilerr // the run is ending, and nothing was refused
	}
	if err == nil || isFatal(err) || s.applied == drawingOf(&s.proven) {
		return err
	}
	s.config.Settings.UndoDrawing(s.proven)
	s.notice.post("", fmt.Errorf("that setting was not taken: %w", err))
	return s.applySettings(ctx)
}

// isFatal says that no frame can follow on this display.
func isFatal(err error) bool {
	return errors.Is(err, gpu.ErrDeviceLost) || errors.Is(err, display.ErrLost)
}
