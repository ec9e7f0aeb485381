package app

import (
	"context"
	"errors"

	"vrrender/foveation"
	"vrrender/internal/display"
	"vrrender/internal/display/headset"
	"vrrender/internal/display/window"
	"vrrender/internal/settings"
	"vrrender/scenes"
	"vrrender/visibility"
)

var errHeadsetArrived = errors.New("a headset has arrived")

// windowController serves somebody at a desk. The window flies its own camera.
type windowController struct {
	window    *window.Display
	stage     *stage
	loader    *loader
	panel     *panel
	panelOpen bool
	// lookout, unless nil, ends with errHeadsetArrived when one is plugged in.
	lookout     *job
	stopLooking func()
}

func (r *run) openWindow(ctx context.Context, awaitHeadset bool) (*loop, error) {
	d, err := window.Open(r.config.displayOptions(r.validation))
	if err != nil {
		return nil, err
	}
	r.config.Settings.Edit(settings.FittedLayer, func(s *settings.Settings) { s.Render.Foveation = foveation.Off })
	l := r.newLoop(d)
	c := &windowController{window: d, stage: l.stage, loader: l.loader}
	l.controller, l.loader.watches, l.stage.paced = c, true, true
	if c.panel, err = openPanel(l.stage, l.loader, d.PanelFormat()); err != nil {
		d.Close()
		return nil, err
	}
	if awaitHeadset {
		ctx, c.stopLooking = context.WithCancel(ctx)
		c.lookout = startJob(func() error {
			if headset.Await(ctx) {
				return errHeadsetArrived
			}
			return nil
		})
	}
	return l, nil
}

func (c *windowController) enter(scene *loadedScene, start *start) {
	if c.panel.listen(); start != nil {
		c.window.Place(start.Viewpoint, scene.Bounds().Span())
	}
}

func (c *windowController) serve(ctx context.Context) error {
	if c.lookout != nil && c.lookout.finished() && c.lookout.err != nil {
		return c.lookout.err
	}
	c.loader.follow(ctx, c.window.Dropped)
	return c.panel.serve(ctx)
}

func (c *windowController) draw(frame *display.Frame) error {
	if _, err := c.stage.draw(frame, frame.Views); err != nil {
		return err
	}
	if c.panelOpen = c.panelOpen != frame.TogglePanel; !c.panel.chooseBanner(c.panelOpen) && !c.panelOpen {
		return nil
	}
	asked, err := c.panel.draw(frame, frame.Pointer, visibility.Pose{})
	if c.panelOpen = c.panelOpen && !asked.Close; asked.Recentre {
		c.enter(c.stage.scene, c.stage.scene.start())
	}
	return err
}

func (c *windowController) close() *scenes.Viewpoint {
	if c.lookout != nil {
		c.stopLooking()
		<-c.lookout.done
	}
	c.panel.close()
	return new(c.window.Viewpoint())
}
