package report

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
)

// variables are named one by one, since any other may hold a secret, whatever its prefix.
var variables = []string{
	"VK_DRIVER_FILES", "VK_ICD_FILENAMES", "VK_ADD_DRIVER_FILES", "VK_LOADER_DRIVERS_SELECT", "VK_LOADER_DRIVERS_DISABLE",
	"VK_INSTANCE_LAYERS", "VK_LAYER_PATH", "VK_ADD_LAYER_PATH", "VK_IMPLICIT_LAYER_PATH", "VK_ADD_IMPLICIT_LAYER_PATH",
	"VK_LOADER_LAYERS_ENABLE", "VK_LOADER_LAYERS_DISABLE", "VK_LOADER_LAYERS_ALLOW", "VK_LOADER_DEVICE_SELECT", "VK_LOADER_DEBUG",
	"XR_RUNTIME_JSON", "XR_API_LAYER_PATH", "XR_ENABLE_API_LAYERS", "XR_LOADER_DEBUG",
	"VRRENDER_ASSETS", "VRRENDER_EXIT_TIME", "VRRENDER_GPU_TIME", "VRRENDER_RENDERDOC", "VRRENDER_VIDEO_MEMORY", "VRRENDER_XR_DISABLE",
}

// System describes the program, the machine, and the variables that steer Vulkan, OpenXR and the program.
func System() []byte {
	text := fmt.Appendf(nil, "system: %s %s, %d CPUs\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	if build, ok := debug.ReadBuildInfo(); ok {
		text = fmt.Appendf(text, "version: %s\n\n%s", build.Main.Version, build)
	}
	text = append(text, "\nvariables:\n"...)
	for _, name := range variables {
		if value, set := os.LookupEnv(name); set {
			text = fmt.Appendf(text, "%s=%s\n", name, value)
		}
	}
	return text
}
