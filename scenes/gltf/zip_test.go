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

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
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

// asking is a model that names an image, with some other files.
func asking(image string, others members) members {
	return members{"scene.gltf": download(image), "scene.bin": pack(corners)}.with(others)
}

func TestAZipDoesNotGuessAtATexture(t *testing.T) {
	other := pngDeclaring(2, 3)
	within := func(m members) members { return members{"in.zip": m.zip()} }
	twoImages := func(drawn, other string) []byte {
		return triangle.withImage("").withBufferFile("scene.bin").with(properties{"images": fmt.Sprintf(`[{"uri":%q},{"uri":%q}]`, drawn, other)}).text()
	}
	bomb := asking("wood.png", within(members{"wood.png": smallPNG})).zipWith(func(h *zip.FileHeader) {
		if h.Name == "in.zip" {
			h.UncompressedSize = 1 << 30 //nolint:staticcheck // the index is written from this one
		}
	})
	for cause, data := range map[string][]byte{
		`may be "b/wood.png" or "c/wood.png", which differ`:   asking("wood.png", members{"b/wood.png": smallPNG, "c/wood.png": other}).zip(),
		`may be "old-oak.png" or "old_oak.png"`:               asking("old oak.png", members{"old_oak.png": smallPNG, "old-oak.png": other}).zip(),
		`may be "a.zip/wood.png" or "b.zip/wood.png"`:         asking("wood.png", members{"a.zip": members{"wood.png": smallPNG}.zip(), "b.zip": members{"wood.png": other}.zip()}).zip(),
		`the scene names "wood.png" as another file`:          asking("", members{"scene.gltf": twoImages("wood.jpg", "wood.png"), "wood.png": smallPNG}).zip(),
		`"wood.png": file does not exist; it`:                 asking("wood.png", members{"wood2.png": smallPNG, "wood": smallPNG, "wood.tga": smallPNG, "wood\xc4.png": smallPNG}).zip(),
		`does not exist, or the zip's names are not in UTF-8`: asking("липа.png", members{inCodePage: smallPNG}).zip(),
		`"ель.png": file does not exist; it`:                  asking("ель.png", members{"дуб.png": smallPNG}).zip(),
		`which differ, and the zip's names are not in UTF-8`:  asking("дуб.png", members{inCodePage: smallPNG, "\xa5\xab\xec.png": other}).zip(),
		`"\xa4\xe3\xa1.png" may be "ель.png" or "дуб.png"`:    asking("", members{"scene.gltf": twoImages("ель.png", "дуб.png"), inCodePage: smallPNG}).zip(),
		`may be "\xa4\xe3\xa1.png" or "\xa5\xab\xec.png"`:     asking("\ufffd\ufffd\ufffd.png", members{inCodePage: smallPNG, "\xa5\xab\xec.png": other}).zip(),
		`unless it is in "in.zip": the zip is damaged`:        asking("wood.png", members{"in.zip": []byte("junk")}).zip(),
		`unless it is in "in.zip": the scene needs`:           bomb,
		"nested beyond the limit of 3":                        asking("wood.png", within(within(within(members{"wood.png": smallPNG})))).zip(),
	} {
		scene, warnings := readWithWarnings(t, data, "")
		wantEqual(t, cause, baseColour(scene), placeholder)
		wantMention(t, fmt.Sprint(warnings), cause)
	}
}

