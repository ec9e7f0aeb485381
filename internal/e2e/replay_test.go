package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"vrrender/internal/diagnose/bench"
)

// pathFrame is a frame of a head at (0, 0, 3) that faces -Z, as a window would record it.
func pathFrame(seconds float64) string {
	return fmt.Sprintf("frame %v 0.01 0 0 3\neye 0 0 3 0 0 0 1 -0.7 0.7 0.7 -0.7 0 0 -1 0 0 -1\n", seconds)
}

func (m machine) writePath(lines ...string) {
	m.write("a.path", []byte("vrrender-path 1\n"+strings.Join(lines, "\n")+"\nend\n"))
}

// writeTwoSquares writes two squares. Both have a red variant, and an animation moves the one called "Lid".
func (m machine) writeTwoSquares() {
	m.writeQuad("room.gltf", `"name": "Lid", "translation": [1.1, 0, 0]}, {"mesh": 0, "translation": [-1.1, 0, 0]`, 0.5)
	m.write("room.gltf", []byte(strings.NewReplacer(
		`"nodes": [0]}]`, `"nodes": [0, 1]}], "extensions": {"KHR_materials_variants": {"variants": [{"name": "Red"}]}}, "extensionsUsed": ["KHR_materials_variants"],
			"animations": [{"name": "Slide", "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}], "samplers": [{"input": 1, "output": 2}]}]`,
		`"material": 0}`, `"material": 0, "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}}`,
		`1]}}],`, `1]}}, {"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],`,
		// The corners serve as keys: the times are 0 and 1, and the places the first two corners.
		`"max": [1, 1, 0]}]`, `"max": [1, 1, 0]}, {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
			{"bufferView": 0, "componentType": 5126, "count": 2, "type": "VEC3"}]`,
	).Replace(string(m.read("room.gltf")))))
}

func TestAReplayDrawsWhatWasRecorded(t *testing.T) {
	m := bare(t)
	m.writeTwoSquares()
	draw := func(arguments ...string) []byte {
		m.glance(append(arguments, "room.gltf", "--floor=false", "--eye-size", "96x96", "--frames", "5", "--mask=false", "--screenshot", "last.png")...).succeeded()
		return m.read("last.png")
	}
	recorded := draw("--record", "a.path", "--headset", "canted", "--position", "0.5,0.2,3", "--look-at", "0,0,0", "--gaze", "15,5", "--sun", "170,30", "--variant", "Red")
	if !bytes.Equal(draw("--replay", "a.path", "--record", "b.path", "--position", "9,9,9"), recorded) {
		t.Error("the replay's picture is not the recorded one")
	}
	if a, b := m.read("a.path"), m.read("b.path"); !bytes.Equal(a, b) {
		t.Errorf("a recording of the replay is\n%s\nwant\n%s", b, a)
	}
	if bytes.Equal(draw("--position", "9,9,9"), recorded) {
		t.Error("the picture is the same with no replay")
	}
	if capture := m.glance("room.gltf", "--show", "albedo", "--replay", "a.path", "--frames", "9", "--capture", "5").succeeded(); !strings.Contains(capture.stdout, ".rdc") {
		t.Errorf("want a capture from %v", capture)
	}
	m.glance("--replay", "a.path", "--record", "a.path").refused(1, "which this run reads")
	m.glance("--replay", "a.path", "--frames", "9", "--capture", "6").refused(1, "has only 5 frames")
	m.write("a.path", bytes.Replace(m.read("a.path"), []byte("frame 0 "), []byte("frame zero "), 1))
	m.glance("--replay", "a.path").refused(1, "a.path:5: number 1 of frame")
}

func TestARecordingReplacesOnlyAnother(t *testing.T) {
	m := bare(t)
	m.writeTwoSquares()
	model := m.read("room.gltf")
	m.glance("--record", "room.gltf").refused(1, "is no head's path")
	if !bytes.Equal(m.read("room.gltf"), model) {
		t.Error("the model was replaced")
	}
	m.writePath(pathFrame(7))
	if m.glance("room.gltf", "--show", "albedo", "--record", "a.path").succeeded(); bytes.Contains(m.read("a.path"), []byte("frame 7")) {
		t.Error("the older path is still there")
	}
}

