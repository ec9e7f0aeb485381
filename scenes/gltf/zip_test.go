package gltf

import (
	"archive/zip"
	"bytes"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

// members are a zip's files by name.
type members map[string][]byte

func (m members) zip() []byte { return m.zipWith(func(*zip.FileHeader) {}) }

// zipWith may falsify each header.
func (m members) zipWith(edit func(*zip.FileHeader)) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	var headers []*zip.FileHeader
	for _, name := range slices.Sorted(maps.Keys(m)) {
		headers = append(headers, &zip.FileHeader{Name: name, Method: zip.Deflate})
		must(must(w.CreateHeader(headers[len(headers)-1])).Write(m[name]))
	}
	must(w.Create("end/"))
	for _, header := range headers { // the writer keeps them for the zip's index
		edit(header)
	}
	must(0, w.Close())
	return packed.Bytes()
}

// download names a buffer and an image.
func download(image string) []byte {
	return triangle.withImage(image).withBufferFile("scene.bin").text()
}

func downloadIn(folder string) members {
	return members{folder + "scene.gltf": download("textures/a.png"), folder + "scene.bin": pack(corners), folder + "textures/a.png": smallPNG}
}

func (m members) with(more members) members {
	all := maps.Clone(m)
	maps.Copy(all, more)
	return all
}

const inCodePage = "\xa4\xe3\xa1.png" // 866

// withUnicodePath has a texture whose name is also in a field, which was written for some name.
func withUnicodePath(writtenFor string) []byte {
	const name = "дуб.png"
	return members{"scene.gltf": download(name), "scene.bin": pack(corners), inCodePage: smallPNG}.zipWith(func(h *zip.FileHeader) {
		if h.Name == inCodePage {
			h.Extra = slices.Concat(pack([]uint16{0xcafe, 2, 0, 0x7075, uint16(5 + len(name))}), []byte{1}, pack(crc32.ChecksumIEEE([]byte(writtenFor))), []byte(name))
		}
	})
}

func TestAZipDoesNotGuessAtATexture(t *testing.T) {
	for cause, data := range map[string][]byte{
		"names are not UTF-8: unpack it first": withUnicodePath("an older name"),
		"does not exist; it is left out": members{
			"a.gltf": download("wood.png"), "scene.bin": pack(corners), "b/wood.png": smallPNG, "c/wood.png": pngDeclaring(2, 3), inCodePage: nil,
		}.zip(),
	} {
		scene, warnings := readWithWarnings(t, data, "")
		wantEqual(t, "the texture", baseColour(scene), placeholder)
		wantMention(t, fmt.Sprint(warnings), cause)
	}
}

func goodZips() map[string][]byte {
	plain := members{"scene.bin": pack(corners)}
	return map[string][]byte{
		"flat":           downloadIn("").zip(),
		"nested folders": downloadIn("Chair v2/glTF/").with(members{"Chair v2/": nil, "licence.txt": []byte("a")}).zip(),
		"from macOS": downloadIn("a/").with(members{
			"__MACOSX/scene.gltf": []byte("junk"), "._scene.gltf": []byte("junk"), "a/.DS_Store": nil,
			"a/scene.gltf": download("caf\u00e9.png"), "a/cafe\u0301.png": smallPNG,
		}).zip(),
		"backslashes":       members{`a\SCENE.GLTF`: download("textures/a.png"), `a\scene.bin`: pack(corners), `a\Textures\A.png`: smallPNG}.zip(),
		"old code page":     plain.with(members{"scene.gltf": download("caf%C3%A9.png"), "caf\x82.png": smallPNG}).zip(),
		"Unicode Path":      withUnicodePath(inCodePage),
		"textures twice":    members{"source/a.zip": plain.with(members{"a.gltf": download(`D:\wood.png`), "b/wood.png": smallPNG}).zip(), "maps/wood.png": smallPNG}.zip(),
		"a damaged sibling": members{"a.zip": []byte("junk"), "b.zip": downloadIn("").zip(), "c.zip": nil}.zip(),
		"escaping names":    downloadIn("../../").zip(),
		"a zip in a zip":    members{"source/chair.zip": downloadIn("").zip()}.zip(),
		"beside its zip":    downloadIn("").with(members{"source.zip": []byte("never opened")}).zip(),
		"textures apart":    members{"source/a.zip": plain.with(members{"a.gltf": download(`D:\work\wood.png`)}).zip(), "maps/wood.png": smallPNG}.zip(),
		"a GLB":             members{"a.glb": triangle.withImage("a.png").glb(pack(corners)), "a.png": smallPNG}.zip(),
		"a parent folder":   members{"a/b.gltf": download("../t/a.png"), "a/scene.bin": pack(corners), "t/a.png": smallPNG, "u/a.png": nil}.zip(),
	}
}

