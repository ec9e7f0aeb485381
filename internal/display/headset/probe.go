package headset

import (
	"context"
	"image"
	"slices"
	"strings"

	"vrrender/internal/display"
	"vrrender/internal/gpu"
	"vrrender/internal/native/xr"
)

// Runtime describes the active OpenXR runtime and its headset.
type Runtime struct {
	Name, Version, System string
	// EyeSize is the recommended size, and InsetSize, with four views, that of each eye's second.
	EyeSize, InsetSize image.Point
	// Binding is the extension through which it shares Vulkan.
	Binding string
	// Floor is the reference space that gives the floor's level.
	Floor string

	Mask, Depth, FourViews, MotionVectors, EyeTracking, HandTracking, RefreshRate, Performance Feature
}

// Feature is something that a runtime may offer.
type Feature struct {
	Name string
	// WhyNot is empty if the feature is on.
	WhyNot string
}

// On reports whether the feature can be used.
func (f Feature) On() bool { return f.WhyNot == "" }

// needs gives a feature that is still on a reason to be off, unless the need is met.
func (f *Feature) needs(met bool, whyNot string) {
	if f.On() && !met {
		f.WhyNot = whyNot
	}
}

// Features lists them all.
func (r Runtime) Features() []Feature {
	return []Feature{r.Mask, r.Depth, r.FourViews, r.MotionVectors, r.EyeTracking, r.HandTracking, r.RefreshRate, r.Performance}
}

// Probe describes the runtime. It starts no session, so it disturbs nobody in the headset.
func Probe(ctx context.Context, options display.Options) (Runtime, error) {
	i, err := connect(ctx, options)
	if err != nil {
		return Runtime{}, err
	}
	defer i.close()
	return i.describe(), nil
}

func (i *instance) describe() Runtime {
	feature := func(name string, extensions ...string) Feature {
		f := Feature{Name: name}
		if slices.ContainsFunc(extensions, i.has) {
			return f
		}
		for _, extension := range extensions {
			f.needs(!isDisabled(extension), disableVariable+" names "+extension)
		}
		f.needs(false, "the runtime has no "+strings.Join(extensions, " or "))
		return f
	}
	r := Runtime{
		Name: i.runtimeName, Version: i.runtimeVersion, System: i.systemName, Binding: i.extensions[0],
		EyeSize: i.views.recommended.Wide, InsetSize: i.views.recommended.Inset,
		Floor: "STAGE if there is one, else LOCAL", // only a session can list its spaces

		Mask:          feature("visibility mask", xr.KHRVisibilityMaskExtensionName),
		Depth:         feature("depth submission", xr.KHRCompositionLayerDepthExtensionName),
		FourViews:     feature("four views", xr.VARJOQuadViewsExtensionName),
		MotionVectors: feature("motion vectors", synthesisExtensions...),
		EyeTracking:   feature("eye tracking", xr.EXTEyeGazeInteractionExtensionName),
		HandTracking:  feature("hand tracking", xr.EXTHandTrackingExtensionName),
		RefreshRate:   feature("refresh rate choice", xr.FBDisplayRefreshRateExtensionName),
		Performance:   feature("performance levels", xr.EXTPerformanceSettingsExtensionName),
	}
	if i.has(xr.EXTLocalFloorExtensionName) {
		r.Floor = floorNames[xr.ReferenceSpaceTypeLocalFloor]
	}
	r.FourViews.needs(i.offersFourViews, "the runtime offers this headset only stereo")
	r.FourViews.needs(i.views.kind == fourViews, "foveation or insets were off at the start")
	r.EyeTracking.needs(i.tracksEyes, "the headset has no eye tracker")
	r.HandTracking.needs(i.tracksHands, "the headset does not track hands")
	return r
}

var floorNames = map[xr.ReferenceSpaceType]string{
	xr.ReferenceSpaceTypeLocalFloor: "LOCAL_FLOOR",
	xr.ReferenceSpaceTypeStage:      "STAGE",
	xr.ReferenceSpaceTypeLocal:      "LOCAL, lowered by a standing height",
}

// Describe is what [Probe] returns, with what only the session and the preferences can tell.
func (d *Display) Describe() Runtime {
	const unwanted = "the settings turn it off"
	r := d.instance.describe()
	r.Floor = floorNames[d.session.floorKind]
	r.Depth.needs(d.eyes.formats.depth != gpu.NoFormat, "the runtime offers no depth format")
	r.Depth.needs(d.options.SubmitDepth, unwanted)
	r.Depth.needs(d.eyes.canvas.depth != nil, "the runtime refused the depth images")
	r.MotionVectors.needs(d.eyes.formats.motion != gpu.NoFormat, "the runtime offers no format or size for them")
	r.MotionVectors.needs(d.options.MotionVectors != display.NoMotionVectors, unwanted)
	r.MotionVectors.needs(d.eyes.canvas.motion.vectors != nil, "the runtime refused their images")
	r.EyeTracking.needs(d.actions.gaze != 0, "the runtime refused the gaze action")
	r.EyeTracking.needs(d.options.EyeTracking, unwanted)
	r.HandTracking.needs(d.bareHands.trackers[0] != 0, "the runtime refused the hand trackers")
	r.RefreshRate.needs(len(d.RefreshRates()) > 0, "the runtime lists no rates")
	return r
}
