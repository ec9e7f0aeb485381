package xrtest

import (
	"slices"

	"vrrender/internal/native/cabi"
	"vrrender/internal/native/vk"
	"vrrender/internal/native/xr"
)

type instance struct {
	extensions        []string
	events            []xr.EventDataBuffer
	askedRequirements bool
	physical          vk.PhysicalDevice
	paths             []string
	actions           map[xr.Action]xr.ActionType
	// bindings has each action's paths, by interaction profile.
	bindings map[string]map[xr.Action][]string
}

func (commands) EnumerateApiLayerProperties(capacity uint32, count *uint32, first *xr.ApiLayerProperties) xr.Result { //nolint:revive // OpenXR's name
	return list(nil, capacity, count, first)
}

func (c commands) EnumerateInstanceExtensionProperties(_ *byte, capacity uint32, count *uint32, first *xr.ExtensionProperties) xr.Result {
	properties := make([]xr.ExtensionProperties, len(c.script.Extensions))
	for n, name := range c.script.Extensions {
		copy(properties[n].ExtensionName[:], name)
	}
	return list(properties, capacity, count, first)
}

func (c commands) CreateInstance(info *xr.InstanceCreateInfo, handle *xr.Instance) xr.Result {
	r := c.script
	if r.instance != nil {
		return c.violation(xr.ErrorLimitReached, "there is an instance already")
	}
	if major, minor, _ := xr.SplitVersion(info.ApplicationInfo.ApiVersion); major != 1 || minor != 0 {
		return xr.ErrorApiVersionUnsupported
	}
	made := &instance{actions: map[xr.Action]xr.ActionType{}, bindings: map[string]map[xr.Action][]string{}}
	for _, text := range cabi.Slice(info.EnabledExtensionNames, info.EnabledExtensionCount) {
		name := cabi.GoStringAt(text)
		if !slices.Contains(r.Extensions, name) {
			return c.violation(xr.ErrorExtensionNotPresent, "%s is not offered", name)
		}
		made.extensions = append(made.extensions, name)
	}
	r.instance, *handle = made, newHandle[xr.Instance](r)
	return xr.Success
}

func (c commands) DestroyInstance(xr.Instance) xr.Result {
	if c.script.session != nil {
		_ = c.violation(xr.ErrorValidationFailure, "the session has outlived its Vulkan device")
	}
	c.script.instance, c.script.session = nil, nil
	clear(c.script.handles)
	return xr.Success
}

func (c commands) GetInstanceProperties(_ xr.Instance, properties *xr.InstanceProperties) xr.Result {
	copy(properties.RuntimeName[:], "Script")
	if c.script.VirtualDesktop {
		copy(properties.RuntimeName[:], "VirtualDesktopXR")
	}
	properties.RuntimeVersion = xr.MakeVersion(1, 2, 3)
	return xr.Success
}

func (c commands) GetSystem(_ xr.Instance, _ *xr.SystemGetInfo, id *xr.SystemId) xr.Result {
	if c.script.Unplugged {
		return xr.ErrorFormFactorUnavailable
	}
	*id = system
	return xr.Success
}

func (c commands) GetSystemProperties(_ xr.Instance, _ xr.SystemId, properties *xr.SystemProperties) xr.Result {
	copy(properties.SystemName[:], c.script.Headset.Name)
	properties.GraphicsProperties = xr.SystemGraphicsProperties{MaxSwapchainImageWidth: MaxSide, MaxSwapchainImageHeight: MaxSide, MaxLayerCount: 16}
	if eyes := chained[xr.SystemEyeGazeInteractionPropertiesEXT](properties, xr.TypeSystemEyeGazeInteractionPropertiesEXT); eyes != nil {
		if !c.script.enabled(xr.EXTEyeGazeInteractionExtensionName) {
			return c.violation(xr.ErrorValidationFailure, "eye gaze is not enabled")
		}
		eyes.SupportsEyeGazeInteraction = flag(!c.script.NoEyeTracker)
	}
	if hands := chained[xr.SystemHandTrackingPropertiesEXT](properties, xr.TypeSystemHandTrackingPropertiesEXT); hands != nil {
		c.require(xr.EXTHandTrackingExtensionName)
		hands.SupportsHandTracking = flag(!c.script.NoHandTracker)
	}
	if warp := chained[xr.SystemSpaceWarpPropertiesFB](properties, xr.TypeSystemSpaceWarpPropertiesFB); warp != nil {
		c.require(xr.FBSpaceWarpExtensionName)
		warp.RecommendedMotionVectorImageRectWidth, warp.RecommendedMotionVectorImageRectHeight = MotionWidth, MotionHeight
	}
	return xr.Success
}

func (commands) EnumerateEnvironmentBlendModes(_ xr.Instance, _ xr.SystemId, _ xr.ViewConfigurationType, capacity uint32, count *uint32, first *xr.EnvironmentBlendMode) xr.Result {
	return list([]xr.EnvironmentBlendMode{xr.EnvironmentBlendModeOpaque}, capacity, count, first)
}

func (c commands) PollEvent(_ xr.Instance, event *xr.EventDataBuffer) xr.Result {
	i := c.script.instance
	if len(i.events) == 0 && c.script.session != nil {
		c.script.stepSession()
	}
	if len(i.events) == 0 {
		return xr.EventUnavailable
	}
	*event, i.events = i.events[0], i.events[1:]
	return xr.Success
}
