package gltf

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

const lfsPointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 36\n"

type badFile struct {
	data []byte
	want string
}

func replaced(text []byte, old, replacement string) []byte {
	return bytes.Replace(text, []byte(old), []byte(replacement), 1)
}

func badFiles() map[string]badFile {
	files := badStills()
	maps.Copy(files, badMotions())
	maps.Copy(files, badZips())
	return files
}

func badStills() map[string]badFile {
	set := func(name, value string) []byte { return triangle.with(properties{name: value}).text() }
	edit := func(old, replacement string) []byte { return replaced(triangle.text(), old, replacement) }
	glb := triangle.glb(pack(corners))
	patch := func(offset int, value uint32) []byte {
		return slices.Concat(glb[:offset], pack(value), glb[offset+4:])
	}
	corner := func(x float64) []byte { return triangle.withBuffer([]mgl32.Vec3{{}, {float32(x)}, {}}).text() }
	indexed := triangle.withPrimitives(`{"attributes":{"POSITION":0},"indices":1}`)
	sparse := func(count int) []byte {
		return triangle.withAccessor(fmt.Sprintf(`"componentType":5126,"type":"VEC3","count":3,"sparse":{"count":%d,
			"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":0}}`, count), [36]uint8{3}).
			withPrimitives(`{"attributes":{"POSITION":1}}`).text()
	}
	lit := triangle.with(properties{"nodes": `[{"extensions":{"KHR_lights_punctual":{"light":0}}}]`})
	// Each node is under both of the two before it.
	doubling := []string{`{"children":[1,2]}`}
	for first := 3; first < 100; first += 2 {
		doubling = append(doubling, slices.Repeat([]string{fmt.Sprintf(`{"children":[%d,%d]}`, first, first+1)}, 2)...)
	}
	// A part for each primitive on each node is a product of two counts.
	multiplied := triangle.withPrimitives(numbered(3000, `{"attributes":{"POSITION":0},"extras":%d}`)...).with(properties{
		"nodes":  list(numbered(3000, `{"mesh":0,"name":"%d"}`)...),
		"scenes": `[{"nodes":` + list(numbered(3000, "%d")...) + `}]`,
	})

	return map[string]badFile{
		"empty":           {nil, "the file is empty"},
		"a picture":       {smallPNG, "not glTF"},
		"other JSON":      {[]byte(`{"name":"a"}`), "not glTF: asset.version is missing"},
		"LFS pointer":     {[]byte(lfsPointer), "git lfs pull"},
		"cut JSON":        {triangle.text()[:100], "broken JSON at line 2"},
		"deep JSON":       {set("extras", strings.Repeat("[", 100000)), "exceeded max depth"},
		"version 1":       {edit(`"2.0"`, `"1.0"`), `asset.version "1.0"`},
		"version 3":       {edit(`"2.0"`, `"3.0"`), `asset.version "3.0"`},
		"minVersion":      {edit(`"2.0"`, `"2.1","minVersion":"2.1"`), `asset.minVersion "2.1"`},
		"extension":       {set("extensionsRequired", `["KHR_lights_punctual","ACME_fur"]`), "not supported: ACME_fur"},
		"cut GLB header":  {glb[:8], "GLB header is truncated"},
		"cut GLB":         {glb[:len(glb)-1], "truncated"},
		"GLB version":     {patch(4, 1), "GLB version 1"},
		"GLB length zero": {patch(8, 0), "GLB chunk 0: truncated"},
		"GLB JSON length": {patch(12, math.MaxUint32), "GLB chunk 0: truncated"},
		"GLB JSON type":   {patch(16, 0), "GLB chunk 0 has type"},
		"GLB BIN length":  {patch(len(glb)-44, 37), "GLB chunk 1: truncated"},

		"missing buffer":  {triangle.withBufferFile("gone.bin").text(), `buffers[0]: "gone.bin": file does not exist`},
		"short buffer":    {triangle.withBufferFile("short.bin").text(), `buffers[0]: "short.bin": truncated: it has 35 of 36`},
		"LFS buffer":      {triangle.withBufferFile("pointer.bin").text(), `"pointer.bin": a Git LFS pointer`},
		"folder buffer":   {triangle.withBufferFile(".").text(), "not a regular file"},
		"drive letter":    {triangle.withBufferFile(`C:\a.bin`).text(), "only a path relative"},
		"broken base64":   {triangle.withBufferFile("data:;base64,!!").text(), "buffers[0]: broken data URI"},
		"no binary chunk": {set("buffers", `[{"byteLength":36}]`), "buffers[0]: it has no uri"},
		"huge buffer":     {edit(`"byteLength":36,"uri"`, `"byteLength":4e9,"uri"`), "buffers[0]: truncated"},
		"view past end":   {edit(`"byteOffset":0`, `"byteOffset":4`), "bufferViews[0]: it ends at byte 40"},
		"view of nothing": {edit(`"buffer":0,`, ``), "bufferViews[0]: buffer is missing"},
		"small stride":    {edit(`"buffer":0`, `"buffer":0,"byteStride":4`), "accessors[0]: its elements of 12 bytes overlap"},
		"huge stride":     {edit(`"buffer":0`, `"buffer":0,"byteStride":4e9`), "bufferViews[0]: byteStride"},

		"accessor past end": {edit(`"count":3`, `"count":3,"byteOffset":4`), "accessors[0]: its 3 elements end at byte 40"},
		"huge count":        {edit(`"count":3`, `"count":4e9`), "accessors[0]: its 4000000000 elements"},
		"huger count":       {edit(`"count":3`, `"count":1e19`), "accessors[0]: count: unexpected 1e19"},
		"negative count":    {edit(`"count":3`, `"count":-3`), "accessors[0]: count: unexpected -3"},
		"fractional index":  {edit(`"POSITION":0`, `"POSITION":0.5`), "primitives[0]: attributes.POSITION: unexpected 0.5"},
		"huge zeros":        {set("accessors", `[{"componentType":5126,"type":"VEC3","count":4e9}]`), "accessors[0]: the scene needs"},
		"component type":    {edit("5126", "5124"), "accessors[0]: componentType 5124"},
		"accessor type":     {edit("VEC3", "VEC2"), `POSITION: accessors[0]: its type is "VEC2"`},
		"missing accessor":  {edit(`"POSITION":0`, `"POSITION":3`), "accessors[3] does not exist"},
		"NaN position":      {corner(math.NaN()), "accessors[0]: element 1 is not finite"},
		"infinite position": {corner(math.Inf(-1)), "accessors[0]: element 1 is not finite"},
		"far position":      {corner(3e38), "nodes[0]: a position of its mesh exceeds"},
		"sparse index":      {sparse(1), "accessors[1]: sparse: index 3 is out of range"},
		"sparse count":      {sparse(4), "accessors[1]: sparse: it replaces 4 of 3"},
		"index":             {indexed.withAccessor(`"componentType":5121,"type":"SCALAR","count":3`, []uint8{0, 1, 3}).text(), "accessors[1]: index 3 is out of range"},
		"float indices":     {indexed.withAccessor(`"componentType":5126,"type":"SCALAR","count":3`, corners).text(), "not an unsigned SCALAR"},
		"indices as text":   {edit(`"attributes"`, `"indices":"a","attributes"`), "indices: unexpected"},
		"count -1":          {edit(`"count":3`, `"count":-1`), "accessors[0]: count: unexpected -1"},
		"offset":            {edit(`"count":3`, `"count":3,"byteOffset":-4`), "accessors[0]: byteOffset: unexpected -4"},
		"nodes as a map":    {set("nodes", `{"a":{}}`), "nodes: unexpected object"},

		"cycle":              {set("nodes", `[{"children":[1]},{"children":[0]}]`), "nodes[0]: it is part of a cycle"},
		"own child":          {set("nodes", `[{"children":[0]}]`), "nodes[0]: it is part of a cycle"},
		"cycle below":        {set("nodes", `[{"children":[1]},{"children":[2]},{"children":[1]}]`), "nodes[1]: it is part of a cycle"},
		"cycle and no scene": {triangle.with(properties{"scenes": "[]", "nodes": `[{},{"children":[0,2]},{"children":[1]}]`}).text(), "nodes[1]: it is part of a cycle"},
		"doubling nodes":     {set("nodes", list(doubling...)), "the scene needs at least"},
		"huge normals":       {triangle.withPrimitives(`{"attributes":{"POSITION":0,"NORMAL":1}}`).withZeros("VEC3", 4e9).text(), "NORMAL: accessors[1]: the scene needs"},
		"scales overflow": {
			set("nodes", `[{"scale":[1e10,1,1],"children":[1]},{"scale":[1e30,1,1]}]`),
			"nodes[1]: its transform exceeds",
		},
		"many instances": {multiplied.text(), "the scene needs at least"},
		"blinding light": {lit.withLights(`{"type":"point","intensity":1e38}`).text(), "lights[0]: its brightness exceeds"},

		"huge image": {triangle.withImage(dataURI(pngDeclaring(100000, 100000))).text(), `images[0]: "data URI of images[0]" is 100000x100000`},
	}
}

func TestBadFilesNameTheirFault(t *testing.T) {
	folder := t.TempDir()
	writeFile(t, folder, "short.bin", make([]byte, 35))
	writeFile(t, folder, "pointer.bin", []byte(lfsPointer))
	for name, test := range badFiles() {
		t.Run(name, func(t *testing.T) {
			path := writeFile(t, folder, "bad.gltf", test.data)
			_, err := Load(path, func(string) {})
			wantMention(t, fmt.Sprint(err), path, test.want)
		})
	}
}

func TestMissingFileIsNamedOnce(t *testing.T) {
	_, err := Load(filepath.Join(t.TempDir(), "gone.glb"), func(string) {})
	wantEqual(t, "the number of mentions", strings.Count(fmt.Sprint(err), "gone.glb"), 1)
}

func TestTooManyJSONValues(t *testing.T) {
	file := triangle.with(properties{"nodes": "[" + strings.Repeat("0,", maxJSONValues) + "0]"})
	_, err := read(file.text(), "", func(string) {})
	wantMention(t, fmt.Sprint(err), "limit of 16777216 values")
}
