// Package input describes what the user is doing, in terms that every display can fill in.
package input

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// The hands, as indices.
const (
	Left = iota
	Right
)

// Tracking is where a headset's wearer is, and what they press. Poses are in the
// room: real metres, with the floor at y = 0.
type Tracking struct {
	Head  visibility.Pose
	Hands [2]Hand
	// Recentred says that the runtime moved the room's origin just before this frame.
	Recentred bool
}

// Hand is one controller, or a bare hand. It is the zero value while the session lacks focus.
type Hand struct {
	// Tracked says that the poses hold. Aim points along its -Z, and Grip is the fist.
	Tracked   bool
	Aim, Grip visibility.Pose
	// Stick is a thumbstick or a trackpad, with +Y away from the user. HasStick is false on simple controllers.
	Stick    mgl32.Vec2
	HasStick bool
	// Joints is nil unless the hand is bare.
	Joints *Joints

	Trigger, Squeeze, StickClick, Menu bool
}

// Keys is what the keyboard asks of the viewer.
type Keys struct {
	// Move runs from -1 to 1 along the viewer's right, up and back.
	Move mgl32.Vec3
	// Turn is the radians to the left that the mouse has been dragged since the last frame.
	Turn            float32
	Hurry, Recentre bool
}

// Command is what a key asks for once, when it goes down.
type Command int

// The commands.
const (
	NoCommand Command = iota
	TogglePanel
	// Escape closes the panel, or else puts a tool away, or else closes the window.
	Escape
	ChangeGait
	OrbitWhole
	ShowKeys
)

// PanelSide is the width and height of a headset's panel, in the pixels of a [Pointer].
const PanelSide = 1024

// Pointer is a mouse or a controller's ray on the panel.
type Pointer struct {
	// At is in the panel's pixels, from its top left. It holds only if Present.
	At      mgl32.Vec2
	Present bool
	Pressed bool
	// Scroll is the notches, upward, since the last frame.
	Scroll float32
}
