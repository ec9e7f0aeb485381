// Package xrtest is an OpenXR runtime for tests, inside the test's process. It does
// what its fields say, records what is submitted, and fails the test for any call
// that the specification forbids. Its images are real, and its clock is not.
package xrtest

import (
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/assets"
	"vrrender/internal/native/cabi"
	"vrrender/internal/native/vk"
	"vrrender/internal/native/xr"
	"vrrender/visibility"
)

// Runtime is an OpenXR 1.0 runtime. Change its fields between calls, or else inside [Runtime.Do].
type Runtime struct {
	// What it offers.

	Headset                     *assets.Headset
	Extensions                  []string
	Formats                     []vk.Format
	Spaces                      []xr.ReferenceSpaceType
	RefreshRates                []float32
	NoEyeTracker, NoHandTracker bool
	// FourViews is nil if it has only stereo, whatever its extensions.
	FourViews *FourViews
	// VirtualDesktop gives it that runtime's name, and its ways with a new device and with depth.
	VirtualDesktop bool

	// What it refuses.

	RefusesImages   func(*xr.SwapchainCreateInfo) bool
	RefusedProfiles []string
	// Busy says whether a wait for an image of this format times out.
	Busy func(vk.Format) bool
	// Before hears of each command, named without its "xr". It may block, and an error is the command's result.
	Before func(command string) xr.Result

	// What has become of the headset.

	Unplugged, TakenOff, Unfocused, Untracked bool
	// Hidden clears shouldRender in any state.
	Hidden bool
	// Quit ends the session in order, Losing takes it to LOSS_PENDING, and Dead fails every call but those that destroy.
	Quit, Losing, Dead bool
	// Stall is the refreshes that the next frame misses.
	Stall int

	// What the wearer does.

	// Head is in STAGE, whose floor is the true one.
	Head visibility.Pose
	// Controllers is the interaction profile in use. Inputs has buttons in X, and Poses is in STAGE. Both are by path.
	Controllers string
	Inputs      map[string]mgl32.Vec2
	Poses       map[string]visibility.Pose
	// Joints are the left hand's and the right's, in STAGE, or nil while it is not seen.
	Joints [2]*Joints
	// Gaze is in the head's space, or nil while the tracker has lost the eyes.
	Gaze *visibility.Pose

	// What the application has done.

	Frames []Frame
	// Ticks has the path of each haptic output that was played.
	Ticks  []string
	Levels map[xr.PerfSettingsDomainEXT]xr.PerfSettingsLevelEXT

	lock       sync.Mutex
	violations []string
	calls      map[string]int
	handles    map[uint64]reflect.Type
	lastHandle uint64
	instance   *instance
	session    *session
}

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

const (
	system = 77
	// MaxSide is the most pixels along a side of an image.
	MaxSide = 2048
)

// The size that it recommends for motion vectors.
const (
	MotionWidth  = 20
	MotionHeight = 16
)

// Start stands in for the OpenXR loader until the test ends. The runtime offers
// everything but four views, and has a small canted headset on the head of someone standing.
func Start(t *testing.T) *Runtime {
	t.Helper()
	headset, err := assets.LoadHeadset("canted")
	if err != nil {
		t.Fatal(err)
	}
	headset.Width, headset.Height = 48, 40
	r := &Runtime{
		Headset: headset,
		Extensions: []string{
			xr.KHRVulkanEnableExtensionName, xr.KHRVulkanEnable2ExtensionName, xr.KHRVisibilityMaskExtensionName,
			xr.EXTLocalFloorExtensionName, xr.KHRCompositionLayerDepthExtensionName, xr.EXTEyeGazeInteractionExtensionName,
			xr.FBDisplayRefreshRateExtensionName, xr.EXTPerformanceSettingsExtensionName,
			xr.EXTFrameSynthesisExtensionName, xr.FBSpaceWarpExtensionName, xr.VARJOQuadViewsExtensionName, xr.EXTHandTrackingExtensionName,
		},
		Formats:      []vk.Format{vk.FormatR8G8B8A8Unorm, vk.FormatR16G16B16A16Sfloat, vk.FormatR8G8B8A8Srgb, vk.FormatD16Unorm, vk.FormatD32Sfloat},
		Spaces:       []xr.ReferenceSpaceType{xr.ReferenceSpaceTypeView, xr.ReferenceSpaceTypeLocal, xr.ReferenceSpaceTypeStage, xr.ReferenceSpaceTypeLocalFloor},
		RefreshRates: []float32{90, 120, 60},
		Head:         visibility.Facing(mgl32.Vec3{0.5, 1.5, -1}, 0.4, 0),
		Inputs:       map[string]mgl32.Vec2{},
		Poses:        map[string]visibility.Pose{},
		Levels:       map[xr.PerfSettingsDomainEXT]xr.PerfSettingsLevelEXT{},
		calls:        map[string]int{},
		handles:      map[uint64]reflect.Type{},
	}
	serving = r
	restore := xr.Substitute(address("xrGetInstanceProcAddr"))
	t.Cleanup(func() {
		restore()
		for _, violation := range r.TakeViolations() {
			t.Error(violation)
		}
		if r.instance != nil {
			t.Error("the OpenXR instance was never destroyed")
		}
	})
	return r
}

// Without withdraws extensions.
func (r *Runtime) Without(extensions ...string) {
	r.Extensions = slices.DeleteFunc(r.Extensions, func(name string) bool { return slices.Contains(extensions, name) })
}

// Do runs a function while no command does.
func (r *Runtime) Do(change func()) {
	r.lock.Lock()
	defer r.lock.Unlock()
	change()
}

// Calls counts the calls of a command, named without its "xr".
func (r *Runtime) Calls(command string) (count int) {
	r.Do(func() { count = r.calls[command] })
	return count
}

// Handles counts the live handles of every kind.
func (r *Runtime) Handles() (count int) {
	r.Do(func() { count = len(r.handles) })
	return count
}

// TakeViolations returns the forbidden calls so far, which then do not fail the test.
func (r *Runtime) TakeViolations() (taken []string) {
	r.Do(func() { taken, r.violations = r.violations, nil })
	return taken
}

// LoseInstance announces that the instance is about to be lost.
func (r *Runtime) LoseInstance() { post(r, xr.EventDataInstanceLossPending{}) }

func (r *Runtime) enabled(extension string) bool {
	return r.instance != nil && slices.Contains(r.instance.extensions, extension)
}

func post[T any, P interface {
	*T
	Tag()
}](r *Runtime, event T) {
	var buffer xr.EventDataBuffer
	P(&event).Tag()
	*as[T](&buffer) = event
	r.instance.events = append(r.instance.events, buffer)
}

func flag(on bool) xr.Bool32 {
	if on {
		return xr.True
	}
	return xr.False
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
