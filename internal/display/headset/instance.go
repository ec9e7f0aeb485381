package headset

import (
	"errors"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"

	"vrrender/internal/gpu"
	"vrrender/internal/native/vk"
	"vrrender/internal/native/xr"
	"vrrender/visibility"
)

const (
	eyes = visibility.Eyes

	// disableVariable lists extensions to do without, separated by commas.
	disableVariable = "VRRENDER_XR_DISABLE"
)

// instance is a connection to the runtime, and what it says of its headset.
type instance struct {
	handle     xr.Instance
	extensions []string
	validation *gpu.Validation
	stopListen func()

	runtimeName, runtimeVersion string

	system     xr.SystemId
	systemName string
	// views is the configuration to use.
	stereo, views                            viewConfiguration
	offersFourViews, tracksEyes, tracksHands bool
}

func newInstance(validation *gpu.Validation, say func(string)) (*instance, error) {
	silenceChatter()
	if err := xr.Load(); err != nil {
		return nil, fmt.Errorf("no OpenXR loader: install it (on Debian, libopenxr-loader1; on Windows, openxr_loader.dll beside the program): %w", err)
	}
	i := &instance{validation: validation, stopListen: func() {}}
	if err := i.create(say); err != nil {
		return nil, advise(err)
	}
	err := i.listen()
	if err == nil {
		err = i.findName()
	}
	if err != nil {
		i.close()
		return nil, advise(err)
	}
	return i, nil
}

// silenceChatter quiets the loader and Monado, unless the user wants to hear more.
func silenceChatter() {
	if os.Getenv("XR_LOADER_DEBUG") == "" {
		setDefault("XR_LOADER_DEBUG", "none")
		setDefault("OXR_NO_PRINTING", "1")
	}
}

func setDefault(variable, value string) {
	if os.Getenv(variable) == "" {
		_ = os.Setenv(variable, value) // it fails only on a malformed name
	}
}

// advise adds the cause and the way out to a failure to reach a headset.
func advise(err error) error {
	var code xr.Result
	if !errors.As(err, &code) {
		return err
	}
	advice := "cannot start OpenXR: set XR_LOADER_DEBUG=all to see why"
	switch code {
	case xr.ErrorRuntimeUnavailable:
		advice = "no OpenXR runtime is available: start one, such as SteamVR or Monado, and make it the active runtime"
	case xr.ErrorRuntimeFailure, xr.ErrorInstanceLost, xr.ErrorInitializationFailed:
		advice = "the OpenXR runtime is not running: start its service or application"
	case xr.ErrorFormFactorUnavailable:
		return fmt.Errorf("%w (%w)", ErrUnplugged, code)
	case xr.ErrorFormFactorUnsupported, xr.ErrorViewConfigurationTypeUnsupported:
		advice = "the OpenXR runtime does not drive stereo headsets: make another the active runtime"
	}
	return fmt.Errorf("%s (%w)", advice, code)
}

func (i *instance) create(say func(string)) error {
	offered, err := offeredExtensions()
	if err != nil {
		return err
	}
	if i.extensions, err = chooseExtensions(offered); err != nil {
		return err
	}
	info := &xr.InstanceCreateInfo{}
	// Some runtimes refuse 1.1, and extensions give all that is needed of it.
	info.ApplicationInfo.ApiVersion = xr.MakeVersion(1, 0, 0)
	copy(info.ApplicationInfo.ApplicationName[:], "vrrender")
	if i.validation != nil {
		if err := i.enableValidation(info, say); err != nil {
			return err
		}
	}
	info.EnabledExtensionCount, info.EnabledExtensionNames = vk.Len(i.extensions), vk.CStrings(i.extensions)
	if i.handle, err = xr.CreateInstance(info); err != nil {
		return err
	}
	xr.LoadInstance(i.handle)
	return nil
}

func offeredExtensions() ([]string, error) {
	properties, err := xr.EnumerateInstanceExtensionProperties("")
	names := make([]string, len(properties))
	for n := range properties {
		names[n] = vk.GoString(properties[n].ExtensionName[:])
	}
	return names, err
}

// chooseExtensions returns one Vulkan binding, and then the optional extensions.
func chooseExtensions(offered []string) ([]string, error) {
	usable := func(names ...string) []string {
		return slices.DeleteFunc(names, func(name string) bool {
			return !slices.Contains(offered, name) || isDisabled(name)
		})
	}
	bindings := usable(xr.KHRVulkanEnable2ExtensionName, xr.KHRVulkanEnableExtensionName)
	if len(bindings) == 0 {
		return nil, fmt.Errorf("the OpenXR runtime offers no Vulkan extension that %s allows: unset that, or make another the active runtime", disableVariable)
	}
	synthesis := usable(slices.Clone(synthesisExtensions)...)
	return slices.Concat(bindings[:1], synthesis[:min(len(synthesis), 1)], usable(
		xr.KHRVisibilityMaskExtensionName, xr.EXTLocalFloorExtensionName, xr.KHRCompositionLayerDepthExtensionName,
		xr.EXTEyeGazeInteractionExtensionName, xr.FBDisplayRefreshRateExtensionName, xr.EXTPerformanceSettingsExtensionName,
		xr.VARJOQuadViewsExtensionName, xr.EXTHandTrackingExtensionName,
	)), nil
}

func isDisabled(extension string) bool {
	return slices.Contains(strings.Fields(strings.ReplaceAll(os.Getenv(disableVariable), ",", " ")), extension)
}

func (i *instance) has(extension string) bool { return slices.Contains(i.extensions, extension) }

func (i *instance) findName() error {
	var properties xr.InstanceProperties
	err := xr.GetInstanceProperties(i.handle, &properties)
	major, minor, patch := xr.SplitVersion(properties.RuntimeVersion)
	i.runtimeName, i.runtimeVersion = vk.GoString(properties.RuntimeName[:]), fmt.Sprintf("%d.%d.%d", major, minor, patch)
	return err
}

func (i *instance) findHeadset() (err error) {
	if i.system, err = xr.GetSystem(i.handle, &xr.SystemGetInfo{FormFactor: xr.FormFactorHeadMountedDisplay}); err != nil {
		if errors.Is(err, xr.ErrorFormFactorUnavailable) {
			losses.Store(0)
		}
		return err
	}
	var system xr.SystemProperties
	var eyeTracker xr.SystemEyeGazeInteractionPropertiesEXT
	if i.has(xr.EXTEyeGazeInteractionExtensionName) {
		system.Extend(&eyeTracker)
	}
	var spaceWarp xr.SystemSpaceWarpPropertiesFB
	if i.has(xr.FBSpaceWarpExtensionName) {
		system.Extend(&spaceWarp)
	}
	if err := xr.GetSystemProperties(i.handle, i.system, &system); err != nil {
		return err
	}
	i.systemName, i.tracksEyes = vk.GoString(system.SystemName[:]), eyeTracker.SupportsEyeGazeInteraction != xr.False
	if err := i.findHandTracker(); err != nil {
		return err
	}

	limits := system.GraphicsProperties
	return i.findViews(image.Pt(int(limits.MaxSwapchainImageWidth), int(limits.MaxSwapchainImageHeight)),
		image.Pt(int(spaceWarp.RecommendedMotionVectorImageRectWidth), int(spaceWarp.RecommendedMotionVectorImageRectHeight)))
}

func (i *instance) close() {
	i.stopListen()
	_ = xr.DestroyInstance(i.handle) // it fails only on a bad handle
}
