package app

import (
	"context"
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/diagnose/diagnostics"
	"vrrender/internal/display"
	"vrrender/internal/display/headset"
	"vrrender/internal/settings"
	"vrrender/internal/viewer/input"
	"vrrender/internal/viewer/motion"
	"vrrender/renderer"
	"vrrender/scenes"
	"vrrender/visibility"
)

const (
	// stallLimit is how long a frame waits for the GPU before it repeats the last picture.
	stallLimit = 100 * time.Millisecond
	// These are how far ahead of the wearer, in metres, the progress of a load hangs, and a failure, which must be read.
	bannerDistance, alertDistance = 1.5, 0.9
)

// headsetController serves a wearer: it moves them through the scene, and mirrors what they see.
type headsetController struct {
	headset  *headset.Display
	settings *settings.Layers
	stage    *stage
	loader   *loader
	panel    *panel
	mirror   *mirror

	// viewer is nil until the scene has loaded.
	viewer     *motion.Viewer
	effects    motion.Effects
	views      []visibility.View
	bannerPose *visibility.Pose
	// cut says that the scene has changed since the last picture.
	cut bool
	// insetsUnwanted says that the runtime takes insets, which the settings have since turned off.
	insetsUnwanted bool
}

func (r *run) openHeadset(ctx context.Context) (*loop, error) {
	options := r.config.displayOptions(r.validation)
	options.Patient = r.config.Mode == Headset // there is nothing to step down to
	fitted := r.config.Settings
	fitted.Edit(settings.FittedLayer, func(s *settings.Settings) { s.Render.Foveation = renderer.Defaults().Foveation })
	options.Stereo = !fitted.Render.WantsInsets()
	mirror := openMirror(r.config, &options.GPU)
	d, err := headset.Open(ctx, options)
	if err != nil {
		mirror.close()
		return nil, err
	}
	mirror.attach(d.Device())
	r.config.Settings = fitted
	l := r.newLoop(d)
	c := &headsetController{headset: d, settings: &r.config.Settings, stage: l.stage, loader: l.loader, mirror: mirror}
	l.controller, l.loader.watches, l.loader.carriesProps, l.stage.repeats, l.stage.paced = c, true, true, true, true
	l.counts = func() diagnostics.Counts { return diagnostics.Counts(d.Counts()) }
	if c.panel, err = openPanel(l.stage, l.loader, c, d.PanelFormat()); err != nil {
		mirror.close()
		d.Close()
		return nil, err
	}
	c.panel.model.InHeadset = true
	return l, nil
}

func (c *headsetController) enter(scene *loadedScene, start *start) {
	switch c.panel.listen(); {
	case start == nil:
		c.viewer.Reloaded(scene.wearersStart(scene.start()))
	case c.viewer != nil:
		c.viewer.Enter(scene.wearersStart(start))
	default:
		c.viewer = motion.NewViewer(scene.wearersStart(start))
		if c.stage.config.showsHints() {
			c.stage.notice.flash("Look at your hands to see what they do")
		}
	}
	c.cut = true
}

func (c *headsetController) visit(at scenes.Viewpoint) {
	c.viewer.Visit(at)
	c.cut = true
}

func (c *headsetController) viewpoint() scenes.Viewpoint { return c.viewer.Viewpoint() }

func (c *headsetController) copyText(text string) error { return c.mirror.copyText(text) }

func (c *headsetController) serve(ctx context.Context) error {
	c.loader.follow(ctx, c.mirror.dropped)
	unwanted := c.headset.HasFourViews() && !c.settings.Render.WantsInsets()
	if unwanted && !c.insetsUnwanted {
		c.stage.notice.post("The runtime keeps its insets for this session: save the settings, and start again", nil)
	}
	c.insetsUnwanted = unwanted
	return c.panel.serve(ctx)
}

func (c *headsetController) draw(frame *display.Frame) error {
	keys, command, closed := c.mirror.input()
	if closed || command == input.Escape && !c.effects.PanelOpen && !c.stage.putToolAway() {
		return display.ErrClosed
	}
	c.move(frame, keys, command)
	c.stage.log.Lap(diagnostics.Update)
	if c.stage.ready() {
		if free, err := c.stage.renderer.FreeWithin(stallLimit); !free {
			frame.RepeatPanel = true // it would wait for the GPU too
			return err
		}
		if err := c.drawPicture(frame); err != nil {
			return err
		}
	}
	return c.drawPanel(frame)
}

