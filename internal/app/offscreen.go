package app

import (
	"context"
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/display"
	"vrrender/internal/display/offscreen"
	"vrrender/scenes"
	"vrrender/visibility"
)

// offscreenController has nobody to serve, and draws no frame without the scene.
type offscreenController struct {
	offscreen *offscreen.Display
	stage     *stage
	loader    *loader
}

// openOffscreen reads the scene first: nobody is waiting, and a bad one needs no device to be found out.
func (r *run) openOffscreen(ctx context.Context) (_ *loop, err error) {
	c := r.config
	if r.replay != nil && c.CaptureFrame > len(r.replay.frames) {
		return nil, fmt.Errorf("cannot capture frame %d: %s has only %d frames", c.CaptureFrame, c.Replay, len(r.replay.frames))
	}
	if r.scene, err = r.readOffscreen(ctx); err != nil {
		return nil, err
	}
	d, err := offscreen.Open(c.displayOptions(r.validation), r.profile)
	if err != nil {
		return nil, err
	}
	settles := r.frames.wanted == 0
	if r.replay != nil {
		r.frames.wanted = r.replay.length(r.frames.wanted)
	} else if settles {
		r.frames.wanted = max(r.frames.drawn+c.Settings.Render.FramesToSettle(), c.CaptureFrame)
	}
	if r.outputs.recorder != nil {
		r.outputs.recorder.WarmUp = r.frames.warmUp()
	}
	// Nobody saw these frames, so there is always something to show for them.
	r.outputs.owesPicture = c.Mode == Auto || len(c.outputs()) == 0 && c.CaptureFrame == 0
	if c.Settings.Render.Mask && r.profile.ApproximateMask {
		c.say("the mask for " + r.profile.Name + " is a generated approximation, not the device's own")
	}
	l := r.newLoop(d)
	for _, eye := range r.profile.Eyes {
		l.stage.views = append(l.stage.views, eye.View(visibility.Facing(mgl32.Vec3{}, 0, 0)))
	}
	l.controller, l.settles = &offscreenController{offscreen: d, stage: l.stage, loader: l.loader}, settles
	return l, nil
}

// readOffscreen reads the scene for a command that can only wait for it, and will draw it for the profile's eyes.
func (r *run) readOffscreen(ctx context.Context) (*loadedScene, error) {
	if err := r.config.CheckEyeSize(r.eyeSize()); err != nil {
		return nil, err
	}
	progress := r.config.newProgress(r.source())
	defer progress.end()
	return r.config.loadScene(ctx, r.source(), progress)
}

func (r *run) eyeSize() image.Point { return image.Pt(r.profile.Width, r.profile.Height) }

func (c *offscreenController) enter(_ *loadedScene, start *start) {
	if start != nil {
		c.offscreen.Place(start.Viewpoint)
	}
}

func (c *offscreenController) serve(context.Context) error {
	c.loader.wait()
	return nil
}

func (c *offscreenController) draw(frame *display.Frame) error {
	_, err := c.stage.draw(frame, frame.Views)
	return err
}

func (c *offscreenController) close() *scenes.Viewpoint { return nil }
