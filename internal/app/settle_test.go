package app

import (
	"context"
	"io"
	"math"
	"testing"

	"vrrender/passes"
)

func TestASlowSettleSaysSoAndCanBeInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	l := loopOffscreen(t, &cues{t.Output(), []cue{{"waiting for the light to settle", interrupt}}})
	render := &l.run.config.Settings.Render
	render.Show, render.LightRounds = passes.Final, math.MaxInt32
	if check(t, l.drawFrames(ctx)); l.run.frames.drawn > 0 {
		t.Errorf("%d frames were drawn", l.run.frames.drawn)
	}
}

func TestFramesAllocateNothingWhileTheLightSettlesOrAfter(t *testing.T) {
	l := loopOffscreen(t, io.Discard)
	render := &l.run.config.Settings.Render
	for _, settles := range []bool{false, true} {
		if l.settles, render.Show, render.LightRounds = settles, passes.Final, math.MaxInt32; settles {
			render.LightRounds = 2
		}
		l.run.frames = frameCounter{}
		l.draw(t, 60)
		// The count is the whole process's, and Go's runtime makes a few of its own.
		if allocs := l.run.frames.allocsPerFrame(); allocs > 0.5 || l.stage.renderer.Settled() != settles {
			t.Errorf("%v allocations a frame, and settled is %v, want none and %v", allocs, l.stage.renderer.Settled(), settles)
		}
	}
}
