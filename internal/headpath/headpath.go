// Package headpath reads and writes a head's path: each frame's eyes and time, and the changes to the scene between frames.
package headpath

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/visibility"
)

const (
	signature = "vrrender-path"
	version   = "1"
	// none stands for the numbers of a change that puts something back.
	none = "none"
	// These bound metres and seconds, as the command line does.
	farthest, latest = 1e9, 1e9
)

// Frame is one picture. Its positions are in the scene file's coordinates.
type Frame struct {
	// Changes come before the picture.
	Changes []Change
	// Time is the scene's, in seconds, and Elapsed what has passed since the last picture.
	Time    float64
	Elapsed time.Duration
	Head    mgl64.Vec3
	Eyes    []Eye
}

// Eye is what is kept of a [visibility.View].
type Eye struct {
	Position    mgl64.Vec3
	Orientation mgl32.Quat
	FOV         visibility.FOV
	Ahead, Gaze mgl32.Vec3
}

// Kind is the word that begins a change's line.
type Kind string

// The kinds. Those that have a flag of the same name mean what it does.
const (
	Variant     Kind = "variant"
	Animation   Kind = "animation"
	Environment Kind = "environment"
	Strength    Kind = "environment-strength"
	Rotation    Kind = "environment-rotation"
	Sun         Kind = "sun"
	Section     Kind = "section"
	// Hide and Show have an instance's number and its label, and LightOff and LightOn a light's number.
	Hide     Kind = "hide"
	Show     Kind = "show"
	LightOff Kind = "light-off"
	LightOn  Kind = "light-on"
)

// Change is one line that alters the scene.
type Change struct {
	Kind Kind
	// Numbers is empty for a sun, a strength or a section that is put back.
	Numbers []float64
	Text    string
	// Line is where it was read.
	Line int
}

// span is the values that a number may have.
type span struct {
	low, high float64
	whole     bool
}

// form is what follows a line's first word: numbers, and then perhaps a quoted text.
type form struct {
	numbers        []span
	optional, text bool
}

var (
	metres = span{low: -farthest, high: farthest}
	turn   = span{low: -360, high: 360}
	index  = span{high: 1<<31 - 1, whole: true}

	changeForms = map[Kind]form{
		Variant: {text: true}, Animation: {text: true}, Environment: {text: true},
		Strength: {numbers: []span{{high: 1e9}}, optional: true},
		Rotation: {numbers: []span{turn}},
		Sun:      {numbers: []span{turn, {low: -90, high: 90}}, optional: true},
		Section:  {numbers: []span{metres}, optional: true},
		Hide:     {numbers: []span{index}, text: true}, Show: {numbers: []span{index}, text: true},
		LightOff: {numbers: []span{index}}, LightOn: {numbers: []span{index}},
	}
)