// move follows the controllers and the keys, and takes the views from the room into the world.
func (c *headsetController) move(frame *display.Frame, keys input.Keys, command input.Command) {
	if c.viewer == nil {
		return
	}
	c.viewer.SetGround(c.stage.surfaces())
	if command == input.TogglePanel || command == input.Escape && c.effects.PanelOpen {
		c.viewer.SetPanelOpen(!c.effects.PanelOpen)
	}
	c.viewer.SetTool(c.stage.tool)
	options := c.settings.Motion
	options.Hints = c.stage.config.showsHints()
	if c.effects = *c.viewer.Update(frame.Tracking, keys, options, frame.Elapsed); c.effects.Message != "" {
		c.stage.notice.flash(c.effects.Message)
	}
	if c.effects.ToggleFly || command == input.ChangeGait {
		c.settings.Edit(settings.PanelLayer, func(s *settings.Settings) { s.Motion.Fly = !s.Motion.Fly })
		c.stage.notice.flash(map[bool]gait{true: flying, false: walking}[c.settings.Motion.Fly].String())
	}
	frame.Haptic, frame.WorldScale = c.effects.Haptic, 1/c.viewer.Metre()
	frame.Room, frame.HandsInFront = c.viewer.Room(), c.effects.HandsInFront
	c.views = c.views[:0]
	for _, view := range frame.Views {
		c.views = append(c.views, c.viewer.Place(view))
	}
}

func (c *headsetController) drawPicture(frame *display.Frame) error {
	c.stage.notice.show(c.effects.Overlay, c.viewer.Ahead())
	c.stage.renderer.Overlay(c.effects.Props, c.effects.Vignette)
	c.stage.renderer.Fade(c.effects.Fade)
	c.stage.renderer.Annotate(c.effects.Labels, c.effects.Lines)
	first := !c.stage.pictured
	picture, err := c.stage.draw(frame, c.views)
	if picture == nil {
		return err
	}
	frame.Cut, c.cut = c.cut, false
	if first && c.stage.log != nil {
		runtime := c.headset.Describe()
		c.stage.config.say(fmt.Sprintf("runtime: %s %s, %s, through %s", runtime.Name, runtime.Version, runtime.System, runtime.Binding))
	}
	c.mirror.show(picture, frame.Views)
	c.stage.log.Lap(diagnostics.Mirror)
	return nil
}

func (c *headsetController) drawPanel(frame *display.Frame) error {
	pose := c.effects.PanelPose
	if c.panel.chooseBanner(c.effects.PanelOpen) {
		distance := float32(bannerDistance)
		if c.panel.model.Alert != "" {
			distance = alertDistance
		}
		pose = c.facing(frame.Tracking.Head).Mul(visibility.Facing(mgl32.Vec3{0, 0, -distance}, 0, 0))
	} else if c.bannerPose = nil; !c.effects.PanelOpen {
		return nil
	}
	c.panel.model.RefreshRates, c.panel.model.Rescaled = c.headset.RefreshRates(), c.viewer != nil && c.viewer.Rescaled()
	asked, err := c.panel.draw(frame, c.effects.Pointer, pose)
	if asked.LifeSize {
		c.viewer.AskLifeSize()
	}
	if asked.Close {
		c.viewer.SetPanelOpen(false)
	}
	if asked.Recentre {
		c.enter(c.stage.scene, c.stage.scene.start())
	}
	return err
}

// facing is level, and stays where the head first faced.
func (c *headsetController) facing(head visibility.Pose) visibility.Pose {
	if c.bannerPose == nil {
		c.bannerPose = new(visibility.Facing(head.Position, head.Yaw(), 0))
	}
	return *c.bannerPose
}

func (c *headsetController) close() *scenes.Viewpoint {
	c.panel.close()
	if c.mirror.close(); c.viewer == nil {
		return nil
	}
	return new(c.viewer.Viewpoint())
}
