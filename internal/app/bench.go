package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"sync"

	"vrrender/internal/diagnose/bench"
	"vrrender/internal/display"
	"vrrender/internal/settings"
	"vrrender/renderer"
	"vrrender/visibility"
)

// The benchmark's defaults. A software device is some hundreds of times slower than a GPU.
const (
	stillFrames    = 70
	softwareFrames = 6
	softwareScale  = 0.25
	// softwareRounds leave the light rough, but a settled frame costs the same.
	softwareRounds = 2
)

// BenchOptions say what to measure, and how to report it.
type BenchOptions struct {
	Cases []bench.Case
	JSON  bool
	// Pictures, unless empty, is a folder for those of the foveation cases.
	Pictures string
	// SizeChosen says that the eye size holds on a software device too.
	SizeChosen bool
}

// benchmark has a loop draw one case after another.
type benchmark struct {
	ctx   context.Context
	run   *run
	loop  *loop
	still display.Display
	// frames is the length of every case, or zero to let each have its own.
	frames int
	// lightRounds, unless zero, cuts settling short.
	lightRounds int
}

// Bench measures the cases offscreen, and writes the results.
func Bench(ctx context.Context, config Config, options BenchOptions) error {
	r, err := openRun(ctx, &config)
	if err != nil {
		return err
	}
	defer r.close()
	if options.Pictures != "" {
		if err := os.MkdirAll(options.Pictures, 0o777); err != nil {
			return fmt.Errorf("cannot make a folder for the pictures: %w", err)
		}
	}
	r.outputs.recorder = &renderer.Recorder{}
	finished := make(chan bench.Result, len(options.Cases))
	write := sync.OnceValue(func() error { return options.write(config.Results, finished) })
	// An interrupt has the finished cases written at once, however long the one in hand takes to stop.
	defer context.AfterFunc(ctx, func() { _ = write() })()
	b := &benchmark{ctx: ctx, run: r, frames: config.Frames}
	return errors.Join(b.measureAll(options, finished), write(), r.validationResult())
}

func (o BenchOptions) write(w io.Writer, finished <-chan bench.Result) error {
	var results []bench.Result
	for len(finished) > 0 {
		results = append(results, <-finished)
	}
	switch {
	case len(results) == 0:
		return nil
	case o.JSON:
		return writeJSON(w, results)
	}
	return bench.WriteTables(w, results)
}

func (b *benchmark) measureAll(options BenchOptions, finished chan<- bench.Result) (err error) {
	if b.loop, err = b.run.openOffscreen(b.ctx); err != nil {
		return err
	}
	defer b.loop.close()
	b.still, b.loop.settles, b.loop.stage.replay = b.loop.stage.display, true, nil
	if err := b.fitToDevice(options.SizeChosen); err != nil {
		return err
	}
	b.loop.loadFirst(b.ctx)
	if err := cmp.Or(b.loop.betweenFrames(b.ctx), b.interrupted()); err != nil {
		return err
	}
	return cmp.Or(bench.Run(b, options.Cases, options.Pictures, finished), b.interrupted())
}

func (b *benchmark) interrupted() error {
	if b.ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return nil
}

// fitToDevice shrinks what the user left open, if the device is software.
func (b *benchmark) fitToDevice(sizeChosen bool) error {
	config, device := b.run.config, b.still.Device()
	if !device.IsSoftware() {
		return nil
	}
	if b.lightRounds = softwareRounds; config.Settings.Render.GI {
		config.say(fmt.Sprintf("%s is a software device, so bounced light settles after only %d rounds", device.Name, b.lightRounds))
	}
	if b.frames > 0 && sizeChosen {
		return nil
	}
	if b.frames = cmp.Or(b.frames, softwareFrames); !sizeChosen {
		config.Settings.Edit(settings.FlagLayer, func(s *settings.Settings) { s.Scale.Factor = softwareScale })
	}
	config.say(fmt.Sprintf("%s is a software device, so each case is %d frames at render scale %v: --frames and --render-scale change that",
		device.Name, b.frames, config.Settings.Scale.Factor))
	return b.loop.stage.applySettings(b.ctx)
}

// Measure implements [bench.Stage].
func (b *benchmark) Measure(c bench.Case) (bench.Statistics, error) {
	r, s, usual := b.run, b.loop.stage, stillFrames
	if c.Motion.Walks {
		usual = int(bench.WalkTime.Seconds() * r.profile.RefreshRate)
	}
	frames := cmp.Or(b.frames, usual)
	if c.Replays {
		s.replay, frames = r.replay, r.replay.length(b.frames)
	}
	r.frames, s.scene.clock = frameCounter{wanted: frames}, clock{}
	*r.outputs.recorder = renderer.Recorder{WarmUp: r.frames.warmUp()}
	s.display = &bench.Moving{Display: b.still, Eyes: r.profile.Eyes[:], Start: s.scene.start().Viewpoint, Motion: c.Motion}
	c.Settings.LightRounds = b.lightRounds
	s.renderer.Configure(c.Settings)
	s.renderer.Restart()
	if err := cmp.Or(b.loop.drawFrames(b.ctx), b.interrupted()); err != nil {
		return bench.Statistics{}, err
	}
	return s.statistics()
}

// Screenshot implements [bench.Stage].
func (b *benchmark) Screenshot() ([]*image.NRGBA, []visibility.View, error) {
	eyes, err := b.loop.stage.renderer.Screenshot()
	return eyes, b.loop.stage.views, err
}
