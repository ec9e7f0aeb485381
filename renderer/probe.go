package renderer

import (
	"vrrender/internal/gpu"
	"vrrender/passes"
)

// Probe edits a frame's list of passes before it is compiled, to look inside the
// frame or to hold a part of it still. What it makes in scope lasts as long as the frame.
type Probe func(scope *gpu.Scope, frame *passes.Frame, list []gpu.Pass) []gpu.Pass

// Attach starts afresh from the next frame, with the passes that a probe gives. Nil removes it.
func (r *Renderer) Attach(probe Probe) { r.probe, r.frame = probe, nil }

func (r *Renderer) probed(list []gpu.Pass) []gpu.Pass {
	if r.probe == nil {
		return list
	}
	return r.probe(r.scope, r.frame, list)
}
