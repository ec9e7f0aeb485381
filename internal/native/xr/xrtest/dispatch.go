package xrtest

/*
#include <stdint.h>
uintptr_t scriptedThunk(int command);
uintptr_t scriptedFloatThunk(int command);
*/
import "C"

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"vrrender/internal/native/cabi"
	"vrrender/internal/native/xr"
)

// commands has a method for each OpenXR command, named as it is less "xr", with C's parameters.
type commands struct {
	script *Runtime
	// calling names the command in hand.
	calling string
}

// serving is the runtime that C calls into.
var serving *Runtime

// extensionOf lists the commands that need an extension, by a part of their names.
var extensionOf = []struct{ part, extension string }{
	{"CreateVulkan", xr.KHRVulkanEnable2ExtensionName},
	{"2KHR", xr.KHRVulkanEnable2ExtensionName},
	{"Vulkan", xr.KHRVulkanEnableExtensionName},
	{"VisibilityMask", xr.KHRVisibilityMaskExtensionName},
	{"RefreshRate", xr.FBDisplayRefreshRateExtensionName},
	{"Hand", xr.EXTHandTrackingExtensionName},
	{"PerfSettings", xr.EXTPerformanceSettingsExtensionName},
}

// address returns a command's function, or zero if there is no such command.
func address(name string) uintptr {
	method, ok := reflect.TypeFor[commands]().MethodByName(strings.TrimPrefix(name, "xr"))
	if !ok {
		return 0
	}
	if name == "xrRequestDisplayRefreshRateFB" {
		return uintptr(C.scriptedFloatThunk(C.int(method.Index)))
	}
	return uintptr(C.scriptedThunk(C.int(method.Index)))
}

func (c commands) GetInstanceProcAddr(_ uint64, name *byte, function *uintptr) xr.Result {
	wanted := cabi.GoStringAt(name)
	*function = address(wanted)
	for _, needs := range extensionOf {
		if strings.Contains(wanted, needs.part) {
			if !c.script.enabled(needs.extension) {
				*function = 0
			}
			break
		}
	}
	if *function == 0 {
		return xr.ErrorFunctionUnsupported
	}
	return xr.Success
}

var handleTypes = []reflect.Type{
	reflect.TypeFor[xr.Instance](), reflect.TypeFor[xr.Session](), reflect.TypeFor[xr.Space](),
	reflect.TypeFor[xr.Swapchain](), reflect.TypeFor[xr.ActionSet](), reflect.TypeFor[xr.HandTrackerEXT](),
}

//export runScriptedCommand
func runScriptedCommand(command C.int, words *C.uint64_t) C.int32_t {
	return C.int32_t(serving.run(int(command), (*[6]uint64)(unsafe.Pointer(words))))
}

// run makes the checks that all commands share, and then calls one.
func (r *Runtime) run(command int, words *[6]uint64) xr.Result {
	r.lock.Lock()
	defer r.lock.Unlock()
	c := commands{script: r, calling: reflect.TypeFor[commands]().Method(command).Name}
	method := reflect.ValueOf(c).Method(command)
	arguments := make([]reflect.Value, method.Type().NumIn())
	for n := range arguments {
		kind := method.Type().In(n)
		if slices.Contains(handleTypes, kind) && r.handles[words[n]] != kind {
			return c.violation(xr.ErrorHandleInvalid, "%#x is no live %v", words[n], kind)
		}
		arguments[n] = reflect.NewAt(kind, unsafe.Pointer(&words[n])).Elem() // a narrower value is in the low bytes
	}
	r.calls[c.calling]++
	if r.Dead && !strings.HasPrefix(c.calling, "Destroy") && c.calling != "GetInstanceProcAddr" {
		return xr.ErrorInstanceLost
	}
	if r.Before != nil {
		if result := r.Before(c.calling); result < 0 {
			if c.calling == "EndFrame" { // the application may then discard the frame
				r.session.begun = false
			}
			return result
		}
	}
	return xr.Result(method.Call(arguments)[0].Int())
}

// violation records a breach of the specification, and returns its code.
func (c commands) violation(code xr.Result, format string, values ...any) xr.Result {
	c.script.violations = append(c.script.violations, fmt.Sprintf("xr%s: %v: %s", c.calling, code, fmt.Sprintf(format, values...)))
	return code
}

// newHandle returns a live handle that has never been used.
func newHandle[H ~uint64](r *Runtime) H {
	r.lastHandle++
	r.handles[r.lastHandle] = reflect.TypeFor[H]()
	return H(r.lastHandle)
}

// list answers one call of the two-call idiom.
func list[T any](items []T, capacity uint32, count *uint32, first *T) xr.Result {
	*count = uint32(len(items))
	if capacity != 0 && capacity < *count {
		return xr.ErrorSizeInsufficient
	}
	copy(cabi.Slice(first, capacity), items)
	return xr.Success
}

// as views a structure as the type that its header says it has.
func as[T any, From any](structure *From) *T { return (*T)(unsafe.Pointer(structure)) }

// chained returns the structure of this type in the chain after s, or else nil.
func chained[T any](s xr.Structure, kind xr.StructureType) *T {
	for next := cabi.Next(s); next != nil; next = cabi.Next(as[xr.EventDataBaseHeader](next)) {
		if xr.StructureType(cabi.TypeOf(next)) == kind {
			return as[T](next)
		}
	}
	return nil
}

// require is for a structure that belongs to an extension.
func (c commands) require(extension string) {
	if !c.script.enabled(extension) {
		_ = c.violation(xr.ErrorValidationFailure, "%s is not enabled", extension)
	}
}
