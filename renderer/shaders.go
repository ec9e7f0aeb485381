package renderer

import (
	"context"

	"vrrender/internal/gpu"
	"vrrender/shaders"
)

// UseShaders prepares for a target with other shaders. If a pass refuses them, the device keeps those that it had,
// and what the frames remember is untouched.
func (r *Renderer) UseShaders(ctx context.Context, edited shaders.Set, target gpu.Target) error {
	old := r.device.UseShaders(edited)
	r.frame = nil
	if err := r.Prepare(ctx, target); err != nil {
		r.device.UseShaders(old)
		return err
	}
	// That was the trial. Shadow maps and bounced light are the old shaders' work, and the passes hold them, so both are made again.
	r.lasting.Release()
	r.frame = nil
	return r.Prepare(ctx, target)
}
