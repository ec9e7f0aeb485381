package app

import (
	"context"
	"errors"
	"time"

	"vrrender/internal/diagnose/diagnostics"
	"vrrender/internal/display"
	"vrrender/scenes"
)

// controller is all that differs between the kinds of display.
type controller interface {
	// enter hears that a scene has come on show. With a nil start, the viewer stays where they are.
	enter(scene *loadedScene, start *start)
	// serve acts, between frames, on what the user has asked for.
	serve(ctx context.Context) error
	// draw fills a frame: it has the stage draw the picture, and adds whatever goes with that.
	draw(frame *display.Frame) error
	// close frees all but the display, and returns where the viewer was, if anywhere.
	close() *scenes.Viewpoint
}

// loop is the part of a run that is spent on one display, and so on one device.
type loop struct {
	run        *run
	stage      *stage
	loader     *loader
	controller controller
	rescue     *rescue
	// settles says that no frame is drawn until the light has settled.
	settles bool
	// counts are the totals that the log reports.
	counts func() diagnostics.Counts
}

// newLoop takes over a display. The caller gives it the controller for that kind.
func (r *run) newLoop(d display.Display) *loop {
	rescue := newRescue(d, r.config.isStep)
	stage := r.newStage(rescue)
	r.handTools(stage)
	return &loop{
		run: r, stage: stage, loader: &loader{config: r.config, stage: stage}, rescue: rescue,
		counts: func() diagnostics.Counts { return diagnostics.Counts{Shown: r.frames.drawn} },
	}
}

// show loads the scene, draws the frames and, unless another display follows, writes the outputs. It closes the display, come what may.
func (l *loop) show(ctx context.Context) error {
	defer l.close()
	conclude := l.rescue.guard(ctx, func() error {
		l.run.outputs.keep(l.stage)
		return l.run.outputs.write()
	})
	l.loadFirst(ctx)
	err := l.drawFrames(ctx)
	if l.run.movesOn(err) || err != nil && l.run.frames.drawn == 0 {
		l.run.outputs.keep(l.stage)
		return err
	}
	return errors.Join(err, conclude())
}

func (l *loop) loadFirst(ctx context.Context) {
	l.stage.mentionMissingRates()
	l.loader.load(ctx, &arrival{source: l.run.source(), scene: l.run.scene})
}

func (l *loop) drawFrames(ctx context.Context) error {
	l.run.frames.mark() // for a run that ends within its warm-up
	for ctx.Err() == nil && !l.run.frames.done() {
		err := l.betweenFrames(ctx)
		if err == nil && l.settles && !l.stage.replay.underWay() {
			err = l.stage.settle(ctx)
		}
		if err == nil && l.stage.ready() {
			l.stage.renderer.AwaitFrame(ctx)
		}
		if err == nil && ctx.Err() == nil {
			err = l.frame()
		}
		if errors.Is(err, display.ErrClosed) {
			break
		} else if err != nil {
			return err
		}
		l.run.log.Tick(time.Now(), l.counts())
	}
	return nil
}

// betweenFrames ends finished work and begins what is due. All of it waits while the renderer is lent.
func (l *loop) betweenFrames(ctx context.Context) error {
	if err := l.stage.reclaim(); err != nil || l.stage.lent() {
		return err
	}
	if err := l.controller.serve(ctx); err != nil || l.stage.lent() {
		return err
	}
	if err := l.takeArrival(ctx); err != nil {
		return err
	}
	if err := l.followReplay(ctx); err != nil {
		return err
	}
	l.applyTools()
	l.run.outputs.path.notice(l.stage)
	if err := l.followShaders(ctx); err != nil || l.stage.lent() {
		return err
	}
	return l.stage.applySettings(ctx)
}

// takeArrival brings on a scene that has loaded, if there is one.
func (l *loop) takeArrival(ctx context.Context) error {
	arrived, err := l.loader.deliver(ctx)
	if arrived != nil {
		l.controller.enter(arrived.scene, l.run.enter(arrived))
	}
	return err
}

// frame is one turn of the display, with a new picture if one can be had.
func (l *loop) frame() error {
	l.run.log.StartLaps()
	frame, err := l.stage.display.Begin()
	l.run.log.Lap(diagnostics.Wait)
	if frame == nil {
		return err
	}
	l.stage.advance(frame)
	if err := l.controller.draw(frame); err != nil {
		return err
	}
	defer l.run.log.Lap(diagnostics.End)
	return l.stage.display.End()
}

func (l *loop) close() {
	l.loader.close()
	l.stage.close()
	if left := l.controller.close(); l.stage.pictured {
		l.run.resumeAt = left
	}
	l.stage.display.Close()
}
