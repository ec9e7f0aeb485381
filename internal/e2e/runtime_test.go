package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestARuntimeIsChosenForOneRun(t *testing.T) {
	m := rigged(t)
	monado := m.getenv("XR_RUNTIME_JSON")
	m = m.with("XR_RUNTIME_JSON=", "XDG_CONFIG_HOME="+m.path("config"))
	check(t, os.MkdirAll(m.path("config/openxr/1"), 0o777))
	m.write("config/openxr/1/active_runtime.json", []byte(`{"file_format_version": "1.0.0", "runtime": {"name": "Hollow", "library_path": "libhollow.so"}}`))
	m.write("config/openxr/1/rig.json", []byte(`{"file_format_version": "1.0.0", "runtime": {"name": "Test Rig", "library_path": "`+filepath.Dir(monado)+`/libopenxr_monado.so"}}`))

	m.run("--require-xr").exited(1).said("no OpenXR runtime is available")
	m.run("--runtime", monado, "--frames", "1", "--eye-size", "64x64").succeeded().said("frames shown in the headset: 1")
	info := m.run("info", "--runtime", "test-rig").succeeded().String()
	for _, want := range []string{"OpenXR runtime: Monado", "active_runtime.json (active)", "rig.json (chosen for this run)"} {
		if !strings.Contains(info, want) {
			t.Errorf("no %q in %s", want, info)
		}
	}

	// There is a display, and none of these may step down to it.
	m.run("--runtime", "hollow", "--frames", "1").exited(1).said("no OpenXR runtime is available")
	m.run("--runtime", "absent", "--frames", "1").exited(1).said(`there is no OpenXR runtime "absent"`, "test-rig: ")
	m.run("report", "--runtime", "absent.json").exited(1).said("the manifest does not exist")
	m.run("--runtime", "test-rig", "--desktop").exited(2).said("--runtime is for a headset")
}
