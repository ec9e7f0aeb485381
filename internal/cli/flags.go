package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"vrrender/assets"
	"vrrender/internal/app"
	"vrrender/internal/bookmarks"
	"vrrender/internal/settings"
)

// flags holds a command line while it is parsed.
type flags struct {
	app.Config
	desktop, offscreen, requireXR bool
	settingsPath, runtime         string
}

func newFlags() *flags {
	return &flags{Config: app.Config{Headset: "quest3", CapturePath: "vrrender", Settings: settings.NewLayers()}}
}

func (f *flags) addScene(command *cobra.Command) {
	set := command.Flags()
	set.StringArrayVar(&f.Scenes, "scene", nil, "atrium (the default), sponza, city, city:SHARE (0.001 to 4 times its size), lamps:N (the benchmark's lights), or a .gltf, .glb or .zip `FILE`, with #NUMBER or #NAME for one of its scenes; repeat it to merge scenes")
	f.addAssets(command)
	set.Var(parsed(&f.Environment, "FILE", parsePath), "environment", "an equirectangular .hdr picture that surrounds and lights the scene")
	set.Var(parsed(&f.EnvironmentStrength, "F", parseStrength), "environment-strength", "a factor on the environment's light (default: 1, or what suits a far brighter sun)")
	set.Var(parsed(&f.EnvironmentRotation, "DEGREES", parseDegrees), "environment-rotation", "turn the environment about +Y, anticlockwise from above")
	set.Var(parsed(&f.Sun, "AZIMUTH,ELEVATION", parseBearing), "sun", "move the sun, in degrees: azimuth 0 is toward -Z and 90 toward +X; below the horizon it is night")
	set.Var(parsed(&f.Camera, "NAME|N", parseChoice), "camera", "start at one of the file's cameras, counted from 0")
	set.Var(parsed(&f.Position, "X,Y,Z", parsePoint), "position", "where the head starts, in metres, with +Y up")
	set.Var(parsed(&f.LookAt, "X,Y,Z", parsePoint), "look-at", "the point that the head starts by facing")
	set.Var(parsed(&f.Variant, "NAME|N", parseChoice), "variant", "one of the file's sets of materials, counted from 0")
	set.Var(parsed(&f.Animation, "NAME|N|none", parseChoice), "animation", "play only one of the file's animations, counted from 0, or none")
	set.StringArrayVar(&f.Opening.Hide, "hide", nil, "hide the nodes of this `NAME`, and their children; it may be repeated")
	set.Var(parsed(&f.Opening.Section, "HEIGHT", parseHeight), "section", "leave out everything above this Y, in the file's coordinates")
	set.Var(parsed(&f.Time, "SECONDS", parseTime), "time", "hold animation at this time (default: let it play)")
	set.StringVar(&f.Headset, "headset", f.Headset, "eye geometry with no runtime: "+strings.Join(assets.HeadsetNames(), ", ")+", or a JSON `FILE`")
	set.Var(parsed(&f.EyeSize, "WxH", parseSize), "eye-size", "pixels for each eye, or the window's size (default: as recommended)")
}

func (f *flags) addAssets(command *cobra.Command) {
	command.Flags().StringVar(&f.AssetsDir, "assets", "", "look for sponza/Sponza.gltf in `DIR` first (default $VRRENDER_ASSETS)")
}

func (f *flags) addModes(command *cobra.Command) {
	set := command.Flags()
	set.BoolVar(&f.desktop, "desktop", false, "show a flat preview in a window")
	set.BoolVar(&f.offscreen, "offscreen", false, "render both eyes with no headset and no display")
	set.BoolVar(&f.requireXR, "require-xr", false, "fail if there is no headset")
}

func (f *flags) addDevice(command *cobra.Command) {
	command.Flags().StringVar(&f.Device, "device", "", "the GPU, by its number in 'vrrender info' or a part of its `NAME`")
}

