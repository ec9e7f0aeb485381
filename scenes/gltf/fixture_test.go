package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// properties is the top level of a glTF file, each value as JSON text.
type properties map[string]string

var corners = []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}

// triangle is the smallest file that draws something. Tests vary it.
var triangle = properties{
	"asset":       `{"version":"2.0"}`,
	"scenes":      `[{"nodes":[0]}]`,
	"nodes":       `[{"mesh":0}]`,
	"meshes":      `[{"primitives":[{"attributes":{"POSITION":0}}]}]`,
	"accessors":   `[{"bufferView":0,"componentType":5126,"type":"VEC3","count":3}]`,
	"bufferViews": `[{"buffer":0,"byteLength":36}]`,
}.withBuffer(corners)

func (p properties) with(changes properties) properties {
	changed := maps.Clone(p)
	maps.Copy(changed, changes)
	return changed
}

// withBuffer embeds the slices one after another, with a buffer view for each.
func (p properties) withBuffer(parts ...any) properties {
	var data []byte
	var views []string
	for _, part := range parts {
		views = append(views, fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d}`, len(data), binary.Size(part)))
		data = append(data, pack(part)...)
	}
	return p.with(properties{
		"buffers":     fmt.Sprintf(`[{"byteLength":%d,"uri":%q}]`, len(data), dataURI(data)),
		"bufferViews": list(views...),
	})
}

// withAccessor adds accessors[1] after the triangle's positions, over data in bufferViews[1].
func (p properties) withAccessor(accessor string, data any) properties {
	accessors := strings.TrimSuffix(triangle["accessors"], "]") + `,{"bufferView":1,` + accessor + "}]"
	return p.withBuffer(corners, data).with(properties{"accessors": accessors})
}

func (p properties) withPrimitives(primitives ...string) properties {
	return p.with(properties{"meshes": `[{"primitives":` + list(primitives...) + `}]`})
}

// withZeros adds an accessor that has no data.
func (p properties) withZeros(kind string, count int) properties {
	return p.with(properties{"accessors": fmt.Sprintf(`%s,{"componentType":5126,"type":%q,"count":%d}]`, strings.TrimSuffix(p["accessors"], "]"), kind, count)})
}

// withMaterial gives the triangle UVs too.
func (p properties) withMaterial(material string) properties {
	primitive := fmt.Sprintf(`{"attributes":{"POSITION":0,"TEXCOORD_0":%d,"TEXCOORD_1":%[1]d},"material":0}`, strings.Count(p["accessors"], `"type"`))
	return p.withZeros("VEC2", 3).withPrimitives(primitive).with(properties{"materials": list(material)})
}

// withImage uses one image as both the base colour and the normal map.
func (p properties) withImage(uri string) properties {
	return p.withMaterial(`{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}},"normalTexture":{"index":0}}`).
		with(properties{"textures": `[{"source":0}]`, "images": `[{"uri":` + string(must(json.Marshal(uri))) + `}]`})
}

func (p properties) withLights(lights ...string) properties {
	return p.with(properties{"extensions": `{"KHR_lights_punctual":{"lights":` + list(lights...) + `}}`})
}

func (p properties) text() []byte {
	var members []string
	for _, name := range slices.Sorted(maps.Keys(p)) {
		members = append(members, fmt.Sprintf("%q:%s", name, p[name]))
	}
	return []byte("{" + strings.Join(members, ",\n") + "}")
}

func (p properties) glb(binaryChunk []byte) []byte {
	text := p.with(properties{"buffers": fmt.Sprintf(`[{"byteLength":%d}]`, len(binaryChunk))}).text()
	text = append(text, "   "[:-len(text)&3]...)
	chunks := slices.Concat(
		pack(uint32(len(text))), []byte("JSON"), text,
		pack(uint32(len(binaryChunk))), []byte("BIN\x00"), binaryChunk)
	return slices.Concat([]byte("glTF"), pack([]uint32{2, uint32(12 + len(chunks))}), chunks)
}

func list(entries ...string) string { return "[" + strings.Join(entries, ",") + "]" }

// numbered formats the pattern with each number below count.
func numbered(count int, pattern string) []string {
	entries := make([]string, count)
	for i := range entries {
		entries[i] = fmt.Sprintf(pattern, i)
	}
	return entries
}

func pack(data any) []byte { return must(binary.Append(nil, binary.LittleEndian, data)) }

func dataURI(data []byte) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
}

func encodePNG(picture image.Image) []byte {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		panic(err)
	}
	return encoded.Bytes()
}

var smallPNG = encodePNG(image.NewGray(image.Rect(0, 0, 3, 2)))

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// failer is what testing.T and rapid.T have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func writeFile(t failer, folder, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatalf("%v", err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatalf("%v", err)
	}
	return path
}

func read(data []byte, directory string, warn func(message string)) (*scenes.Scene, error) {
	return convert(openBytes(data), directory, Choice{}, warn)
}

func mustLoad(t failer, path string) (scene *scenes.Scene, warnings []string) {
	t.Helper()
	scene, err := Load(path, func(message string) { warnings = append(warnings, message) })
	if err != nil {
		t.Fatalf("%v", err)
	}
	checkPromises(t, scene)
	return scene, warnings
}

// scene reads a file that is complete in itself and gives no warning.
func (p properties) scene(t failer) *scenes.Scene {
	t.Helper()
	scene, err := read(p.text(), "", func(message string) { t.Fatalf("warning: %s", message) })
	if err != nil {
		t.Fatalf("%v", err)
	}
	checkPromises(t, scene)
	return scene
}

// checkPromises tests what package scenes says of every scene.
func checkPromises(t failer, scene *scenes.Scene) {
	t.Helper()
	checked := map[*scenes.Mesh]bool{}
	for _, instance := range scene.Instances {
		mesh := instance.Mesh
		if !inRange(instance.Transform[:]) || instance.Material == nil {
			t.Fatalf("bad instance %v", instance)
		}
		if normalMapUVs(instance.Material).present && mesh.Tangents == nil {
			t.Fatalf("a normal map has no tangents")
		}
		if !checked[mesh] {
			checked[mesh] = true
			checkMesh(t, mesh)
		}
	}
	checkMotions(t, scene)
	for _, light := range scene.Lights {
		if !isUnit(light.Direction) || !inRange(light.Intensity[:]) {
			t.Fatalf("bad light %v", light)
		}
	}
	if view := scene.Viewpoint(); !(view.LookAt.Sub(view.Position).Len() > 0) {
		t.Fatalf("the viewpoint %v has no direction", view)
	}
}

func checkMesh(t failer, mesh *scenes.Mesh) {
	t.Helper()
	count := len(mesh.Positions)
	if len(mesh.Indices) == 0 || len(mesh.Indices)%mesh.Topology.Corners() != 0 || int(slices.Max(mesh.Indices)) >= count {
		t.Fatalf("bad indices for %d vertices: %v", count, mesh.Indices)
	}
	for _, length := range []int{len(mesh.Tangents), len(mesh.UVs[0]), len(mesh.UVs[1]), len(mesh.Colours), len(mesh.Influences)} {
		if length != 0 && length != count {
			t.Fatalf("an attribute has %d values for %d positions", length, count)
		}
	}
	for _, target := range mesh.Targets {
		if (len(target.Positions)+len(target.Normals)+len(target.Tangents))%count != 0 {
			t.Fatalf("a target does not match %d positions: %v", count, target)
		}
	}
	for i, position := range mesh.Positions {
		for axis, value := range position {
			if !(mesh.Bounds.Min[axis] <= value && value <= mesh.Bounds.Max[axis]) {
				t.Fatalf("%v is outside %v", position, mesh.Bounds)
			}
		}
		if !isUnit(mesh.Normals[i]) {
			t.Fatalf("normal %v is not of unit length", mesh.Normals[i])
		}
	}
	for _, tangent := range mesh.Tangents {
		if !isUnit(tangent.Vec3()) || mgl32.Abs(tangent.W()) != 1 {
			t.Fatalf("bad tangent %v", tangent)
		}
	}
}

func isUnit(v mgl32.Vec3) bool { return math.Abs(float64(v.Len())-1) < 1e-4 }

func wantNear(t failer, what string, got, want mgl32.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() <= 1e-4*max(1, want.Len())) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func wantEqual[T comparable](t failer, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %+v, want %+v", what, got, want)
	}
}

func wantSlice[T comparable](t failer, what string, got, want []T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("%s are %v, want %v", what, got, want)
	}
}

func wantMention(t failer, message string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(message, phrase) {
			t.Fatalf("%q does not mention %q", message, phrase)
		}
	}
}

// cornerPositions lists the corners of each triangle in turn.
func cornerPositions(mesh *scenes.Mesh) (positions []mgl32.Vec3) {
	for _, vertex := range mesh.Indices {
		positions = append(positions, mesh.Positions[vertex])
	}
	return positions
}