// alteredZips have a texture that is not where their model says, and often a decoy.
func alteredZips() map[string]members {
	decoy := pngDeclaring(2, 3)
	in := func(page encoding.Encoding, name string) string { return must(page.NewEncoder().String(name)) }
	source := func(m members) members { return members{"source/x.zip": m.zip()} }
	return map[string]members{
		"jpeg for jpg":      asking("textures/wood.jpg", members{"textures/wood.jpeg": smallPNG, "textures/wood.png": decoy}),
		"underscores":       asking("Old%20Oak%20(1).png", members{"textures/Old_Oak_(1).png": smallPNG, "textures/Old_Oak_(2).png": decoy}),
		"escaped on disk":   asking("old oak.png", members{"old%20oak.png": smallPNG}),
		"converted":         asking("wood.tga", members{"textures/wood.tga.png": smallPNG, "textures/wood.psd": decoy}),
		"the same name":     asking("old oak.png", members{"a/old oak.png": smallPNG, "old_oak.png": decoy}),
		"the same folder":   asking(`D:\old oak\colour.png`, members{"maps/old_oak/colour.png": smallPNG, "maps/pine/colour.png": decoy}),
		"the model's own":   {"a/b.gltf": download("wood.png"), "a/scene.bin": pack(corners), "a/maps/wood.png": smallPNG, "c/maps/wood.png": decoy},
		"a buffer":          {"a.gltf": triangle.withImage("a.png").withBufferFile("my chair.bin").text(), "my_chair.bin": pack(corners), "a.png": smallPNG},
		"Sketchfab":         source(asking("tex/old oak.jpg", nil)).with(members{"textures/old_oak.jpeg": smallPNG}),
		"an inner zip":      asking("textures/old oak.png", source(members{"old_oak.png": smallPNG})).with(members{"junk.zip": []byte("junk")}),
		"the deepest zip":   asking("wood.png", source(source(members{"wood.png": smallPNG}))),
		"a zip beside":      source(asking("wood.png", members{"maps.zip": members{"wood.png": smallPNG}.zip()})),
		"Cyrillic":          asking("Дуб.png", members{inCodePage: smallPNG, in(charmap.CodePage866, "берёза.png"): decoy}),
		"Central European":  asking("dr%CC%8Cevo (1).JPG", members{in(charmap.CodePage852, "dřevo (1).jpg"): smallPNG, in(charmap.CodePage852, "dřevo (2).jpg"): decoy}),
		"Japanese":          asking("ソファ/ソ_a.png", members{in(japanese.ShiftJIS, "ソファ/ソ_a.png"): smallPNG, in(japanese.ShiftJIS, "ソファ/ソ_b.png"): decoy}),
		"Chinese":           asking("木纹/a.png", members{in(simplifiedchinese.GBK, "木纹/a.png"): smallPNG, in(simplifiedchinese.GBK, "不锈钢/a.png"): decoy}),
		"Korean":            asking(`D:\작업\나무.png`, source(members{in(korean.EUCKR, "maps/나무.png"): smallPNG})),
		"UTF-8 comes first": asking("дуб.png", members{"maps/дуб.png": smallPNG, inCodePage: decoy}),
	}
}

func TestAZipFindsWhatASiteHasMovedRenamedOrPacked(t *testing.T) {
	for name, files := range alteredZips() {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			t.Setenv("TMPDIR", folder)
			scene, warnings := mustLoad(t, writeFile(t, folder, "a.zip", files.zip()))
			wantEqual(t, "the number of warnings", len(warnings), 1)
			wantMention(t, fmt.Sprint(warnings), "name takes its place")
			wantEqual(t, "the number of files", len(must(os.ReadDir(folder))), 1)
			wantEqual(t, "the texture's width", must(decode(baseColour(scene))).Rect.Dx(), 3)
		})
	}
}

func TestAStaleUnicodePathIsIgnored(t *testing.T) {
	_, warnings := readWithWarnings(t, withUnicodePath("an older name"), "")
	wantMention(t, fmt.Sprint(warnings), "a file of a like name takes its place")
}

func goodZips() map[string][]byte {
	plain := members{"scene.bin": pack(corners)}
	return map[string][]byte{
		"flat":           downloadIn("").zip(),
		"split in one":   append([]byte("PK\x07\x08"), downloadIn("").zip()...),
		"nested folders": downloadIn("Chair v2/glTF/").with(members{"Chair v2/": nil, "licence.txt": []byte("a")}).zip(),
		"from macOS": downloadIn("a/").with(members{
			"__MACOSX/scene.gltf": []byte("junk"), "._scene.gltf": []byte("junk"), "a/.DS_Store": nil,
			"a/scene.gltf": download("caf\u00e9.png"), "a/cafe\u0301.png": smallPNG,
		}).zip(),
		"backslashes":   members{`a\SCENE.GLTF`: download("textures/a.png"), `a\scene.bin`: pack(corners), `a\Textures\A.png`: smallPNG}.zip(),
		"old code page": plain.with(members{"scene.gltf": download("caf%C3%A9.png"), "caf\x82.png": smallPNG}).zip(),
		"unmarked UTF-8": members{"стул/й.gltf": download("Чай.png"), "стул/scene.bin": pack(corners), "стул/чаи\u0306.png": smallPNG}.
			zipWith(func(h *zip.FileHeader) { h.Flags &^= 0x800 }),
		"a folder in 866":   downloadIn("\xa4\xe3\xa1/").zip(),
		"Unicode Path":      withUnicodePath(inCodePage),
		"textures twice":    members{"source/a.zip": plain.with(members{"a.gltf": download(`D:\wood.png`), "b/wood.png": smallPNG}).zip(), "maps/wood.png": smallPNG}.zip(),
		"a damaged sibling": members{"a.zip": []byte("junk"), "b.zip": downloadIn("").zip(), "c.zip": nil}.zip(),
		"two letter cases":  asking("A.png", members{"A.png": smallPNG, "a.png": nil}).zip(),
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
