package app

import (
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/capture"
	"vrrender/internal/display"
	"vrrender/internal/display/window"
	"vrrender/scenes"
	"vrrender/visibility"
)

// shot is a picture to share. It waits for a frame that says it is being saved, since a window stands still for it.
type shot struct {
	wanted, panorama bool
	askedInFrame     int
}

const (
	// sharedAspect gives a wearer's picture a screen's shape.
	sharedAspect = 16.0 / 9
	// tallestShared bounds a wearer's picture, and makes a panorama four times as wide.
	tallestShared = 1440
)

// share saves a clean picture from a viewpoint, or a panorama around it.
func (s *stage) share(ctx context.Context, at scenes.Viewpoint, panorama bool) error {
	target, known := s.display.Upcoming()
	if !known || len(s.views) == 0 {
		s.notice.post("", errors.New("the picture is not saved: the display shows nothing just now"))
		return nil
	}
	size := display.Scaled(target.Capacity(), 1/s.applied.live.RenderScale)
	height := min(size.Y, tallestShared)
	if len(s.views) > 1 {
		size = image.Pt(int(float64(height)*sharedAspect), height)
	}
	head := visibility.LookAt(at.Position, at.LookAt)
	s.outputs.keep(s)
	if !panorama {
		return s.savePNG(ctx, "", func(ctx context.Context) ([]*image.NRGBA, error) {
			return s.renderer.Photograph(ctx, size, true, visibility.Eye{Pose: visibility.Facing(mgl32.Vec3{}, 0, 0), FOV: window.FOV(size)}.View(head))
		})
	}
	return s.savePNG(ctx, "360-", func(ctx context.Context) ([]*image.NRGBA, error) {
		around := capture.NewPanorama(head, 4*height)
		faces, err := s.renderer.Photograph(ctx, around.FaceSize(), false, around.Faces[:]...) // bloom would end at a face's edge
		if err != nil {
			return nil, err
		}
		return []*image.NRGBA{around.Join(faces)}, nil
	})
}

// savePNG lends the renderer for some pictures, and saves them side by side in the working folder, under a name that no file has yet.
func (s *stage) savePNG(ctx context.Context, kind string, take func(context.Context) ([]*image.NRGBA, error)) error {
	var path string
	return s.lend(ctx, func(ctx context.Context) error {
		pictures, err := take(ctx)
		if err != nil {
			return err
		}
		if path, err = freshFile(".", "vrrender-"+kind+time.Now().Format("20060102-150405-*.png")); err != nil {
			return err
		}
		return capture.SaveEyes(path, pictures)
	}, func(_ context.Context, err error) error {
		if err == nil {
			fmt.Fprintln(s.config.Results, path)
		} else if isFatal(err) {
			return err
		}
		s.notice.post(fmt.Sprintf("Saved %s in %s", filepath.Base(path), s.config.folder), err)
		return nil
	})
}
