package gltf

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"
)

// The seed makes every run alike, unless -rapid.seed gives another.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

func TestAnyLayoutGivesTheSameTriangles(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) mgl32.Vec3 {
		return mgl32.Vec3(rapid.SliceOfN(rapid.Float32Range(-100, 100), 3, 3).Draw(t, "coordinates"))
	})
	rapid.Check(t, func(t *rapid.T) {
		positions := rapid.SliceOfN(point, 1, 20).Draw(t, "positions")
		indices := rapid.SliceOfN(rapid.Uint32Range(0, uint32(len(positions)-1)), 3, 40).Draw(t, "indices")
		before, after := 4*rapid.IntRange(0, 5).Draw(t, "before"), 4*rapid.IntRange(0, 5).Draw(t, "after")
		indexType := rapid.SampledFrom([]componentType{unsignedByte, unsignedShort, unsignedInt}).Draw(t, "index type")
		normals := rapid.SampledFrom([]string{``, `,"NORMAL":0`}).Draw(t, "normals")

		var vertexData, indexData []byte
		for _, position := range positions {
			vertexData = slices.Concat(vertexData, make([]byte, before), pack(position), make([]byte, after))
		}
		var want []mgl32.Vec3
		for _, index := range indices {
			indexData = append(indexData, pack(index)[:indexType.size()]...)
			want = append(want, positions[index])
		}
		scene, _ := readWithWarnings(t, triangle.withBuffer(vertexData, indexData).
			withPrimitives(`{"attributes":{"POSITION":0`+normals+`},"indices":1}`).with(properties{
			"bufferViews": list(
				fmt.Sprintf(`{"buffer":0,"byteLength":%d,"byteStride":%d}`, len(vertexData)-after, before+12+after),
				fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d}`, len(vertexData), len(indexData))),
			"accessors": list(
				fmt.Sprintf(`{"bufferView":0,"byteOffset":%d,"componentType":5126,"type":"VEC3","count":%d}`, before, len(positions)),
				fmt.Sprintf(`{"bufferView":1,"componentType":%d,"type":"SCALAR","count":%d}`, indexType, len(indices))),
		}).text(), "") // a position may be no normal
		if scene.Origin != (mgl64.Vec3{}) {
			t.Skip("a speck far from the origin is moved there")
		}
		wantSlice(t, "the corners", cornerPositions(scene.Instances[0].Mesh), want[:len(want)/3*3])
	})
}

func TestAnyNumberMayBeWrong(t *testing.T) {
	text := triangle.withImage(dataURI(smallPNG)).withLights(`{"type":"spot","intensity":2}`).
		withAccessor(`"componentType":5121,"type":"SCALAR","count":4,"sparse":{"count":1,
			"indices":{"bufferView":1,"byteOffset":1,"componentType":5121},"values":{"bufferView":1,"byteOffset":1}}`, []uint8{0, 1, 2, 0}).
		withPrimitives(`{"attributes":{"POSITION":0,"NORMAL":0,"COLOR_0":0},"indices":1,"mode":5,"material":0}`).
		with(properties{"nodes": `[{"children":[1],"scale":[1,1,1]},
			{"mesh":0,"rotation":[0,0,0,1],"translation":[0,0,0],"extensions":{"KHR_lights_punctual":{"light":0}}}]`}).text()
	tryWrongNumbers(t, text)
	for _, file := range richFiles() {
		tryWrongNumbers(t, file.text())
	}
}

func tryWrongNumbers(t *testing.T, text []byte) {
	numbers := regexp.MustCompile(`[:,\[](\d+)`).FindAllSubmatchIndex(text, -1)
	wrong := []string{"0", "1", "2", "6", "-1", "0.5", "5120", "5125", "65535", "4294967295", "1e-40", "1e14", "3e38", "1e300", "null", `"1"`, "[]"}
	for _, number := range numbers {
		for _, value := range wrong {
			changed := slices.Concat(text[:number[2]], []byte(value), text[number[3]:])
			if scene, err := read(changed, "", func(string) {}); err == nil {
				checkPromises(t, scene)
			}
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	for _, whole := range [][]byte{triangle.text(), triangle.glb(pack(corners))} {
		for length := range whole {
			if _, err := read(whole[:length], "", func(string) {}); err == nil {
				t.Fatalf("%q loads", whole[:length])
			}
		}
	}
}
