package headset

import (
	"fmt"
	"image"

	"vrrender/internal/gpu"
	"vrrender/internal/vk"
	"vrrender/internal/xr"
)

// Runtime describes the active OpenXR runtime and its headset.
type Runtime struct {
	Name, Version, System string
	// EyeSize is the recommended size.
	EyeSize image.Point
	// Binding is the extension through which it would share Vulkan.
	Binding string
	HasMask bool
	// Floor is the reference space that would give the floor's level.
	Floor string
}

// Probe describes the runtime. It starts no session, so it disturbs nobody in the headset.
func Probe(options gpu.Options) (Runtime, error) {
	i, err := connect(options.Validation, func(string) {})
	if err != nil {
		return Runtime{}, err
	}
	defer i.close()
	var properties xr.InstanceProperties
	if err := xr.GetInstanceProperties(i.handle, &properties); err != nil {
		return Runtime{}, advise(err)
	}
	floor := "STAGE if there is one, else LOCAL" // only a session can list its spaces
	if i.has(xr.EXTLocalFloorExtensionName) {
		floor = "LOCAL_FLOOR"
	}
	major, minor, patch := xr.SplitVersion(properties.RuntimeVersion)
	return Runtime{
		Name:    vk.GoString(properties.RuntimeName[:]),
		Version: fmt.Sprintf("%d.%d.%d", major, minor, patch),
		System:  i.systemName,
		EyeSize: i.recommended,
		Binding: i.extensions[0],
		HasMask: i.has(xr.KHRVisibilityMaskExtensionName),
		Floor:   floor,
	}, nil
}