func TestEachChangeInAPathDoesWhatItsFlagDoes(t *testing.T) {
	m := bare(t)
	m.writeTwoSquares()
	draw := func(arguments ...string) []byte {
		m.glance(append(arguments, "room.gltf", "--position", "0,0,3", "--look-at", "0,0,0", "--show", "albedo", "--frames", "9", "--screenshot", "last.png")...).succeeded()
		return m.read("last.png")
	}
	plain := draw("--time", "0.75")
	for change, flags := range map[string][]string{
		`hide 0 "Lid"`: {"--hide", "Lid"}, "section 0.25": {"--section", "0.25"}, `variant "Red"`: {"--variant", "Red"}, `animation "none"`: {"--animation", "none"},
	} {
		m.writePath(pathFrame(0), change, pathFrame(0.75))
		want := draw(append(flags, "--time", "0.75")...)
		if got := draw("--replay", "a.path", "--record", "b.path"); !bytes.Equal(got, want) || bytes.Equal(want, plain) {
			t.Errorf("%s does not draw what %s does, or that does nothing", change, flags)
		}
		if again := string(m.read("b.path")); !strings.Contains(again, "\n"+change+"\nframe 0.75 ") || strings.Count(again, "\nframe") != 2 {
			t.Errorf("%s is recorded as\n%s", change, again)
		}
	}
	m.writePath("section 0.25", `hide 0 "Lid"`, pathFrame(0), "section none", `show 0 "Lid"`, pathFrame(0.75))
	if !bytes.Equal(draw("--replay", "a.path"), plain) {
		t.Error("what was put back is missing")
	}
	for change, want := range map[string]string{`hide 0 "Roof"`: "no part 0", "light-off 9": "no light 9", `variant "Blue"`: "no variant", `animation "Run"`: "no animation", `environment "gone.hdr"`: "gone.hdr"} {
		for line, path := range map[string][]string{"a.path:3: ": {"sun 0 45", change, pathFrame(0)}, "a.path:6: ": {pathFrame(0), "sun 0 45", change, pathFrame(1)}} {
			m.writePath(path...)
			m.glance("room.gltf", "--show", "albedo", "--frames", "2", "--replay", "a.path", "--screenshot", "last.png").refused(1, line, want)
		}
	}
}

func TestBenchTimesAReplay(t *testing.T) {
	m := bare(t)
	m.writeTwoSquares()
	m.writePath(pathFrame(0), pathFrame(0.1), `hide 0 "Lid"`, pathFrame(0.2))
	var results []bench.Result
	run := m.run(append([]string{"bench", "room.gltf", "--json", "--floor=false", "--eye-size", "48x48", "--replay", "a.path"}, untraced...)...).succeeded()
	check(t, json.Unmarshal([]byte(run.stdout), &results))
	if len(results) != 1 || results[0].Case != "replay" || results[0].Frames != 3 || results[0].InstancesDrawn != 1 {
		t.Errorf("want three frames that end with one square, from %v", run)
	}
}

func TestAWindowAndAHeadsetFollowAPathAndThenTheirUser(t *testing.T) {
	m := rigged(t)
	m.writeTwoSquares()
	m.writePath(pathFrame(0), `variant "Red"`, pathFrame(0.25), `animation "none"`, pathFrame(0.5))
	for _, mode := range []string{"--desktop", "--require-xr"} {
		common := []string{"room.gltf", "--eye-size", "64x64", "--show", "albedo", "--position", "0,5,9"}
		m.run(slices.Concat(common, []string{mode, "--validate", "--frames", "5", "--replay", "a.path", "--record", "b.path"})...).succeeded().valid().said("the replay has ended")
		again := string(m.read("b.path"))
		if followed := regexp.MustCompile(`(?s)frame 0 0.01 0 0 3\n.*"Red"\nframe 0.25 0.01 0 0 3\n.*"none"\nframe 0.5 0.01 0 0 3\n`); !followed.MatchString(again) ||
			strings.Count(again, " 0.01 0 0 3\n") != 3 || strings.Count(again, "\nvariant") != 1 {
			t.Errorf("%s recorded\n%s", mode, again)
		}
		if m.run(append(common, "--offscreen", "--replay", "b.path", "--stats", "stats.json")...).succeeded(); m.statistics("stats.json").Frames != 5 {
			t.Errorf("offscreen, the path from %s has %d frames", mode, m.statistics("stats.json").Frames)
		}
	}
}
