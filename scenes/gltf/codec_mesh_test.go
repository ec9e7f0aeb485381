package gltf

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/testenv"
	"vrrender/scenes"
	"vrrender/scenes/gltf/internal/codec"
)

const terrainSide = 120

func terrainHeight(x, z float32) float32 { return (x*x + z*z) / 2 }

// encodeTerrain has a maker's encoder convert a unit square of terrain, and returns the output's path.
func encodeTerrain(t *testing.T, side int, output, encoder string, options ...string) string {
	t.Helper()
	var text bytes.Buffer
	for i := range (side + 1) * (side + 1) {
		x, z := float32(i%(side+1))/float32(side), float32(i/(side+1))/float32(side)
		n := mgl32.Vec3{-x, 1, -z}.Normalize()
		fmt.Fprintf(&text, "v %f %f %f\nvt %f 0.5\nvn %f %f %f\n", x, terrainHeight(x, z), z, x, n[0], n[1], n[2])
	}
	for i := range side * side {
		a := 1 + i + i/side
		for _, face := range [][3]int{{a, a + side + 1, a + 1}, {a + 1, a + side + 1, a + side + 2}} {
			fmt.Fprintf(&text, "f %[1]d/%[1]d/%[1]d %[2]d/%[2]d/%[2]d %[3]d/%[3]d/%[3]d\n", face[0], face[1], face[2])
		}
	}
	folder := t.TempDir()
	output = filepath.Join(folder, output)
	arguments := append([]string{"-i", writeFile(t, folder, "terrain.obj", text.Bytes()), "-o", output}, options...)
	if said, err := exec.Command(encoder, arguments...).CombinedOutput(); err != nil {
		t.Fatalf("%s, which ./task setup installs: %v\n%s", encoder, err, said)
	}
	return output
}

func worldCorners(instance scenes.Instance) []mgl32.Vec3 {
	points := cornerPositions(instance.Mesh)
	for i, point := range points {
		points[i] = mgl32.TransformCoordinate(point, instance.Transform)
	}
	return points
}

// wantTerrain does not depend on the order of vertices or triangles, which encoders change.
func wantTerrain(t *testing.T, instance scenes.Instance, side int) {
	t.Helper()
	points := worldCorners(instance)
	wantEqual(t, "the number of corners", len(points), 6*side*side)
	for i, p := range points {
		normal := instance.Mesh.Normals[instance.Mesh.Indices[i]]
		if mgl32.Abs(p.Y()-terrainHeight(p.X(), p.Z())) > 2e-3 || normal.Dot(mgl32.Vec3{-p.X(), 1, -p.Z()}.Normalize()) < 0.999 {
			t.Fatalf("%v with the normal %v is not on the terrain", p, normal)
		}
	}
	for face := range slices.Chunk(points, 3) {
		if cells := face[1].Sub(face[0]).Cross(face[2].Sub(face[0])).Y() * float32(side*side); mgl32.Abs(cells-1) > 0.2 {
			t.Fatalf("%v is not half a cell that faces up", face)
		}
	}
}

func dracoPrimitive(view int) string {
	return fmt.Sprintf(`{"attributes":{"POSITION":0,"TEXCOORD_0":1,"NORMAL":0},"indices":2,"extensions":{%q:
		{"bufferView":%d,"attributes":{"POSITION":0,"TEXCOORD_0":1,"NORMAL":2}}}}`, dracoExtension, view)
}

// dracoTerrain's accessors have no data and wrong counts, as some exporters leave them.
var dracoTerrain = triangle.withPrimitives(dracoPrimitive(0)).with(properties{
	"extensionsRequired": `["` + dracoExtension + `"]`,
	"accessors": `[{"componentType":5126,"type":"VEC3","count":3},{"componentType":5126,"type":"VEC2","count":3},
		{"componentType":5123,"type":"SCALAR","count":3}]`,
})

func dracoStream(t *testing.T, side int, options ...string) []byte {
	return must(os.ReadFile(encodeTerrain(t, side, "terrain.drc", "draco_encoder", options...)))
}

