package xr

import (
	"errors"
	"runtime/cgo"
	"slices"
	"testing"

	"vrrender/internal/native/vk"
	"vrrender/internal/testenv"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newInstance(t *testing.T, extensions ...string) Instance {
	t.Helper()
	check(t, Load())
	info := InstanceCreateInfo{EnabledExtensionCount: vk.Len(extensions), EnabledExtensionNames: vk.CStrings(extensions)}
	info.ApplicationInfo.ApiVersion = MakeVersion(1, 0, 0)
	copy(info.ApplicationInfo.ApplicationName[:], "test")
	instance, err := CreateInstance(&info)
	check(t, err)
	LoadInstance(instance)
	t.Cleanup(func() { check(t, DestroyInstance(instance)) })
	return instance
}

func TestRuntimeDescribesAHeadset(t *testing.T) {
	if !testenv.WithRuntime(t) {
		return
	}
	instance := newInstance(t, KHRVulkanEnableExtensionName)
	system, err := GetSystem(instance, &SystemGetInfo{FormFactor: FormFactorHeadMountedDisplay})
	check(t, err)

	views := make([]ViewConfigurationView, 2)
	count, err := EnumerateViewConfigurationViews(instance, system, ViewConfigurationTypePrimaryStereo, views)
	if err != nil || count != 2 || views[1].RecommendedImageRectWidth == 0 {
		t.Errorf("the stereo views are %+v with %v", views, err)
	}
	extensions, err := GetVulkanDeviceExtensionsKHR(instance, system)
	if err != nil || extensions == "" || extensions[len(extensions)-1] == 0 {
		t.Errorf("the device extensions are %q with %v", extensions, err)
	}
	if _, err := GetSystem(instance, &SystemGetInfo{FormFactor: FormFactorHandheldDisplay}); !errors.Is(err, ErrorFormFactorUnsupported) {
		t.Errorf("a handheld display gave %v", err)
	}
}

func TestPollingAllocatesNothing(t *testing.T) {
	if !testenv.WithRuntime(t) {
		return
	}
	instance, buffer := newInstance(t), new(EventDataBuffer)
	allocations := testing.AllocsPerRun(100, func() {
		if result, err := PollEvent(instance, buffer); result != EventUnavailable || err != nil {
			t.Fatalf("polling gave %v with %v", result, err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations, want none", allocations)
	}
}

func TestDebugCallbackReceivesErrors(t *testing.T) {
	if !testenv.WithRuntime(t) {
		return
	}
	instance := newInstance(t, EXTDebugUtilsExtensionName)
	var severities []DebugUtilsMessageSeverityFlagsEXT
	handle := cgo.NewHandle(func(severity DebugUtilsMessageSeverityFlagsEXT, id, text string) {
		if id != "" && text != "" {
			severities = append(severities, severity)
		}
	})
	defer handle.Delete()
	messenger, err := CreateDebugUtilsMessengerEXT(instance, &DebugUtilsMessengerCreateInfoEXT{
		MessageSeverities: DebugUtilsMessageSeverityErrorBitEXT,
		MessageTypes:      DebugUtilsMessageTypeGeneralBitEXT | DebugUtilsMessageTypeValidationBitEXT,
		UserCallback:      DebugCallback(),
		UserData:          uintptr(handle),
	})
	check(t, err)
	defer func() { check(t, DestroyDebugUtilsMessengerEXT(messenger)) }()

	// The loader objects to a null instance for a command that is not global.
	if _, err := GetInstanceProcAddr(0, "xrGetSystem"); !errors.Is(err, ErrorHandleInvalid) {
		t.Errorf("got %v, want an invalid handle", err)
	}
	if !slices.Contains(severities, DebugUtilsMessageSeverityErrorBitEXT) {
		t.Errorf("got messages of severities %v, want an error", severities)
	}
}
