package app

import (
	"fmt"

	"vrrender/internal/autoscale"
	"vrrender/internal/gpu"
)

// betweenFrames ends finished work, and brings the display and the renderer into line with the settings.
func (v *visit) betweenFrames() error {
	if err := v.job.poll(); err != nil || v.job.running() {
		return err
	}
	if v.panel != nil {
		if err := v.serveRequests(); err != nil || v.job.running() {
			return err
		}
	}
	if live(v.Settings) != live(v.applied) {
		v.scaler = autoscale.Controller{}
		if err := v.display.Configure(live(v.Settings)); err != nil {
			v.applied.Scale, v.applied.Headset = v.Settings.Scale, v.Settings.Headset
			return v.fallBack(err)
		}
	}
	if v.Settings.Render != v.applied.Render {
		v.FoveationChosen = v.FoveationChosen || v.Settings.Render.Foveation != v.applied.Render.Foveation
		v.renderer.Configure(v.Settings.Render)
	}
	v.applied = v.Settings

	if target, known := v.display.Upcoming(); known && !v.renderer.PreparedFor(target) {
		return v.prepare(target)
	}
	return nil
}

// prepare builds the frame anew. A headset repeats its last picture meanwhile, and a window simply waits.
func (v *visit) prepare(target gpu.Target) error {
	if err := v.renderer.Finish(); err != nil { // here, since the panel hears of the frames that finish
		return err
	}
	target = target.Description()
	v.job.start(func() error { return v.renderer.Prepare(target) }, v.fallBack)
	if v.wearer == nil && v.described || v.panel == nil {
		return v.job.finish()
	}
	return nil
}

// fallBack answers a failure to apply a change by returning to the settings that last drew a frame.
func (v *visit) fallBack(err error) error {
	if err == nil || live(v.applied) == live(v.proven) && v.applied.Render == v.proven.Render || v.panel == nil {
		return err
	}
	v.Settings = v.proven
	v.notice("", fmt.Errorf("that setting was not taken: %w", err))
	return nil
}
