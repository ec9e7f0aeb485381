package app

import (
	"fmt"
	"image"
	"io"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"vrrender/foveation"
	"vrrender/internal/bookmarks"
	"vrrender/internal/headpath"
	"vrrender/internal/settings"
	"vrrender/shaders"
)

// Mode chooses the display.
type Mode int

// The modes.
const (
	// Auto tries the headset, then a window, then one offscreen picture.
	Auto Mode = iota
	Headset
	Desktop
	Offscreen
)

// Config is all that a command was asked to do.
type Config struct {
	Scenes    []string
	AssetsDir string
	// Position and LookAt, where set, replace the scene's own start. They are in the file's coordinates.
	Position, LookAt *mgl64.Vec3
	Choices
	Opening Opening

	Mode     Mode
	Headset  string
	EyeSize  image.Point
	Device   string
	Validate bool

	Diagnostics bool
	// GPUTime, unless zero, is what the automatic render scale takes each frame to have cost.
	GPUTime time.Duration
	// VideoMemoryMB, unless zero, is what scenes are fitted to.
	VideoMemoryMB int
	// RenderDoc loads it even with no frame to capture, for the panel's button.
	RenderDoc bool
	// Shaders, unless empty, is a folder of GLSL to compile and to watch.
	Shaders string
	Gaze    *foveation.SimulatedGaze

	// Settings are the one part that changes during a run, and only on the loop's goroutine.
	Settings settings.Layers
	// SettingsFile is where the panel saves.
	SettingsFile *settings.File
	Bookmarks    bookmarks.Folder

	// Frames is when to stop, and CaptureFrame what to capture. Zero is never.
	Frames, CaptureFrame           int
	Screenshot, Stats, CapturePath string
	// Record and Replay name a head's path to write, and one to follow.
	Record, Replay string

	// Results is standard output, and Messages standard error.
	Results, Messages io.Writer

	folder folder
	// opening is the changes of a replay's first frame.
	opening []headpath.Change
	// editedShaders are the last that a device took.
	editedShaders shaders.Set
	// isStep says that the run is part of a command with more to do.
	isStep bool
}

func (c *Config) say(message string) { fmt.Fprintln(c.Messages, message) }
