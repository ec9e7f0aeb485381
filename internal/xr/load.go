package xr

import (
	"errors"
	"fmt"
	"runtime"
	"sync"

	"vrrender/internal/dynlib"
)

// Load opens the OpenXR loader and finds the commands that need no instance.
// Later calls repeat the first one's answer.
func Load() error { return loadOnce() }

var loadOnce = sync.OnceValue(func() error {
	library, err := dynlib.Open(loaderName())
	if err != nil {
		return fmt.Errorf("open the OpenXR loader: %w", err)
	}
	if !procGetInstanceProcAddr.Load(library.Symbol) {
		return errors.New("the OpenXR loader lacks xrGetInstanceProcAddr")
	}
	globalCommands.Load(Instance(0).lookUp)
	return nil
})

func loaderName() string {
	if runtime.GOOS == "windows" {
		return "openxr_loader.dll"
	}
	return "libopenxr_loader.so.1"
}

// LoadInstance finds the commands of an instance and of its enabled extensions.
func LoadInstance(instance Instance) { instanceCommands.Load(instance.lookUp) }

func (instance Instance) lookUp(name string) uintptr {
	address, err := GetInstanceProcAddr(instance, name)
	if err != nil {
		return 0 // its extension is not enabled
	}
	return address
}
