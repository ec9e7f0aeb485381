package gltf

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

func baseColour(scene *scenes.Scene) *scenes.Image {
	return scene.Instances[0].Material.BaseColourTexture.Image
}

func decode(picture *scenes.Image) (*image.NRGBA, error) {
	pixels := image.NewNRGBA(image.Rect(0, 0, picture.Width, picture.Height))
	return pixels, picture.Decode(pixels)
}

// pngDeclaring returns a small PNG whose header claims another size.
func pngDeclaring(width, height uint32) []byte {
	data := bytes.Clone(smallPNG)
	binary.BigEndian.PutUint32(data[16:], width)
	binary.BigEndian.PutUint32(data[20:], height)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

func TestEveryKindOfPNGKeepsItsColour(t *testing.T) {
	bounds := image.Rect(0, 0, 3, 2)
	hidden := color.NRGBA{200, 100, 50, 0}
	for name, test := range map[string]struct {
		picture draw.Image
		colour  color.Color
		want    color.NRGBA
	}{
		"RGB":           {&image.RGBA{Pix: bytes.Repeat([]byte{255}, 24), Stride: 12, Rect: bounds}, color.RGBA{1, 2, 3, 255}, color.NRGBA{1, 2, 3, 255}},
		"palette":       {image.NewPaletted(bounds, color.Palette{color.Black, color.White}), color.White, color.NRGBA{255, 255, 255, 255}},
		"alpha":         {image.NewNRGBA(bounds), hidden, hidden},
		"16-bit alpha":  {image.NewNRGBA64(bounds), color.NRGBA64{0xc8c0, 0x6460, 0x3230, 0}, hidden},
		"palette alpha": {&image.Paletted{Pix: []byte{0, 0, 0, 0, 0, 1}, Stride: 3, Rect: bounds, Palette: color.Palette{color.Black, hidden}}, nil, hidden},
		"grey":          {image.NewGray(bounds), color.Gray{77}, color.NRGBA{77, 77, 77, 255}},
		"16-bit grey":   {image.NewGray16(bounds), color.Gray16{0x4d40}, color.NRGBA{77, 77, 77, 255}},
	} {
		t.Run(name, func(t *testing.T) {
			if test.colour != nil {
				test.picture.Set(2, 1, test.colour)
			}
			picture := baseColour(triangle.withImage(dataURI(encodePNG(test.picture))).scene(t))
			// The caller's picture may be a window on a larger one.
			atlas := image.NewNRGBA(image.Rect(0, 0, 8, 8))
			if err := picture.Decode(atlas.SubImage(bounds.Add(image.Pt(4, 5))).(*image.NRGBA)); err != nil {
				t.Fatal(err)
			}
			wantEqual(t, "the last pixel", atlas.NRGBAAt(6, 6), test.want)
			wantEqual(t, "the pixel beyond it", atlas.NRGBAAt(7, 6), color.NRGBA{})
		})
	}
}

func TestJPEGIsKnownByItsContent(t *testing.T) {
	var encoded bytes.Buffer
	original := image.NewRGBA(image.Rect(0, 0, 17, 9))
	draw.Draw(original, original.Rect, image.NewUniform(color.RGBA{200, 100, 50, 255}), image.Point{}, draw.Src)
	if err := jpeg.Encode(&encoded, original, &jpeg.Options{Quality: 100}); err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	writeFile(t, folder, "wrong.png", encoded.Bytes())
	scene, _ := mustLoad(t, writeFile(t, folder, "a.gltf", triangle.withImage("wrong.png").text()))
	for i, got := range must(decode(baseColour(scene))).Pix {
		if want := original.Pix[i]; max(got, want)-min(got, want) > 2 {
			t.Fatalf("byte %d is %d, want %d within 2", i, got, want)
		}
	}
}

func TestUnreadableTexturesGiveWay(t *testing.T) {
	folder := t.TempDir()
	for name, data := range map[string][]byte{
		"empty.png": nil, "text.png": []byte("hello"), "cut.png": smallPNG[:20], "pointer.png": []byte(lfsPointer),
		"hollow.png": pngDeclaring(16000, 16000), "folder.png/a": nil,
	} {
		writeFile(t, folder, name, data)
	}
	for name, cause := range map[string]string{
		"missing.png": "does not exist", "empty.png": "is empty", "text.png": "not PNG, JPEG, WebP, KTX2 or BMP", "cut.png": "EOF",
		"pointer.png": "Git LFS", "hollow.png": "16000x16000", "folder.png": "not a regular file",
	} {
		scene, warnings := mustLoad(t, writeFile(t, folder, "a.gltf", triangle.withImage(name).text()))
		wantEqual(t, "the number of warnings", len(warnings), 1)
		wantMention(t, warnings[0], "a.gltf", name, cause)
		wantEqual(t, "the base colour", must(decode(baseColour(scene))).NRGBAAt(0, 0), color.NRGBA{255, 0, 255, 255})
		wantEqual(t, "the normal map", scene.Instances[0].Material.NormalTexture, scenes.Texture{})
	}
}

func TestAnImageThatWentBadWarnsOnceAndGivesWay(t *testing.T) {
	for cause, data := range map[string][]byte{"5x4 instead of 3x2": pngDeclaring(5, 4), "EOF": smallPNG[:36]} {
		folder := t.TempDir()
		writeFile(t, folder, "wood.png", smallPNG)
		var warnings []string
		scene := must(Load(writeFile(t, folder, "a.gltf", triangle.withImage("wood.png").text()), func(message string) {
			warnings = append(warnings, message)
		}))
		writeFile(t, folder, "wood.png", data)
		wantEqual(t, "the base colour", must(decode(baseColour(scene))).NRGBAAt(0, 0), color.NRGBA{255, 0, 255, 255})
		wantEqual(t, "the normal", must(decode(scene.Instances[0].Material.NormalTexture.Image)).NRGBAAt(2, 1), color.NRGBA{128, 128, 255, 255})
		wantEqual(t, "the number of warnings", len(warnings), 1)
		wantMention(t, warnings[0], "a.gltf", "wood.png", cause)
	}
}

func TestCopiesOfAnImageAreOne(t *testing.T) {
	// The third differs only where neither its header nor its end shows it.
	padded := append(bytes.Clone(smallPNG), make([]byte, 2*headSize)...)
	unlike := bytes.Clone(padded)
	unlike[len(smallPNG)]++
	m := triangle.withImage("").with(properties{
		"materials": `[{"pbrMetallicRoughness":{"metallicRoughnessTexture":{"index":0}},"occlusionTexture":{"index":2},
			"extensions":{"KHR_materials_specular":{"specularTexture":{"index":1}}}}]`,
		"textures": `[{"source":0},{"source":1},{"source":2}]`,
		"images":   fmt.Sprintf(`[{"uri":%q},{"uri":%[1]q},{"uri":%q}]`, dataURI(padded), dataURI(unlike)),
	}).scene(t).Instances[0].Material
	wantEqual(t, "that the copy is shared", m.MetallicRoughnessTexture.Image == m.Specular.WeightTexture.Image, true)
	wantEqual(t, "that the third is shared", m.MetallicRoughnessTexture.Image == m.OcclusionTexture.Image, false)
}

func TestAnEffectWhoseTextureIsLostShowsNowhere(t *testing.T) {
	const effects = `{"emissiveFactor":[1,1,1],"emissiveTexture":{"index":0},"extensions":{
		"KHR_materials_clearcoat":{"clearcoatFactor":1,"clearcoatTexture":{"index":0}},
		"KHR_materials_transmission":{"transmissionFactor":1,"transmissionTexture":{"index":0}},
		"KHR_materials_diffuse_transmission":{"diffuseTransmissionFactor":1,"diffuseTransmissionTexture":{"index":0}},
		"KHR_materials_sheen":{"sheenColorFactor":[1,1,1],"sheenColorTexture":{"index":0}},
		"KHR_materials_iridescence":{"iridescenceFactor":1,"iridescenceTexture":{"index":0}}}}`
	const mirror = `{"extensions":{"KHR_materials_pbrSpecularGlossiness":{"specularGlossinessTexture":{"index":0}}}}`
	material := func(file properties, text string) *scenes.Material {
		scene, _ := readWithWarnings(t, file.with(properties{"materials": list(text)}).text(), t.TempDir())
		return scene.Instances[0].Material
	}
	missing := triangle.withImage("lost.png")
	for name, file := range map[string]properties{
		"a missing file": missing, "no uri": missing.with(properties{"images": "[{}]"}),
		"no source": missing.with(properties{"textures": "[{}]"}), "no texture": missing.with(properties{"textures": "[]"}),
	} {
		wantEqual(t, "the material with "+name, *material(file, effects), *defaultMaterial())
		m := material(file, mirror)
		wantEqual(t, "the reflectance and roughness with "+name, m.Specular.F0.Vec4(m.Roughness), mgl32.Vec4{0.04, 0.04, 0.04, 1})
	}
	damaged := triangle.withImage(dataURI(smallPNG[:36]))
	m := material(damaged, effects)
	for _, texture := range []scenes.Texture{m.Clearcoat.StrengthTexture, m.Transmission.ShareTexture, m.Iridescence.StrengthTexture} {
		wantEqual(t, "a damaged amount", must(decode(texture.Image)).NRGBAAt(0, 0).R, 0)
	}
	for _, texture := range []scenes.Texture{m.EmissiveTexture, m.DiffuseTransmission.ShareTexture, m.Sheen.ColourTexture} {
		wantEqual(t, "a damaged texel", must(decode(texture.Image)).NRGBAAt(0, 0), color.NRGBA{})
	}
	wantEqual(t, "a damaged roughness", must(decode(material(damaged, mirror).MetallicRoughnessTexture.Image)).NRGBAAt(0, 0).G, 255)
}

func TestPicturesThatABrowserShowsAreRead(t *testing.T) {
	const headerEnd = 33
	grey := image.NewGray(image.Rect(0, 0, 3, 2))
	grey.SetGray(2, 1, color.Gray{200})
	// To import a BMP encoder would register its decoder too.
	inBMP := slices.Concat([]byte("BM"), pack([]uint32{78, 0, 54, 40, 3, 2, 24<<16 | 1, 0, 0, 0, 0, 0, 0}), bytes.Repeat([]byte{200}, 24))
	var inJPEG bytes.Buffer
	must(0, jpeg.Encode(&inJPEG, grey, &jpeg.Options{Quality: 100}))
	inPNG := encodePNG(grey)
	for name, data := range map[string][]byte{
		"a BMP":                        inBMP,
		"a JPEG with no end mark":      inJPEG.Bytes()[:inJPEG.Len()-2],
		"a PNG with a damaged profile": slices.Concat(inPNG[:headerEnd], []byte("\x00\x00\x00\x04iCCPjunkjunk"), inPNG[headerEnd:]),
	} {
		t.Run(name, func(t *testing.T) {
			got := must(decode(baseColour(triangle.withImage(dataURI(data)).scene(t)))).NRGBAAt(2, 1)
			wantEqual(t, "that the last texel is 200 within 2", got.G >= 198 && got.G <= 202, true)
		})
	}
}
