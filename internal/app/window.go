package app

import (
	"context"
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl32"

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

// windowController serves somebody at a desk. The window moves its own camera.
type windowController struct {
	window    *window.Display
	stage     *stage
	loader    *loader
	panel     *panel
	panelOpen bool
	desk      desk
	legend    legend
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
	c := &windowController{window: d, stage: l.stage, loader: l.loader, desk: desk{window: d, stage: l.stage}}
	l.controller, l.loader.watches, l.loader.carriesProps, l.stage.paced = c, true, true, true
	if c.panel, err = openPanel(l.stage, l.loader, c, d.PanelFormat()); err != nil {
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
		c.desk.enter(scene, start)
	}
	c.window.SetGround(nil)
}

func (c *windowController) visit(at scenes.Viewpoint) { c.desk.visit(at) }

func (c *windowController) viewpoint() scenes.Viewpoint { return c.window.Viewpoint() }

func (c *windowController) copyText(text string) error { return c.window.Copy(text) }

func (c *windowController) serve(ctx context.Context) error {
	if c.lookout != nil && c.lookout.finished() && c.lookout.err != nil {
		return c.lookout.err
	}
	c.loader.follow(ctx, c.window.Dropped)
	return c.panel.serve(ctx)
}

func (c *windowController) draw(frame *display.Frame) error {
	switch {
	case frame.Command == input.Escape && !c.panelOpen:
		if !c.stage.putToolAway() {
			c.window.Quit()
		}
	case frame.Command == input.Escape, frame.Command == input.TogglePanel:
		c.panelOpen = !c.panelOpen
	}
	if c.stage.ready() {
		c.annotate(frame)
	}
	if _, err := c.stage.draw(frame, frame.Views); err != nil {
		return err
	}
	if !c.panel.chooseBanner(c.panelOpen) && !c.panelOpen {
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
	on := sheet{view: view, size: size}
	if c.panelOpen {
		on.panel = ui.Covered(size)
	}
	c.window.KeepClearOf(on.panel.Max.X)
	at := mgl32.Vec2{mouse.At.X() / float32(size.X), mouse.At.Y() / float32(size.Y)}
	ray := input.Ray{
		Origin: view.Head, Eye: view.Head, Direction: view.Through(at.Elem()),
		Present: mouse.Present && (c.button.Held || !c.window.Dragging() && !image.Pt(int(mouse.At.X()), int(mouse.At.Y())).In(on.panel)),
	}
	claim := c.button.Offer(c.stage.tool, ray, frame.Clicked, mouse.Pressed, &c.overlay)
	frame.ToolHasButton = c.button.Held
	c.desk.steer(frame, ray)
	c.legend.show(&c.overlay, frame, on, at, keysFor(c.desk.gait(), c.stage.scene.subject.place, claim.Button), c.stage.config.showsHints())
	c.legend.showHint(&c.overlay, on, claim.Hint)
	c.stage.notice.show(&c.overlay, on.inWorld(on.middle(), size.Y/14))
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
