package app

import (
	"context"
	"image"

	"vrrender/internal/diagnose/diagnostics"
	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/ui"
	"vrrender/internal/viewer/input"
	"vrrender/internal/viewer/motion"
	"vrrender/visibility"
)

// panel is the ImGui panel, with what it shows and what it has been asked for. Its controller says where it is.
type panel struct {
	ui     *ui.Panel
	model  ui.Model
	stage  *stage
	loader *loader
	scene  scenePage
	// These requests are kept until they are served.
	save, screenshot, quit bool
}

func openPanel(stage *stage, loader *loader, visitor visitor, format gpu.Format) (*panel, error) {
	p := &panel{ui: ui.New(stage.display.Device()), stage: stage, loader: loader}
	p.scene = scenePage{stage: stage, loader: loader, visitor: visitor}
	loader.surround = p.scene.surround
	p.model = ui.Model{Settings: &stage.config.Settings, Tools: stage.tool, CanCapture: stage.renderDoc != nil}
	if err := p.ui.Prepare(format); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func (p *panel) close() { p.ui.Close() }

// listen gives the graphs what the frames of the stage's renderer cost.
func (p *panel) listen() {
	if p.stage.ready() {
		p.stage.renderer.Measured = p.ui.Record
	}
}

// chooseBanner reports whether progress or a failure takes the place of the controls. A quick reload shows nothing.
func (p *panel) chooseBanner(open bool) bool {
	p.model.Progress, p.model.Alert, p.model.Notice = "", "", p.stage.notice.text
	switch a := p.loader.coming; {
	case a != nil && (a.first || a.progress.slow.Load() && !open):
		p.model.Progress = a.progress.String()
	case !open && p.stage.notice.alertLeft > 0:
		p.model.Alert = p.model.Notice
	default:
		return false
	}
	return true
}

// draw returns what the user asked for. Closing and recentring are left to the caller.
func (p *panel) draw(frame *display.Frame, pointer input.Pointer, pose visibility.Pose) (ui.Requests, error) {
	defer p.stage.log.Lap(diagnostics.Panel)
	place, err := p.stage.display.Panel()
	if place == nil {
		return ui.Requests{}, err
	}
	place.Pose, place.Metres = pose, motion.PanelMetres
	p.scene.describe(&p.model)
	asked, err := p.ui.Draw(&p.model, pointer, frame.Elapsed, place.Target, place.Over)
	p.scene.hear(asked.Scene)
	frame.PanelHasPointer = p.ui.WantsPointer()
	p.save, p.screenshot, p.quit = p.save || asked.Save, p.screenshot || asked.Screenshot, p.quit || asked.Quit
	p.stage.captureNext = p.stage.captureNext || asked.Capture
	return asked, err
}

// serve does, between frames, what the buttons asked for.
func (p *panel) serve(ctx context.Context) error {
	if config := p.stage.config; p.save {
		p.save = false
		p.stage.notice.post("Saved to "+config.SettingsFile.Path, config.SettingsFile.Save(&config.Settings))
	}
	switch {
	case p.quit:
		return display.ErrClosed
	case p.screenshot:
		p.screenshot = false
		return p.stage.savePNG(ctx, "", func(context.Context) ([]*image.NRGBA, error) { return p.stage.renderer.Screenshot() })
	}
	return p.scene.serve(ctx)
}
