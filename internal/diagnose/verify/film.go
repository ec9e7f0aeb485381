package verify

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"vrrender/internal/gpu"
	"vrrender/renderer"
	"vrrender/visibility"
)

var bothEyes = []int{0, 1}

// shot is a run of frames to render.
type shot struct {
	settings renderer.Settings
	// eyes says which of the headset's each layer shows.
	eyes []int
	path []visibility.Pose
	// pins hold still what would otherwise differ from the shot that this is compared with.
	pins []renderer.Probe
	// tap, if set, adds the passes that take snapshots.
	tap func(*footage, []gpu.Pass) []gpu.Pass
}

// footage is what was kept of a shot.
type footage struct {
	shot
	snapshots []snapshot
	written   map[gpu.Resource]bool
	exposure  float64
	// tiesTurned, if set, is the same shot with each tie in depth won by the other surface.
	tiesTurned *footage

	// These serve while it is filmed.
	scope *gpu.Scope
	frame *renderer.Frame
	now   int
	err   error
}

// film renders a shot from a fresh start, in light that has settled. Its snapshots last until scope is released.
func (v *verifier) film(ctx context.Context, scope *gpu.Scope, s shot) (*footage, error) {
	f := &footage{shot: s, scope: scope, written: map[gpu.Resource]bool{}}
	v.renderer.Configure(s.settings)
	v.renderer.Expect(v.views(s.path[0], bothEyes)) // so that one eye alone has the inset that both have
	if err := v.renderer.Settle(ctx); err != nil {
		return nil, err
	}
	v.renderer.Attach(func(frameScope *gpu.Scope, frame *renderer.Frame, list []gpu.Pass) []gpu.Pass {
		f.frame = frame
		for _, probe := range slices.Concat([]renderer.Probe{v.tamper}, s.pins) {
			if probe != nil {
				list = probe(frameScope, frame, list)
			}
		}
		if s.tap != nil {
			list = s.tap(f, list)
		}
		if f.err = cmp.Or(f.err, scope.Err()); f.err != nil {
			return nil // a snapshot has nowhere to go
		}
		return list
	})
	target := gpu.Target{Image: scope.Image(v.target(len(s.eyes)))}
	if err := scope.Err(); err != nil {
		return nil, err
	}
	period := time.Duration(float64(time.Second) / v.Headset.RefreshRate)
	for f.now = range s.path {
		if ctx.Err() != nil {
			return nil, errors.New("interrupted")
		}
		if err := v.renderer.Render(v.views(s.path[f.now], s.eyes), target, period); err != nil || f.err != nil {
			return nil, cmp.Or(f.err, err)
		}
	}
	err := v.renderer.Finish()
	if err == nil {
		f.exposure, err = f.frame.Exposure.EV(v.device)
	}
	return f, err
}

func (s *Subject) target(views int) gpu.ImageSpec {
	return gpu.ImageSpec{
		Name: "finished picture", Size: s.Size, Layers: views, Format: gpu.RGBA8SRGB,
		Usage: gpu.ColourAttachment | gpu.CopySource,
	}
}

func (s *Subject) views(head visibility.Pose, eyes []int) (views []visibility.View) {
	for _, eye := range eyes {
		views = append(views, s.Headset.Eyes[eye].View(head))
	}
	return views
}
