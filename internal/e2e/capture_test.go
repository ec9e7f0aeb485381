package e2e

import (
	"bytes"
	"encoding/xml"
	"image"
	"path/filepath"
	"strings"
	"testing"
)

// recorded is a Vulkan call in RenderDoc's XML, or one of its arguments.
type recorded struct {
	Name    string     `xml:"name,attr"`
	Value   string     `xml:",chardata"`
	Members []recorded `xml:",any"`
}

// find returns the value of the first member of that name, however deep.
func (r recorded) find(name string) string {
	if r.Name == name {
		return r.Value
	}
	for _, member := range r.Members {
		if value := member.find(name); value != "" {
			return value
		}
	}
	return ""
}

func (m machine) recordedCalls(capture string) []recorded {
	m.t.Helper()
	m.tool("renderdoccmd", "convert", "-f", capture, "-o", "capture.xml", "-c", "xml")
	var file struct {
		Calls []recorded `xml:"chunks>chunk"`
	}
	check(m.t, xml.Unmarshal(m.read("capture.xml"), &file))
	return file.Calls
}

func TestAnOffscreenCaptureReadsBack(t *testing.T) {
	m := bare(t)
	r := m.glance(append(traced, "--frames", "2", "--capture", "2", "--capture-path", "second", "--screenshot", "eyes.png")...).succeeded()
	capture := strings.TrimSuffix(r.stdout, "\n")
	if !strings.HasPrefix(capture, "second") || !strings.HasSuffix(capture, ".rdc") {
		t.Fatalf("want the capture's path from %v", r)
	}
	calls := m.recordedCalls(capture)
	checkPasses(t, calls)
	checkNames(t, calls)
	m.checkLayers(capture, m.picture("eyes.png"))
}

// checkPasses wants all work under a label, and both eyes drawn at once by all but the sun's shadow passes.
func checkPasses(t *testing.T, calls []recorded) {
	var labels []string
	stereoPasses := 0
	for _, call := range calls {
		label := strings.Join(labels, "/")
		switch {
		case call.Name == "vkCmdBeginDebugUtilsLabelEXT":
			labels = append(labels, call.find("pLabelName"))
		case call.Name == "vkCmdEndDebugUtilsLabelEXT":
			labels = labels[:len(labels)-1]
		case label == "" && (strings.HasPrefix(call.Name, "vkCmdDraw") || strings.HasPrefix(call.Name, "vkCmdDispatch")):
			t.Errorf("a %s has no label", call.Name)
		case call.Name == "vkCmdBeginRendering" && !strings.HasPrefix(label, "shadows"):
			stereoPasses++
			if mask := call.find("viewMask"); label == "" || mask != "3" {
				t.Errorf("the pass %q has viewMask %s, want a label and 3", label, mask)
			}
		}
	}
	if stereoPasses < 2 {
		t.Errorf("found %d passes for the eyes, too few for a deferred frame", stereoPasses)
	}
}

func checkNames(t *testing.T, calls []recorded) {
	names := map[string]string{}
	for _, call := range calls {
		if call.Name == "vkSetDebugUtilsObjectNameEXT" {
			names[call.find("Object")] = call.find("ObjectName")
		}
	}
	for creator, result := range map[string]string{
		"vkCreateImage": "Image", "vkCreateBuffer": "Buffer",
		"vkCreateGraphicsPipelines": "Pipeline", "vkCreateComputePipelines": "Pipeline",
	} {
		created := 0
		for _, call := range calls {
			if call.Name != creator {
				continue
			}
			created++
			if id := call.find(result); names[id] == "" {
				t.Errorf("%s %s has no name", result, id)
			}
		}
		if created == 0 {
			t.Errorf("the capture holds no %s", creator)
		}
	}
}

// checkLayers replays the capture, and wants the screenshot's two eyes in the target's two layers.
func (m machine) checkLayers(capture string, screenshot image.Image) {
	script, err := filepath.Abs("testdata/read_layers.py")
	check(m.t, err)
	m.tool("/usr/bin/python3", script, capture, "offscreen eyes", "layer")
	layers := [][]byte{m.read("layer0"), m.read("layer1")}
	if bytes.Equal(layers[0], layers[1]) {
		m.t.Error("the two layers are the same")
	}
	width, height := screenshot.Bounds().Dx()/2, screenshot.Bounds().Dy()
	for eye, layer := range layers {
		shown := func(x, y int) [3]byte {
			r, g, b, _ := screenshot.At(eye*width+min(max(x, 0), width-1), y).RGBA()
			return [3]byte{byte(r), byte(g), byte(b)}
		}
		// The wide view reaches this far under the mask, which only a screenshot blacks out.
		const reach, side = 3, 7
		onRim := func(x, y int) (near bool) {
			for n := range side * side {
				near = near || shown(x+n%side-reach, y+n/side-reach) != [3]byte{}
			}
			return near && shown(x, y) == [3]byte{}
		}
		for n := range width * height {
			x, y := n%width, n/width
			if got, want := [3]byte(layer[4*n:]), shown(x, y); got != want && !onRim(x, y) {
				m.t.Fatalf("at (%d, %d) layer %d holds %v, and the screenshot %v", x, y, eye, got, want)
			}
		}
	}
}

func TestACaptureRunsOnToItsFrame(t *testing.T) {
	m := bare(t)
	m.run("--offscreen", "--eye-size", "16x16", "--show", "albedo", "--capture", "5", "--stats", "frames.json").succeeded()
	if frames := m.statistics("frames.json").Frames; frames < 5 {
		t.Errorf("drew %d frames, want at least 5", frames)
	}
}

func TestACaptureSaysThatItSilencesValidation(t *testing.T) {
	bare(t).glance("--capture", "1", "--validate").succeeded().said("not validated")
}
