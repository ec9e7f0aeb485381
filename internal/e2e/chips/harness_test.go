//go:build linux

// Package chips tests the renderer on Mesa's drivers for GPUs that are not there.
// They compile and submit as on the real chip. Nothing executes, so there are no pixels.
package chips

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"vrrender/internal/gpu"
)

// chip is a name that xr-rig knows, and a part of the name that its driver gives it.
type chip struct {
	name, device string
	amd          bool
}

var (
	rx6800 = chip{"rx6800", "RADV NAVI21", true}
	chips  = []chip{rx6800, {"rx7900", "RADV NAVI31", true}, {"rtx3060", "NVK", false}}
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// report is what a driver told of its work.
type report struct {
	output string
	// spirvFolder has each shader that it compiled.
	spirvFolder string
}

// on runs the test again, in a process that has the chip's driver. There it calls work, and here check.
func (c chip) on(t *testing.T, work func(*gpu.Device), check func(report)) {
	if os.Getenv("XR_RIG_CHIP") == c.name {
		// Mesa numbers its dumps, and prints its statistics, without a lock.
		device, err := gpu.Open(gpu.Options{Validation: &gpu.Validation{Log: os.Stderr}, Choice: c.device, SerialCompile: true})
		must(t, err)
		// Open measures the shading rates, and here reads back whatever the memory held. The driver's word stands.
		adapters, err := device.Instance.Adapters()
		must(t, err)
		device.RateTexel, device.MaxFragment = adapters[0].RateTexel, adapters[0].MaxFragment
		work(device)
		device.Close()
		return
	}
	folder := t.TempDir()
	again := exec.CommandContext(t.Context(), "../../../scripts/xr-rig", "chip", c.name, os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), "MESA_SHADER_CACHE_DISABLE=true", "RADV_DEBUG=shaderstats", "MESA_SPIRV_DUMP_PATH="+folder)
	output, err := again.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
		t.Fatalf("on the %s: %v\n%s", c.name, err, statistics.ReplaceAll(output, nil))
	}
	check(report{string(output), folder})
}
