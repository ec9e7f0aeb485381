package renderer

import (
	"cmp"
	"context"
	"math"
	"time"

	"vrrender/internal/gpu"
	"vrrender/passes"
)

// A software device traces some thousand times slower than a GPU, and gets noisier light.
var (
	gpuLight      = passes.Quality{RaysPerRound: 1 << 20, Spreading: 20, Rounds: 100}
	softwareLight = passes.Quality{RaysPerRound: 1 << 19, Spreading: 14, Rounds: 36}
)

const (
	// These are a frame's rays where nothing paces them.
	gpuRaysPerFrame, softwareRaysPerFrame = 400_000, 1 << 15
	// firstRounds are enough for a first picture to be plausible.
	firstRounds = 8
	// Paced light takes what a frame has to spare, within these shares of its period.
	leastShare, mostShare = 0.05, 0.25
)

func (r *Renderer) lightQuality() passes.Quality {
	quality := gpuLight
	if r.device.IsSoftware() {
		quality = softwareLight
	}
	quality.Rounds = cmp.Or(r.settings.LightRounds, quality.Rounds)
	return quality
}

// PaceLight fits the work on bounced light in the coming frames to a display's period, by what the GPU has been measured to do.
func (r *Renderer) PaceLight(period time.Duration) { r.period = period }

// paceLight hears of a finished frame. Its light was given about the present number of rays.
func (r *Renderer) paceLight(m *gpu.Measurements) {
	var spent time.Duration
	for _, pass := range m.Passes {
		if pass.Name == passes.BouncePass {
			spent += pass.Time
		}
	}
	if r.period > 0 && (!r.lightSettled() || r.lasting.FollowsAnimation()) {
		r.parameters.LightRays = pacedRays(r.parameters.LightRays, spent, m.Time, r.period)
	}
}

// pacedRays moves a little at a time, since frames are measured two late and the last of a round is short.
func pacedRays(rays int, spent, frame, period time.Duration) int {
	rest := float64(frame-spent) / float64(period)
	spare := max(min(0.9-rest, mostShare), leastShare*max(rest, 1)) // where frames are late, light would otherwise never settle
	factor := min(max(math.Sqrt(spare*float64(period)/float64(max(spent, 1))), 0.5), 1.1)
	return min(max(int(factor*float64(rays)), 1<<10), 4*gpuRaysPerFrame)
}

// Settled reports whether the light has stopped changing, and the levels of detail have come.
func (r *Renderer) Settled() bool {
	return r.lightSettled() && (!r.awaitsDetail() || !r.settings.Show.IsLit())
}

func (r *Renderer) lightSettled() bool {
	_, settled := r.lasting.LightProgress(r.scene.Revisions)
	return settled || !r.settings.bounces()
}

// Settle works until the renderer has [Renderer.Settled], or ctx ends. It draws no views.
func (r *Renderer) Settle(ctx context.Context) error {
	if r.awaitsDetail() {
		r.scene.BeginDetail()
	}
	if err := r.settle(ctx, r.lightQuality().Rounds); err != nil {
		return err
	}
	return r.waitForDetail(ctx)
}

func (r *Renderer) settle(ctx context.Context, rounds int) error {
	done := func() bool {
		had, _ := r.lasting.LightProgress(r.scene.Revisions)
		return had >= rounds || r.lightSettled() || ctx.Err() != nil
	}
	if err := cmp.Or(r.Finish(), r.reloadIfNeeded(ctx)); err != nil || !r.settings.bounces() {
		return err
	}
	scope := r.device.NewScope()
	defer scope.Release()
	f := passes.NewFrame(scope, r.scene, &r.lasting, r.settings.Shadows)
	// Declaring the light begins its rounds again if its shadows have been turned on or off.
	if r.declareLight(f, r.settings); done() {
		return scope.Err()
	}
	// A few frames' worth at a time leaves a slow device able to stop.
	p := passes.Parameters{LightRays: 8 * r.raysPerFrame(), LastRound: min(rounds, r.lightQuality().Rounds) - 1, Sequence: scope.Sequence(f.Passes, false)}
	err := scope.Err()
	for err == nil && !done() {
		if err = p.Sequence.Wait(); err == nil {
			err = cmp.Or(f.Update(&p), p.Sequence.Submit(gpu.Target{}))
		}
	}
	return err
}

func (r *Renderer) raysPerFrame() int {
	if r.device.IsSoftware() {
		return softwareRaysPerFrame
	}
	return gpuRaysPerFrame
}
