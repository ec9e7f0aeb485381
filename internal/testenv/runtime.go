package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// WithRuntime reports whether the rig's OpenXR runtime is there. If not, it runs
// the test again, in a process that has one, and the caller should just return.
func WithRuntime(t *testing.T) bool {
	t.Helper()
	if os.Getenv("XR_RIG_PID") != "" {
		return true
	}
	rig := filepath.Join(repositoryRoot(t), "scripts", "xr-rig")
	again := exec.CommandContext(t.Context(), rig, "run", os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=5m")
	if output, err := again.CombinedOutput(); err != nil {
		t.Errorf("with a runtime: %v\n%s", err, output)
	}
	return false
}