func (f *flags) addOutputs(command *cobra.Command) {
	set := command.Flags()
	set.Var(parsed(&f.Frames, "N", parseFrame), "frames", "stop after this many frames (offscreen default: wait for the light and the picture to settle)")
	set.Var(parsed(&f.Screenshot, "FILE", parsePath), "screenshot", "save the last frame, eyes side by side, as a PNG or a linear .hdr")
	set.Var(parsed(&f.Stats, "FILE", parsePath), "stats", "save times and counts as JSON")
	set.Var(parsed(&f.Record, "FILE", parsePath), "record", "save the head's path and the changes to the scene, for --replay")
	set.Var(parsed(&f.CaptureFrame, "N", parseFrame), "capture", "capture this frame with RenderDoc")
	set.BoolVar(&f.RenderDoc, "renderdoc", false, "load RenderDoc, so that the panel's button can capture")
	set.BoolVar(&f.Diagnostics, "diagnostics", false, "log the runtime and the eyes, then a line of frame times each second")
	set.StringVar(&f.CapturePath, "capture-path", f.CapturePath, "the `PREFIX` of the capture's file name")
}

// config checks the flags against each other, and fills in what they leave open.
func (f *flags) config(command *cobra.Command, files []string) (c app.Config, err error) {
	c = f.Config
	if c.GPUTime, err = durationIn("VRRENDER_GPU_TIME"); err != nil {
		return c, err
	}
	if text := os.Getenv("VRRENDER_VIDEO_MEMORY"); text != "" {
		if c.VideoMemoryMB, err = strconv.Atoi(text); err != nil || c.VideoMemoryMB <= 0 {
			return c, fmt.Errorf("VRRENDER_VIDEO_MEMORY cannot be %q: give a number of MB, such as 4096", text)
		}
	}
	c.Results, c.Messages = command.OutOrStdout(), command.ErrOrStderr()
	if path, err := settings.DefaultPath(); err == nil {
		c.Bookmarks = bookmarks.Folder(filepath.Dir(path))
	}
	c.AssetsDir = cmp.Or(c.AssetsDir, os.Getenv("VRRENDER_ASSETS"))
	if c.Scenes = append(c.Scenes, files...); len(c.Scenes) == 0 && command.Flags().Lookup("scene") != nil {
		c.Scenes = []string{app.Atrium}
	}
	for mode, chosen := range map[app.Mode]bool{app.Headset: f.requireXR, app.Desktop: f.desktop, app.Offscreen: f.offscreen} {
		if chosen && c.Mode != app.Auto {
			return c, errors.New("give only one of --desktop, --offscreen and --require-xr")
		} else if chosen {
			c.Mode = mode
		}
	}
	switch {
	case slices.Contains(files, "true") || slices.Contains(files, "false"):
		return c, errors.New("a switch takes its value after an equals sign, as in --mask=false")
	case c.Settings.Scale.Auto && command.HasParent():
		return c, fmt.Errorf("%s compares frames of one size: give --render-scale a number, not auto", command.Name())
	case c.Frames > 0 && c.CaptureFrame > c.Frames:
		return c, fmt.Errorf("--capture %d is past --frames %d", c.CaptureFrame, c.Frames)
	case c.CaptureFrame == 0 && !c.RenderDoc && command.Flags().Changed("capture-path"):
		return c, errors.New("--capture-path needs --capture N or --renderdoc")
	case c.EnvironmentRotation != 0 && c.Environment == "":
		return c, errors.New("--environment-rotation needs --environment FILE; to turn the default sky, move its sun with --sun")
	case c.Position != nil && c.LookAt != nil && *c.Position == *c.LookAt:
		return c, errors.New("--position and --look-at are the same point, which gives no direction")
	case c.Stats != "" && c.Screenshot != "" && samePath(c.Stats, c.Screenshot):
		return c, errors.New("--stats and --screenshot name the same file")
	case c.Record != "" && (samePath(c.Record, c.Stats) || samePath(c.Record, c.Screenshot)):
		return c, errors.New("--record names the same file as another output")
	}
	return c, c.CheckEyeSize(c.EyeSize)
}

func sizeChosen(command *cobra.Command) bool {
	return command.Flags().Changed("eye-size") || command.Flags().Changed("render-scale")
}

func samePath(a, b string) bool {
	first, firstErr := filepath.Abs(a)
	second, secondErr := filepath.Abs(b)
	return firstErr == nil && secondErr == nil && first == second
}
