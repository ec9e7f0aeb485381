package renderer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"vrrender/internal/gpu"
	"vrrender/passes"
)

// Keeps reports whether the passes, and so the last frame, would outlast a change to these settings.
func (r *Renderer) Keeps(settings Settings) bool {
	settings.Exposure.EV = r.settings.Exposure.EV // the passes do not depend on that value
	return settings == r.settings
}

// PreparedFor reports whether a frame for such a target would go out with nothing to make first.
func (r *Renderer) PreparedFor(target gpu.Target) bool {
	was, is := r.target, target
	return r.frame != nil && r.cut == r.scene.IsCut() && alike(&r.output, is.Image) && alike(was.Depth, is.Depth) && was.Apart == is.Apart && was.Motion.Apart == is.Motion.Apart &&
		alike(was.Motion.Vectors, is.Motion.Vectors) && alike(was.Motion.Depth, is.Motion.Depth) && was.Motion.YUp == is.Motion.YUp
}

func alike(a, b *gpu.Image) bool {
	return a == b || a != nil && b != nil && a.Size == b.Size && a.Layers == b.Layers && a.Format == b.Format
}

// borrow has the passes draw into a frame's target.
func (r *Renderer) borrow(target gpu.Target) {
	if target.Borrow(&r.output); target.Depth != nil {
		target.BorrowDepth(r.target.Depth)
	}
	if motion := (gpu.Target{Image: target.Motion.Vectors, Depth: target.Motion.Depth}); motion.Image != nil {
		motion.Borrow(r.target.Motion.Vectors)
		motion.BorrowDepth(r.target.Motion.Depth)
	}
}

// Prepare makes ready for targets like this one, so that no frame need wait for a pipeline.
// It reads only the target's description, so the display may go on meanwhile. It gives up once ctx has ended.
func (r *Renderer) Prepare(ctx context.Context, target gpu.Target) error {
	if r.PreparedFor(target) {
		return nil
	}
	r.output, r.target, r.frame = gpu.StandIn(target.Image.ImageSpec), target.Description(), nil
	if err := r.build(ctx); err != nil {
		return fmt.Errorf("cannot prepare a %dx%d frame: %w", r.output.Size.X, r.output.Size.Y, err)
	}
	return nil
}

func (r *Renderer) build(ctx context.Context) error {
	if err := cmp.Or(r.Finish(), r.reloadIfNeeded(ctx), ctx.Err()); err != nil {
		return err
	}
	r.scope.Release()
	r.drawn, r.cut = false, r.scene.IsCut()
	r.frame = r.declare(passes.NewFrame(r.scope, r.scene, &r.lasting, r.settings.Shadows), r.settings)
	r.lasting.Sweep()
	list := slices.Concat(r.frame.Passes, r.frame.present(&r.output, false))
	if r.target.Depth != nil {
		list = append(list, r.frame.Eyes.SubmitDepth(r.frame.Surfaces, r.target.Depth)...)
	}
	if r.probe != nil {
		list = r.probe(r.scope, r.frame, list)
	}
	r.sequence = r.scope.Sequence(list, r.recorder != nil)
	r.scope.Compile(r.frame.present(&gpu.Image{ImageSpec: r.screenshotSpec()}, true)...)
	err := r.scope.Err()
	if err == nil && !r.device.IsSoftware() {
		err = r.settle(ctx, firstRounds)
	}
	if err != nil {
		r.frame, r.sequence = nil, nil
		return err
	}
	r.parameters.Sequence, r.sequence.Measured = r.sequence, r.measured
	return nil
}