func TestAZipOpensAsSitesGiveItAndLeavesNothingOnDisk(t *testing.T) {
	for name, data := range goodZips() {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			t.Setenv("TMPDIR", folder)
			path := writeFile(t, folder, "download", data)
			scene, warnings := mustLoad(t, path)
			wantEqual(t, "warning", len(warnings) > 0, strings.HasPrefix(name, "textures") || name == "a damaged sibling")
			wantEqual(t, "the number of files", len(must(os.ReadDir(folder)))+len(scene.Files), 1)
			must(0, os.Remove(path))
			wantSlice(t, "the positions", scene.Instances[0].Mesh.Positions, corners)
			wantEqual(t, "the texture's width", must(decode(baseColour(scene))).Rect.Dx(), 3)
		})
	}
}

func TestAZipReadsNothingOutsideItself(t *testing.T) {
	folder := t.TempDir()
	writeFile(t, folder, "a.png", smallPNG)
	for _, uri := range []string{"a.png", "../a.png", folder + "/a.png"} {
		scene, warnings := mustLoad(t, writeFile(t, folder, "a.zip", members{"a.gltf": triangle.withImage(uri).text()}.zip()))
		wantEqual(t, uri, baseColour(scene), placeholder)
		wantMention(t, fmt.Sprint(warnings), "a.zip: a.gltf: images[0]: cannot read")
	}
}

func TestChoosingAmongAZipsModels(t *testing.T) {
	sized := func(count int) []byte { // its second scene has one more
		return triangle.with(properties{
			"nodes":  list(numbered(count+1, `{"mesh":0,"name":"%d"}`)...),
			"scenes": fmt.Sprintf(`[{"nodes":%s},{"name":"No #2","nodes":%s}]`, list(numbered(count, "%d")...), list(numbered(count+1, "%d")...)),
		}).text()
	}
	folder := t.TempDir()
	several := writeFile(t, folder, "several.zip", members{"z.gltf": sized(1), "a/chair.gltf": sized(3), "b/part #1.gltf": sized(5)}.zip())
	one := writeFile(t, folder, "one.zip", members{"z.gltf": sized(1)}.zip())
	_, warnings := mustLoad(t, several)
	wantMention(t, fmt.Sprint(warnings), "showing model 0", `0 "z.gltf", 1 "a/chair.gltf"`)
	for test, want := range map[[2]string]int{
		{several, ""}: 1, {several, "1"}: 3, {several, "a/chair.gltf"}: 3, {several, "Chair.gltf"}: 3, {several, "1#1"}: 4,
		{several, "part #1.gltf#No #2"}: 6, {one, "1"}: 2, {one, "0"}: 1, {one, "No #2"}: 2, {one, "z.gltf#1"}: 2,
	} {
		wantEqual(t, "the size of "+test[1], len(must(LoadChosen(test[0], Choice{Scene: test[1]}, func(string) {})).Instances), want)
	}
	_, err := LoadChosen(several, Choice{Scene: "hair.gltf"}, func(string) {})
	wantMention(t, fmt.Sprint(err), `no model "hair.gltf"`, "a/chair.gltf")
}

func badZips() map[string]badFile {
	whole := downloadIn("")
	edited := func(name string, edit func(*zip.FileHeader)) []byte {
		return whole.zipWith(func(h *zip.FileHeader) {
			if strings.HasSuffix(h.Name, name) {
				edit(h)
			}
		})
	}
	claim := func(size uint32) func(*zip.FileHeader) {
		return func(h *zip.FileHeader) { h.UncompressedSize = size } //nolint:staticcheck // the index is written from this one
	}
	within := func(data []byte) []byte { return members{"a.zip": data}.zip() }
	return map[string]badFile{
		"empty zip":        {append([]byte("PK\x05\x06"), make([]byte, 18)...), "the zip has no .gltf or .glb file"},
		"zip of an FBX":    {members{"source/a.FBX": nil, "a.png": nil}.zip(), `no .gltf or .glb file, only ".fbx", ".png"`},
		"cut zip":          {whole.zip()[:300], "the zip is damaged or cut short"},
		"damaged inner":    {within([]byte("junk")), `"a.zip": the zip is damaged`},
		"deep zips":        {within(within(within(whole.zip()))), "nested beyond the limit of 3"},
		"zip without data": {members{"a/b.gltf": download("")}.zip(), `a/b.gltf: nodes[0]: meshes[0]: primitives[0]: POSITION`},
		"zip of junk":      {members{"a.glb": smallPNG}.zip(), "a.glb: not glTF"},
		"zip of a pointer": {members{"a.glb": []byte(lfsPointer)}.zip(), "git lfs pull"},
		"password":         {edited("", func(h *zip.FileHeader) { h.Flags |= 1 }), "scene.gltf: it needs a password"},
		"Deflate64":        {edited("bin", func(h *zip.FileHeader) { h.Method = 9 }), "compression method 9"},
		"checksum":         {edited("png", func(h *zip.FileHeader) { h.CRC32++ }), `"textures/a.png": the zip is damaged`},
		"understated size": {edited("bin", claim(35)), "the zip is damaged"},
		"zip bomb":         {edited("png", claim(1<<30)), "the scene needs at least"},
		"huge member":      {edited("bin", func(h *zip.FileHeader) { h.UncompressedSize64 = 1 << 63 }), "over the limit of 4096 MiB"},
	}
}
