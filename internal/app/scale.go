package app

import "vrrender/internal/display"

// scale gives a frame its share of the target, if the scale is automatic.
func (r *run) scale(frame *display.Frame) {
	if r.AutoScale {
		r.scaler.Observe(r.renderer.GPUTime(), frame.Period)
		frame.Target.Area = display.Scaled(frame.Target.Image.Size, r.scaler.Scale())
	}
}

// lastScale is the last frame's factor on the recommended size.
func (r *run) lastScale() float64 { return r.RenderScale * r.scaler.Scale() }
