// Package display says where views come from and pictures go. This package holds
// the contract; the headset, the window and the offscreen display are below it.
package display

import (
	"errors"
	"image"
	"math"
	"time"

	"vrrender/internal/gpu"
	"vrrender/scenes"
	"vrrender/visibility"
)

// ErrClosed is how Begin says that the user or the runtime has ended the run.
var ErrClosed = errors.New("the display was closed")

// Display is driven from one locked thread, which is not the main one.
type Display interface {
	// Device is the GPU that the display opened, and will close.
	Device() *gpu.Device
	// Upcoming describes the image that the next frame is likely to have, if the display can tell yet.
	Upcoming() (target gpu.ImageSpec, known bool)
	// Begin waits, though never for long, until a frame is due. It returns nil when
	// there is nothing to draw for now. The frame is the display's, and lasts until End.
	Begin() (*Frame, error)
	// End shows the frame that Begin returned, whose work has been submitted.
	End() error
	// Close releases everything. It may follow Begin with no End.
	Close()
}

// Frame is a request for one picture.
type Frame struct {
	// Views are in world space, one for each layer of the target.
	Views []visibility.View
	// Target is a colour attachment in an array format that takes linear light.
	// With [Options.AutoScale], set its Area before drawing, and End shows that part.
	Target gpu.Target
	// Elapsed is the time from the last frame's display to this one's.
	Elapsed time.Duration
	// Period is the time between refreshes at the display's full rate.
	Period time.Duration
}

// Options are what every display is opened with.
type Options struct {
	GPU gpu.Options
	// Start is where the head is on the first frame.
	Start scenes.Viewpoint
	// Standing says that Start is [scenes.EyeHeight] above a floor, on which a
	// headset stands its wearer at their own height.
	Standing bool
	// Span is the scene's size in metres, which sets the pace of moving through it.
	Span float32
	// EyeSize, unless zero, replaces the recommended size. RenderScale multiplies either.
	EyeSize     image.Point
	RenderScale float64
	// AutoScale says that frames may fill only a part of their target.
	AutoScale bool
	// Say tells the user something, in one line.
	Say func(message string)
}

// Size is the pixels of each view, given what the display recommends.
func (o Options) Size(recommended image.Point) image.Point {
	if o.EyeSize != (image.Point{}) {
		recommended = o.EyeSize
	}
	return Scaled(recommended, o.RenderScale)
}

// Scaled applies a render scale to a size.
func Scaled(size image.Point, factor float64) image.Point {
	scale := func(pixels int) int { return max(1, int(math.Round(float64(pixels)*factor))) }
	return image.Pt(scale(size.X), scale(size.Y))
}
