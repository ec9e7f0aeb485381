package e2e

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"vrrender/internal/diagnose/bench"
)

func TestBenchMeasuresWhatEachFeatureSaves(t *testing.T) {
	// With exposure fixed and no bloom, nothing carries the periphery's error into the centre.
	run := bare(t).run(append([]string{
		"bench", "--json", "--validate", "--scene", "city:0.002", "--eye-size", "192x192", "--frames", "2",
		"--exposure", "0", "--bloom=false", "--ao=false", "--aa", "off", "--foveation", "off",
	}, untraced...)...).succeeded().valid()
	var results []bench.Result
	check(t, json.Unmarshal([]byte(run.stdout), &results))
	cases := map[string]bench.Result{}
	for _, r := range results {
		cases[r.Case] = r
		if r.Frames != 2 || r.EyeWidth != 192 || r.GPU.Median <= 0 || r.VideoMemory.Allocated == 0 || r.Load != results[0].Load {
			t.Errorf("implausible: %+v", r)
		}
	}
	if len(cases) != 20 {
		t.Fatalf("got %d cases from %v", len(cases), run)
	}
	if start, behind := cases["start"].TrianglesDrawn, cases["behind"].TrianglesDrawn; behind >= start {
		t.Errorf("%d triangles facing the houses, and %d facing away", start, behind)
	}
	if frustum, occlusion := cases["culling-frustum"].Saving, cases["culling-occlusion"].Saving; occlusion.Triangles <= frustum.Triangles {
		t.Errorf("frustum culling saves %+v, and occlusion culling %+v", frustum, occlusion)
	}
	if saving := cases["mask-on"].Saving; saving.Fragments <= 0 {
		t.Errorf("the mask saves %+v", saving)
	}
	if high := cases["foveation-high"].Error; high.Centre > 0.1 || high.Whole <= 0.1 {
		t.Errorf("high foveation has the error %+v, want it in the periphery alone", high)
	}
}

func TestBenchPrintsTablesOfTheChosenCases(t *testing.T) {
	run := bare(t).run(append([]string{"bench", "--case", "left", "--eye-size", "32x32", "--frames", "1"}, untraced...)...).succeeded()
	if !strings.Contains(run.stdout, "left") || !strings.Contains(run.stdout, "gbuffer") || strings.Contains(run.stdout, "walk") {
		t.Errorf("want the passes of one case from %v", run)
	}
}

func TestBenchTimesOnlySettledFrames(t *testing.T) {
	m := bare(t)
	run := m.run(append([]string{"bench", "--json", "--case", "left,walk", "--frames", "2"}, m.cornerScene()...)...).succeeded().said("settles after only")
	var results []bench.Result
	check(t, json.Unmarshal([]byte(run.stdout), &results))
	if len(results) != 2 || slices.ContainsFunc(results, func(r bench.Result) bool { return r.Settled == nil || r.SettlingGPU != nil }) {
		t.Errorf("want two cases with no frame of settling from %v", run)
	}
}

func TestBenchRefusesBadNames(t *testing.T) {
	m := bare(t)
	m.run("bench", "--case", "sprint").exited(2).said(`no case "sprint"`, "foveation-high")
	for _, scene := range []string{"city:0", "city:5", "city:NaN", "city:"} {
		m.run("bench", "--scene", scene).exited(1).said("from 0.001 to 4")
	}
	for _, scene := range []string{"lamps:-1", "lamps:1e9", "lamps:"} {
		m.run("bench", "--scene", scene).exited(1).said("a number of lamps from 0 to")
	}
}
