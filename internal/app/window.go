package app

import (
	"context"
	"errors"

	"vrrender/foveation"
	"vrrender/internal/display"
	"vrrender/internal/display/headset"
	"vrrender/internal/display/window"
	"vrrender/internal/settings"
	"vrrender/internal/ui"
	"vrrender/internal/viewer/input"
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
	button    input.Button
	overlay   scenes.Overlay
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
	l.controller, l.loader.watches, l.loader.carriesProps, l.stage.paced = c, true, true, true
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
	if c.stage.ready() {
		c.annotate(frame)
	}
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

// annotate runs the tool, and gives the renderer what goes over the picture.
func (c *windowController) annotate(frame *display.Frame) {
	c.overlay.Clear()
	view, size, mouse := frame.Views[0], c.window.Size(), frame.Pointer
	ray := input.Ray{
		Origin: view.Head, Eye: view.Head, Direction: view.Through(mouse.At.X()/float32(size.X), mouse.At.Y()/float32(size.Y)),
		Present: mouse.Present && (c.button.Held || !c.window.Dragging() && (!c.panelOpen || !ui.Covers(size, mouse.At))),
	}
	c.button.Offer(c.stage.tool, ray, frame.Clicked, mouse.Pressed, &c.overlay)
	frame.ToolHasButton = c.button.Held
	c.stage.notice.show(&c.overlay, view.Head.Add(view.Through(0.5, 0.1)), frame.Elapsed)
	c.stage.renderer.Overlay(c.overlay.Props, 0)
	c.stage.renderer.Annotate(c.overlay.Labels, c.overlay.Lines)
}

func (c *windowController) close() *scenes.Viewpoint {
	if c.lookout != nil {
		c.stopLooking()
		<-c.lookout.done
	}
	c.panel.close()
	return new(c.window.Viewpoint())
}
