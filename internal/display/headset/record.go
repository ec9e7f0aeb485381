package headset

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"vrrender/assets"
	"vrrender/internal/display"
	"vrrender/visibility"
)

// recordLimit is how long the wearer has to put the headset on.
var recordLimit = 15 * time.Second

var errNotWorn = errors.New("the headset was not tracked in time: put it on, and try again")

// Record runs a session until it has found the eyes, and returns the headset's profile.
func Record(ctx context.Context, options display.Options) (*assets.Headset, error) {
	options.EyeSize, options.Live = image.Pt(64, 64), display.Live{RenderScale: 1} // nothing is drawn
	options.Stereo = true                                                          // a profile has two views
	d, err := Open(ctx, options)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	ctx, cancel := context.WithTimeout(ctx, recordLimit)
	defer cancel()
	for ctx.Err() == nil {
		if frame, err := d.Begin(); err != nil {
			return nil, fmt.Errorf("record the headset: %w", err)
		} else if frame != nil {
			return d.profile(frame), nil
		}
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil, errNotWorn
	}
	return nil, ctx.Err()
}

func (d *Display) profile(frame *display.Frame) *assets.Headset {
	profile := &assets.Headset{
		Name: d.instance.systemName, Width: d.instance.stereo.recommended.Wide.X, Height: d.instance.stereo.recommended.Wide.Y,
		RefreshRate: math.Round(100/frame.Period.Seconds()) / 100,
	}
	for eye, view := range frame.Views {
		profile.Eyes[eye] = visibility.Eye{Pose: pose(d.tracker.onHead[eye].Pose), FOV: view.FOV, Mask: view.Mask}
	}
	return profile
}