func TestDracoAtEachLevel(t *testing.T) {
	for _, level := range []string{"0", "7", "10"} {
		instance := dracoTerrain.withBuffer(dracoStream(t, terrainSide, "-cl", level)).scene(t).Instances[0]
		wantTerrain(t, instance, terrainSide)
		for i, uv := range instance.Mesh.UVs[0] {
			if want := (mgl32.Vec2{instance.Mesh.Positions[i].X(), 0.5}); uv.Sub(want).Len() > 2e-3 {
				t.Fatalf("level %s: a UV is %v, want %v", level, uv, want)
			}
		}
	}
}

func TestDracoStreamsMayShareAccessors(t *testing.T) {
	parts := dracoTerrain.withBuffer(dracoStream(t, 2), dracoStream(t, 5)).
		withPrimitives(dracoPrimitive(0), dracoPrimitive(1), dracoPrimitive(0)).scene(t).Instances
	wantTerrain(t, parts[0], 2)
	wantTerrain(t, parts[1], 5)
	wantEqual(t, "the mesh of a repeated primitive", parts[2].Mesh, parts[0].Mesh)
}

func TestMeshoptFromGltfpackNeedsNoFallbackBuffer(t *testing.T) {
	for _, option := range []string{"-c", "-cc", "-cf"} {
		path := encodeTerrain(t, terrainSide, "terrain.gltf", "gltfpack", option)
		if option == "-cf" {
			if err := os.Remove(strings.TrimSuffix(path, "gltf") + "fallback.bin"); err != nil {
				t.Fatal(err)
			}
		}
		for _, prefix := range []string{"EXT_meshopt", "KHR_meshopt"} {
			text := bytes.ReplaceAll(must(os.ReadFile(path)), []byte("EXT_meshopt"), []byte(prefix))
			scene, _ := mustLoad(t, writeFile(t, filepath.Dir(path), "renamed.gltf", text))
			wantTerrain(t, scene.Instances[0], terrainSide)
		}
	}
}

func TestMeshoptFiltersAndIndexSequences(t *testing.T) {
	const count = 99
	for filter, c := range map[string]struct {
		kind componentType
		z, w float32
	}{
		"OCTAHEDRAL": {signedShort, 0.8, 1}, "QUATERNION": {signedShort, 0.48, 0.64},
		"EXPONENTIAL": {float, 0.8, 1}, "COLOR": {unsignedShort, 0.8, 1},
	} {
		size := c.kind.size()
		data := must(codec.Meshopt(codecFile(filter+".meshopt"), count, 4*size, "ATTRIBUTES", filter))
		for i := range count {
			sin, cos := math.Sincos(float64(i) / 70)
			for j, want := range []float32{0.6 * float32(cos), 0.6 * float32(sin), c.z, c.w} {
				if got := c.kind.number(c.kind.bits(data[(4*i+j)*size:]), true); !(mgl32.Abs(got-want) < 1e-3) {
					t.Fatalf("%s: component %d of element %d is %v, want %v", filter, j, i, got, want)
				}
			}
		}
	}
	data := must(codec.Meshopt(codecFile("INDICES.meshopt"), count, 4, "INDICES", "NONE"))
	for i := range uint32(count) {
		wantEqual(t, "an index", binary.LittleEndian.Uint32(data[4*i:]), i*i)
	}
}

func TestCompressedSamplesHaveThePlainOnesCorners(t *testing.T) {
	for compressed, plain := range map[string]string{
		"Box/glTF-Draco/Box.gltf":                  "Box/glTF/Box.gltf",
		"BoxTextured/glTF-Meshopt/BoxTextured.glb": "BoxTextured/glTF/BoxTextured.gltf",
	} {
		got, _ := mustLoad(t, testenv.Shared(t, "gltf", compressed))
		want, _ := mustLoad(t, testenv.Shared(t, "gltf", plain))
		left := worldCorners(got.Instances[0])
		for _, corner := range worldCorners(want.Instances[0]) {
			i := slices.IndexFunc(left, func(p mgl32.Vec3) bool { return p.Sub(corner).Len() < 1e-3 })
			if i < 0 {
				t.Fatalf("%s lacks a corner at %v", compressed, corner)
			}
			left = slices.Delete(left, i, i+1)
		}
		wantSlice(t, "the spare corners", left, nil)
	}
}

