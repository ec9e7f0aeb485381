package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"vrrender/assets"
	"vrrender/foveation"
	"vrrender/internal/app"
	"vrrender/passes"
	"vrrender/renderer"
)

// flags holds a command line while it is parsed.
type flags struct {
	app.Config
	desktop, offscreen, requireXR bool
}

func newFlags() *flags {
	return &flags{Config: app.Config{Headset: "quest3", RenderScale: 1, CapturePath: "vrrender", Settings: renderer.Defaults()}}
}

func (f *flags) addScene(command *cobra.Command) {
	set := command.Flags()
	set.StringArrayVar(&f.Scenes, "scene", nil, "atrium (the default), sponza, city, city:SHARE (0.001 to 4 times its size), or a .gltf or .glb `FILE`; repeat it to merge scenes")
	set.StringVar(&f.AssetsDir, "assets", "", "look for sponza/Sponza.gltf in `DIR` first (default $VRRENDER_ASSETS)")
	set.Var(parsed(&f.Environment, "FILE", parsePath), "environment", "an equirectangular .hdr picture that surrounds and lights the scene")
	set.Var(parsed(&f.Position, "X,Y,Z", parsePoint), "position", "where the head starts, in metres, with +Y up")
	set.Var(parsed(&f.LookAt, "X,Y,Z", parsePoint), "look-at", "the point that the head starts by facing")
	set.StringVar(&f.Headset, "headset", f.Headset, "eye geometry with no runtime: "+strings.Join(assets.HeadsetNames(), ", ")+", or a JSON `FILE`")
	set.Var(parsed(&f.EyeSize, "WxH", parseSize), "eye-size", "pixels for each eye, or the window's size (default: as recommended)")
	set.Var(parsed(&f.RenderScale, "F|auto", f.parseScale), "render-scale", "a factor on that size, or auto to hold the display's rate (default 1)")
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

func (f *flags) addSettings(command *cobra.Command) {
	set, s := command.Flags(), &f.Settings
	set.Var(oneOf(&s.Culling, passes.CullOcclusion), "culling", "leave out what neither eye can see")
	set.BoolVar(&s.Mask, "mask", s.Mask, "skip the pixels that the lenses hide; turn off with --mask=false")
	set.Var(oneOf(&s.Foveation, foveation.High), "foveation", "shade the periphery coarsely; off in a window")
	set.BoolVar(&s.Shadows, "shadows", s.Shadows, "let the sun cast shadows")
	set.BoolVar(&s.CacheShadows, "shadow-cache", s.CacheShadows, "draw a shadow map again only when it moves")
	set.BoolVar(&s.AmbientOcclusion, "ao", s.AmbientOcclusion, "darken creases with ambient occlusion")
	set.BoolVar(&s.Bloom, "bloom", s.Bloom, "let bright things glow")
	set.Var(oneOf(&s.AntiAliasing, renderer.TAA), "aa", "anti-aliasing")
	set.Var(parsed(&s.Exposure, "auto|EV", parseExposure), "exposure", "an EV100, where higher is darker (default auto)")
	set.BoolVar(&f.Validate, "validate", false, "run the validation layers, and fail if they find an error")
}

func (f *flags) addOutputs(command *cobra.Command) {
	set := command.Flags()
	set.Var(oneOf(&f.Settings.Show, passes.Occlusion), "show", "the finished picture, or a debug view")
	set.Var(parsed(&f.Frames, "N", parseFrame), "frames", "stop after this many frames (offscreen default: enough to settle)")
	set.Var(parsed(&f.Screenshot, "FILE", parsePath), "screenshot", "save the last frame, eyes side by side, as a PNG")
	set.Var(parsed(&f.Stats, "FILE", parsePath), "stats", "save times and counts as JSON")
	set.Var(parsed(&f.CaptureFrame, "N", parseFrame), "capture", "capture this frame with RenderDoc")
	set.StringVar(&f.CapturePath, "capture-path", f.CapturePath, "the `PREFIX` of the capture's file name")
}

// config checks the flags against each other, and fills in what they leave open.
func (f *flags) config(command *cobra.Command, files []string) (app.Config, error) {
	c := f.Config
	c.Results, c.Messages = command.OutOrStdout(), command.ErrOrStderr()
	c.AssetsDir = cmp.Or(c.AssetsDir, os.Getenv("VRRENDER_ASSETS"))
	c.FoveationChosen = command.Flags().Changed("foveation")
	if c.Scenes = append(c.Scenes, files...); len(c.Scenes) == 0 {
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
	case c.AutoScale && command.HasParent():
		return c, fmt.Errorf("%s compares frames of one size: give --render-scale a number, not auto", command.Name())
	case c.Frames > 0 && c.CaptureFrame > c.Frames:
		return c, fmt.Errorf("--capture %d is past --frames %d", c.CaptureFrame, c.Frames)
	case c.CaptureFrame == 0 && command.Flags().Changed("capture-path"):
		return c, errors.New("--capture-path needs --capture N")
	case c.Position != nil && c.LookAt != nil && *c.Position == *c.LookAt:
		return c, errors.New("--position and --look-at are the same point, which gives no direction")
	case c.Stats != "" && c.Screenshot != "" && samePath(c.Stats, c.Screenshot):
		return c, errors.New("--stats and --screenshot name the same file")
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
