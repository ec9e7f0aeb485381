// Package display says where views come from and pictures go. This package holds
// the contract; the headset, the window and the offscreen display are below it.
package display

import (
	"errors"
	"image"
	"math"
	"time"

	"vrrender/internal/gpu"
	"vrrender/internal/viewer/input"
	"vrrender/visibility"
)

var (
	// ErrClosed is how Begin says that the user or the runtime has ended the run.
	ErrClosed = errors.New("the display was closed")
	// ErrLost is wrapped by the errors that mean a headset or its runtime has gone.
	ErrLost = errors.New("the OpenXR runtime stopped or lost the headset")
)

// Display is driven from one locked thread, which is not the main one. A frame is
// Begin, then perhaps Picture, then perhaps Panel, then End. No call waits for long.
type Display interface {
	// Device is the GPU that the display opened, and will close.
	Device() *gpu.Device
	// Configure applies the options that can change between frames.
	Configure(Live) error
	// Upcoming is like the target that the next picture is likely to have, if the display can tell yet.
	Upcoming() (target gpu.Target, known bool)

	// Begin waits until a frame is due. It returns nil when there is nothing to draw
	// for now. The frame is the display's, and lasts until End.
	Begin() (*Frame, error)
	// Picture returns the target for the frame's views, which must then be drawn, or nil if none came
	// in time. Its image is a colour attachment in an array format that takes linear light.
	// With [Live.AutoScale], set its Area before drawing, and End shows that part.
	Picture() (*gpu.Target, error)
	// Panel returns the target for the panel, which must then be drawn, or nil if there is none.
	Panel() (*Panel, error)
	// End shows the frame. A headset that was given no picture shows the last one again.
	End() error

	// Close releases everything. It may follow Begin with no End.
	Close()
}

// Frame is a request for one picture.
type Frame struct {
	// Views has one for each layer of the picture. They are in the room if there is Tracking, and else in the world.
	Views    []visibility.View
	Tracking *input.Tracking
	// Pointer is a window's mouse. Clicked says that its left button has just gone down, and DoubleClicked that it is the second time.
	Pointer                input.Pointer
	Clicked, DoubleClicked bool
	// Command is the next that a window's keys have given, and Touched says that a key or a button has ever gone down there.
	Command input.Command
	Touched bool
	// Elapsed is the time from the last frame's display to this one's.
	Elapsed time.Duration
	// Period is the time between refreshes at the display's full rate.
	Period time.Duration

	// These are the caller's to set before End. Each Begin resets them.

	// Haptic ticks a hand.
	Haptic [2]bool
	// WorldScale is the wearer's metres for each of the scene's, which the submitted depth is given in.
	WorldScale float32
	// Room is where the wearer's room is in the world. Cut says that the picture does not follow on from the last.
	Room visibility.Pose
	Cut  bool
	// PanelHasPointer keeps the mouse from moving the camera, and ToolHasButton the drag that has just begun.
	PanelHasPointer, ToolHasButton bool
	// HandsInFront asks a headset to lay the picture over the panel, where its alpha says.
	HandsInFront bool
	// RepeatPanel asks a headset to show the last frame's panel again, if it had one.
	RepeatPanel bool
}

// Panel is where the panel is drawn.
type Panel struct {
	Target gpu.Target
	// Over says that the target holds the picture, and the panel goes over it.
	Over bool
	// A headset shows the panel as a square at this pose in the room, which the caller sets.
	Pose   visibility.Pose
	Metres float32
}

// Live is the options that can change between frames.
type Live struct {
	// RenderScale multiplies the size of each view.
	RenderScale float64
	// AutoScale says that frames may fill only a part of their target.
	AutoScale bool
	Preferences
}

// Options are what every display is opened with.
type Options struct {
	GPU gpu.Options
	// EyeSize, unless zero, replaces the recommended size.
	EyeSize image.Point
	Live
	// Stereo declines the four views that a runtime may offer.
	Stereo bool
	// Patient waits for an OpenXR runtime however long it takes to answer.
	Patient bool
	// Say tells the user something, in one line.
	Say func(message string)
}

// PanelSize is the pixels of a headset's panel.
var PanelSize = image.Pt(input.PanelSide, input.PanelSide)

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
