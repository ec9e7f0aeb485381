package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"

	"vrrender/internal/bench"
	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/renderer"
	"vrrender/scenes"
)

// The benchmark's defaults. A software device is some hundreds of times slower than a GPU.
const (
	stillFrames    = 70
	softwareFrames = 6
	softwareScale  = 0.25
)

// BenchOptions say what to measure, and how to report it.
type BenchOptions struct {
	Cases []bench.Case
	JSON  bool
	// SizeChosen says that the eye size holds on a software device too.
	SizeChosen bool
}

// benchmark is a run that draws one case after another.
type benchmark struct {
	run
	ctx      context.Context
	still    display.Display
	start    scenes.Viewpoint
	recorder renderer.Recorder
	// frames is the length of every case, or zero to let each have its own.
	frames int
}

// Bench measures the cases offscreen, and writes the results.
func Bench(ctx context.Context, config Config, options BenchOptions) error {
	b := &benchmark{run: run{Config: config, validation: config.newValidation()}, ctx: ctx, frames: config.Frames}
	if err := b.prepare(); err != nil {
		return err
	}
	results, err := b.measureAll(options)
	if len(results) == 0 {
		return err
	}
	if options.JSON {
		err = errors.Join(err, writeJSON(b.Results, results))
	} else {
		err = errors.Join(err, bench.WriteTables(b.Results, results))
	}
	return errors.Join(err, validationResult(b.validation))
}

func (b *benchmark) measureAll(options BenchOptions) ([]bench.Result, error) {
	scene, err := b.loadScene(b.ctx)
	if err != nil {
		return nil, err
	}
	if err := b.fitToDevice(options.SizeChosen); err != nil {
		return nil, err
	}
	displayOptions := b.displayOptions(scene)
	if b.still, err = b.openOffscreen(displayOptions); err != nil {
		return nil, err
	}
	defer b.still.Close()
	b.display, b.start = b.still, displayOptions.Start
	if err := b.openRenderer(scene, &b.recorder); err != nil {
		return nil, err
	}
	defer b.renderer.Close()
	return bench.Run(b, options.Cases, b.headset.Eyes[:])
}

// fitToDevice shrinks what the user left open, if the device is software.
func (b *benchmark) fitToDevice(sizeChosen bool) error {
	instance, err := gpu.NewInstance(gpu.Options{})
	if err != nil {
		return err
	}
	defer instance.Close()
	adapters, err := instance.Adapters()
	if err != nil {
		return err
	}
	adapter, err := gpu.Choose(adapters, b.Device)
	if err != nil || !adapter.IsSoftware() || b.frames > 0 && sizeChosen {
		return err
	}
	b.frames = cmp.Or(b.frames, softwareFrames)
	if !sizeChosen {
		b.RenderScale = softwareScale
	}
	b.say(fmt.Sprintf("%s is a software device, so each case is %d frames at render scale %v: --frames and --render-scale change that",
		adapter.Name, b.frames, b.RenderScale))
	return nil
}

// Measure implements [bench.Stage].
func (b *benchmark) Measure(c bench.Case) (bench.Statistics, error) {
	usual := stillFrames
	if c.Motion.Walks {
		usual = int(bench.WalkTime.Seconds() * b.headset.RefreshRate)
	}
	b.Frames, b.drawn = cmp.Or(b.frames, usual), 0
	b.display = &bench.Moving{Display: b.still, Eyes: b.headset.Eyes[:], Start: b.start, Motion: c.Motion}
	b.recorder = renderer.Recorder{WarmUp: b.warmUp()}
	b.renderer.Configure(c.Settings)
	if err := b.loop(b.ctx); err != nil {
		return bench.Statistics{}, err
	}
	if b.drawn < b.Frames {
		return bench.Statistics{}, errors.New("interrupted")
	}
	return b.statistics()
}

// Screenshot implements [bench.Stage].
func (b *benchmark) Screenshot() ([]*image.NRGBA, error) { return b.renderer.Screenshot() }
