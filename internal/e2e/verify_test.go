package e2e

import (
	"strings"
	"testing"
)

// printed checks for each text on standard output, whatever the spacing of its columns.
func (r result) printed(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(strings.Join(strings.Fields(r.stdout), " "), text) {
			r.t.Errorf("want %q on standard output from %v", text, r)
		}
	}
}

func TestVerifyPrintsItsTableAndExitsByIt(t *testing.T) {
	m := bare(t)
	m.run("verify", "--validate", "--differences", ".").succeeded().valid().
		said("at 369x400 an eye, reduced").
		printed("check pass worst difference tolerance result", "stereo lighting 0%", "occlusion culling cull 0% 0.5% ok")
	if left := m.tool("ls", "-A"); left != "" {
		t.Errorf("a run that passed left %s", left)
	}

	m.write("empty.gltf", []byte(`{"asset": {"version": "2.0"}, "scenes": [{}]}`))
	m.run("verify", "empty.gltf", "--render-scale", "0.02").exited(1).
		said("at 41x45 an eye\n", "the stereo check failed", "--look-at").printed("FAILED: no opaque surface")
	m.run("verify", "--differences", "absent").refused(1, "absent", "create it first")
	m.run("verify", "--frames", "3").refused(2, "unknown flag", "verify --help")
}
