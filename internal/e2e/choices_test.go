package e2e

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes/sky"
)

// writeShowroom writes a white square of 2 m that faces +Z and a sun of 50,000 lux, with two of each thing to choose.
// The first animation slides it 4 m to the right in 4 s, and the second lifts it as far.
func (m machine) writeShowroom() (name string) {
	m.t.Helper()
	name = "shop.gltf"
	numbers, err := binary.Append(nil, binary.LittleEndian, []float32{
		-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0, // corners
		0, 4, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 4, 0, // times, and two moves
	})
	check(m.t, err)
	m.write(name, fmt.Appendf(nil, `{
		"asset": {"version": "2.0"}, "scenes": [{"name": "Shop", "nodes": [0, 1, 4, 3]}],
		"extensions": {
			"KHR_lights_punctual": {"lights": [{"type": "directional", "intensity": 50000}]},
			"KHR_materials_variants": {"variants": [{"name": "赤##100%%"}, {"name": "Green\u001b[2J"}]}},
		"nodes": [{"mesh": 0}, {"camera": 0, "translation": [0, 0, 3]}, {"camera": 1, "name": "Far", "translation": [0, 0, 9]},
			{"extensions": {"KHR_lights_punctual": {"light": 0}}}, {"children": [2]}],
		"cameras": [{"type": "perspective", "name": "Near"}, {"type": "perspective"}],
		"animations": [
			{"name": "Slide", "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}], "samplers": [{"input": 1, "output": 2}]},
			{"name": "Lift", "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}, {"sampler": 1, "target": {"node": 4, "path": "translation"}}],
				"samplers": [{"input": 1, "output": 3}, {"input": 1, "output": 2}]}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0,
			"extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}, {"material": 2, "variants": [1]}]}}}]}],
		"materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}},
			{"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorFactor": [1, 0, 0, 1]}},
			{"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorFactor": [0, 1, 0, 1]}}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]},
			{"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 2, "type": "SCALAR"},
			{"bufferView": 0, "byteOffset": 80, "componentType": 5126, "count": 2, "type": "VEC3"},
			{"bufferView": 0, "byteOffset": 104, "componentType": 5126, "count": 2, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 128}],
		"buffers": [{"byteLength": 128, "uri": "data:application/octet-stream;base64,%s"}]}`, base64.StdEncoding.EncodeToString(numbers)))
	return name
}

func TestFlagsChooseACameraAndAnAnimation(t *testing.T) {
	m := bare(t)
	m.writeProfile("eyes.json", "")
	showroom := []string{m.writeShowroom(), "--headset", "eyes.json", "--eye-size", "120x100", "--show", "albedo", "--foveation", "off", "--time", "1"}
	for arguments, square := range map[string]mgl32.Vec3{ // from the eye
		"":                              {1, 0, -3},
		"--camera Far --animation Lift": {-1, 1, -9},
		"--camera 1 --animation none":   {0, 0, -9},
		"--camera Near --animation 1":   {0, 1, -3},
	} {
		m.glance(slices.Concat(showroom, strings.Fields(arguments), []string{"--screenshot", "eyes.png"})...).succeeded()
		across, up := 60/math.Tan(0.8)/float64(-square.Z()), 50/math.Tan(0.7)/float64(-square.Z())
		want := spot{60 + across*float64(square.X()), 50 - up*float64(square.Y()), 4 * across * up}
		if got := findSpot(m.picture("eyes.png"), image.Rect(0, 0, 120, 100)); !(math.Hypot(got.x-want.x, got.y-want.y) < 1 && math.Abs(got.pixels/want.pixels-1) < 0.2) {
			t.Errorf("with %q the square is at %+v, want %+v", arguments, got, want)
		}
	}
	m.glance("shop.gltf", "--camera", "2").refused(1, `no camera "2"`, `0 "Near", 1 "Far"`)
	m.glance("shop.gltf", "--animation", "Spin").refused(1, `no animation "Spin"`, `0 "Slide", 1 "Lift"`)
	m.glance("shop.gltf", "--variant", "Blue").refused(1, `no variant "Blue"`, `0 "赤##100%", 1 "Green\x1b[2J"`)
	m.glance("lamps:0", "--camera", "0").refused(1, "it has none")
}

func TestInfoListsWhatAFileHolds(t *testing.T) {
	m := bare(t)
	r := m.run("info", m.writeShowroom()).succeeded()
	words := strings.Join(strings.Fields(r.stdout), " ")
	for _, want := range []string{
		"Device 0", `scenes 0 "Shop"`, `cameras 0 "Near": --position 0,0,3 --look-at 0,0,2 1 "Far"`, `variants 0 "赤##100%" 1 "Green\x1b[2J"`,
		`animations 0 "Slide" 1 "Lift"`, "triangles 2", "duration 4 s",
	} {
		if !strings.Contains(words, want) || strings.Contains(words, "\x1b") {
			t.Errorf("want %q, and no control character, from %v", want, r)
		}
	}
	m.writeQuad("tag.gltf", `"scale": [0.01, 0.002, 1]`, 1)
	if r := m.run("info", "tag.gltf").succeeded(); !strings.Contains(r.stdout, "0.02 x 0.004 x 0 m") || r.stderr != "" {
		t.Errorf("want its true size and no message from %v", r)
	}
	m.run("info", "absent.glb").refused(1, "absent.glb")
	m.run("info", "tag.gltf", "--save-headset", "./tag.gltf").refused(1, "would replace")
}

func TestFlagsMoveTheSunAndFitTheEnvironmentToIt(t *testing.T) {
	m := bare(t)
	m.write("grey.hdr", append([]byte("#?RADIANCE\n\n-Y 2 +X 4\n"), bytes.Repeat([]byte{128, 128, 128, 129}, 8)...))
	const lux, fitted = 50000, 3100
	for arguments, want := range map[string]struct{ sky, square float64 }{
		"":                                      {fitted, fitted + lux/math.Pi},
		"--environment-strength 2":              {2, lux / math.Pi},
		"--environment-strength 2 --sun 240,30": {2, lux / math.Pi * math.Cos(30*degree) * math.Cos(60*degree)},
		"--environment-strength 100 --sun 180,-20": {0.01, 0.01},
	} {
		r := m.glance(append(strings.Fields(arguments), m.writeShowroom(), "--environment", "grey.hdr", "--mask=false", "--screenshot", "eyes.hdr")...).succeeded()
		if said := strings.Contains(r.stderr, "its strength is 3100"); said != (arguments == "") {
			t.Errorf("want the fitted strength said only if none was given, from %v", r)
		}
		picture, err := sky.LoadRadiance(m.path("eyes.hdr"))
		check(t, err)
		if sky, square := float64(picture.At(4, 3).Y()), float64(picture.At(27, 17).Y()); !(math.Abs(sky/want.sky-1) < 0.03 && math.Abs(square/want.square-1) < 0.06) {
			t.Errorf("with %q the sky has %v cd/m² and the square %v, want %+v", arguments, sky, square, want)
		}
	}
}