// meshoptPositions reads positions from a stream, with more properties that override the extension's.
func meshoptPositions(stream []byte, byteLength int, more string) properties {
	return triangle.withBuffer(stream).with(properties{"bufferViews": fmt.Sprintf(
		`[{"byteLength":%d,"extensions":{"KHR_meshopt_compression":{"buffer":0,"byteLength":%d,
		"count":99,"byteStride":16,"mode":"ATTRIBUTES","filter":"EXPONENTIAL"%s}}}]`, byteLength, len(stream), more)})
}

// dracoBomb starts an Edgebreaker mesh of 2²⁷ faces.
func dracoBomb() []byte {
	const vertices, faces, attributes, symbols, splits = 1 << 26, 1 << 27, 0, 1 << 27, 0
	stream := []byte("DRACO\x02\x02\x01\x01\x00\x00\x00")
	for _, count := range []uint64{vertices, faces, attributes, symbols, splits} {
		stream = binary.AppendUvarint(stream, count)
	}
	return append(stream, make([]byte, 64)...)
}

func TestBadCompressedMeshesAreRefused(t *testing.T) {
	const length = 99 * 16
	packed, draco := codecFile("EXPONENTIAL.meshopt"), dracoStream(t, 4)
	changedDraco := func(from, to string) properties {
		return dracoTerrain.withBuffer(draco).withPrimitives(strings.Replace(dracoPrimitive(0), from, to, 1))
	}
	for phrase, file := range map[string]properties{
		"bufferViews[0]: meshopt compression: the stream is damaged":   meshoptPositions(packed[:len(packed)/2], length, ""),
		"primitives[0]: " + dracoExtension + ": the stream is damaged": dracoTerrain.withBuffer(draco[:len(draco)/2]),

		"do not make a byteLength":  meshoptPositions(packed, length, `,"count":100`),
		"over the limit of 256 MiB": meshoptPositions(packed, 16e8, `,"count":1e8`),
		`mode "LINES" is unknown`:   meshoptPositions(packed, length, `,"mode":"LINES"`),
		`filter "BLUR" is unknown`:  meshoptPositions(packed, length, `,"filter":"BLUR"`),
		"a byteStride of 16":        meshoptPositions(packed, length, `,"filter":"QUATERNION"`),
		"not whole triangles":       meshoptPositions(packed, 16, `,"mode":"TRIANGLES","count":4,"byteStride":4`),
		"it ends at byte":           meshoptPositions(packed, length, `,"byteOffset":1`),
		"has no attribute 9":        changedDraco(`"POSITION":0,"TEXCOORD_0":1,"NORMAL":2`, `"POSITION":9,"TEXCOORD_0":1,"NORMAL":2`),
		"more than the limit of":    dracoTerrain.withBuffer(dracoBomb()),
	} {
		t.Run(phrase, func(t *testing.T) {
			_, err := read(file.text(), "", func(string) {})
			wantMention(t, fmt.Sprint(err), phrase)
		})
	}
}

func TestADracoAttributeThatTheStreamLacksIsLeftOut(t *testing.T) {
	file := dracoTerrain.withBuffer(dracoStream(t, 4))
	for id, phrase := range map[string]string{"9": "has no attribute 9", "1": "2 components instead of 3"} {
		scene, warnings := readWithWarnings(t, file.withPrimitives(strings.Replace(dracoPrimitive(0), `"NORMAL":2`, `"NORMAL":`+id, 1)).text(), "")
		wantMention(t, fmt.Sprint(warnings), "primitives[0]: NORMAL", phrase)
		wantEqual(t, "the number of triangles", countTriangles(scene), countTriangles(file.scene(t)))
	}
}

func TestDamagedCompressedMeshesAreRefusedOrSound(t *testing.T) {
	try := func(file properties) {
		if scene, err := read(file.text(), "", func(string) {}); err == nil {
			checkPromises(t, scene)
		}
	}
	damaged(dracoStream(t, 4), 150, func(stream []byte) { try(dracoTerrain.withBuffer(stream)) })
	damaged(codecFile("EXPONENTIAL.meshopt"), 150, func(stream []byte) { try(meshoptPositions(stream, 99*16, "")) })
}

func BenchmarkLoadDracoBox(b *testing.B) {
	path := testenv.Shared(b, "gltf", "Box/glTF-Draco/Box.gltf")
	b.ReportAllocs()
	for b.Loop() {
		must(Load(path, func(message string) { b.Error(message) }))
	}
}
