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
