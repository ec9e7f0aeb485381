package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"vrrender/assets"
	"vrrender/capture"
	"vrrender/capture/outfile"
	"vrrender/internal/display"
	"vrrender/internal/display/headset"
	"vrrender/internal/display/headset/runtimes"
	"vrrender/internal/gpu"
	"vrrender/internal/paths"
)

// Info prints the devices, the OpenXR runtime, and which features are on and why not.
// It fails, after printing, if nothing could be rendered.
// It then describes each of the config's scenes. With a path, it also saves the connected headset there as a profile.
func Info(ctx context.Context, config Config, profilePath string) error {
	if profilePath != "" {
		if err := outfile.Check(profilePath); err != nil {
			return err
		}
	}
	if err := config.checkScenes(); err != nil {
		return err
	}
	for _, file := range config.sceneFiles() {
		if paths.Same(file, profilePath) {
			return fmt.Errorf("cannot write %q: it would replace %s; name another file", profilePath, file)
		}
	}
	err := describeDisplays(ctx, config, profilePath, profilePath != "")
	describeTools(config.Results)
	for _, name := range config.Scenes {
		err = errors.Join(err, config.describeScene(ctx, name))
	}
	return err
}

func describeDisplays(ctx context.Context, config Config, profilePath string, patient bool) error {
	w := tabwriter.NewWriter(config.Results, 0, 0, 2, ' ', 0)
	options := display.Options{GPU: gpu.Options{Choice: config.Device}, Patient: patient, Say: config.say}
	err := describeDevices(w, options.GPU)
	describeRuntime(ctx, w, options)
	listRuntimes(w)
	if err = errors.Join(err, w.Flush()); err == nil && profilePath != "" {
		err = saveHeadset(ctx, options, profilePath)
	}
	return err
}

// describeTools comes after all use of Vulkan and OpenXR: RenderDoc hooks them for good once it is loaded.
func describeTools(results io.Writer) {
	fmt.Fprintf(results, "Tools\n  RenderDoc  %s\n", availability(capture.ProbeRenderDoc()))
}

func row(w io.Writer, name, value string) { fmt.Fprintf(w, "  %s\t%s\n", name, value) }

func availability(err error) string {
	if err != nil {
		summary, _, _ := strings.Cut(err.Error(), "\n") // the rest lists each library that was tried
		return "off: " + summary
	}
	return "available"
}

func describeDevices(w io.Writer, options gpu.Options) error {
	instance, err := gpu.NewInstance(options)
	if err != nil {
		return err
	}
	defer instance.Close()
	adapters, err := instance.Adapters()
	if err != nil {
		return err
	}
	chosen, err := gpu.Choose(adapters, options.Choice)
	for n, a := range adapters {
		fmt.Fprintf(w, "Device %d: %s\n", n, a.Name)
		row(w, "kind", a.Kind)
		row(w, "driver", a.Driver+", Vulkan "+a.Vulkan)
		switch {
		case len(a.Missing) > 0:
			row(w, "usable", "no: it lacks "+strings.Join(a.Missing, ", "))
			continue
		case a.Physical == chosen.Physical:
			row(w, "usable", "yes, and chosen unless a headset is on another")
		default:
			row(w, "usable", fmt.Sprintf("yes, with --device %d", n))
		}
		row(w, "multiview", "on")
		row(w, "foveation", foveationSupport(a))
		row(w, "fragment counts", onOr(a.HasCounters(), "the device has no pipeline statistics or precise occlusion queries"))
	}
	return err
}

func onOr(on bool, whyNot string) string {
	if on {
		return "on"
	}
	return "off: " + whyNot
}

func foveationSupport(a gpu.Adapter) string {
	if !a.HasShadingRate() {
		return "on, in software: the device has no VK_KHR_fragment_shading_rate attachments"
	}
	layers := "one rate image for both eyes"
	if a.LayeredRates {
		layers = "a rate image for each eye"
	}
	return fmt.Sprintf("on, in hardware: %dx%d texels, %s", a.RateTexel.X, a.RateTexel.Y, layers)
}

func describeRuntime(ctx context.Context, w io.Writer, options display.Options) {
	runtime, err := headset.Probe(ctx, options)
	if err != nil {
		fmt.Fprintln(w, "OpenXR runtime: none")
		row(w, "headset", availability(err))
		return
	}
	fmt.Fprintf(w, "OpenXR runtime: %s %s\n", runtime.Name, runtime.Version)
	row(w, "headset", fmt.Sprintf("%s, %dx%d an eye", runtime.System, runtime.EyeSize.X, runtime.EyeSize.Y))
	if runtime.FourViews.On() {
		row(w, "inset", fmt.Sprintf("%dx%d more an eye", runtime.InsetSize.X, runtime.InsetSize.Y))
	}
	row(w, "Vulkan binding", runtime.Binding)
	row(w, "floor", runtime.Floor)
	for _, feature := range runtime.Features() {
		row(w, feature.Name, onOr(feature.On(), feature.WhyNot))
	}
}

func listRuntimes(w io.Writer) {
	found := runtimes.Find()
	if len(found) == 0 {
		fmt.Fprintln(w, "OpenXR runtimes, for --runtime: none found")
		return
	}
	fmt.Fprintln(w, "OpenXR runtimes, for --runtime")
	for _, r := range found {
		row(w, r.Name, r.Describe())
	}
}

// saveHeadset records the connected headset as a profile.
func saveHeadset(ctx context.Context, options display.Options, path string) error {
	recorded, err := headset.Record(ctx, options)
	if err != nil {
		return fmt.Errorf("cannot record the headset: %w", err)
	}
	return assets.SaveHeadset(path, recorded)
}
