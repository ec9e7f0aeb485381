package gltf

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"vrrender/internal/testenv"
	"vrrender/scenes"
)

func codecFile(name string) []byte {
	return must(os.ReadFile(filepath.Join("testdata", "codecs", name)))
}

// ramp is the picture in testdata/codecs.
func ramp(opaque bool) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, 64, 48))
	for y := range 48 {
		for x := range 64 {
			alpha := byte(255 - 3*x)
			if opaque {
				alpha = 255
			}
			copy(picture.Pix[picture.PixOffset(x, y):], []byte{byte(4 * x), byte(5 * y), byte(255 - 2*x - 2*y), alpha})
		}
	}
	return picture
}

func basePixels(scene *scenes.Scene) *image.NRGBA {
	return must(decode(baseColour(scene)))
}

// wantPicture allows each channel a mean error in levels.
func wantPicture(t *testing.T, got, want *image.NRGBA, tolerance float64) {
	t.Helper()
	wantEqual(t, "the size", got.Rect, want.Rect)
	var means [4]float64
	for i := range got.Pix {
		means[i%4] += math.Abs(float64(got.Pix[i])-float64(want.Pix[i])) / float64(len(got.Pix)/4)
	}
	if max(means[0], means[1], means[2], means[3]) > tolerance {
		t.Errorf("the channels' mean errors are %.2f, want at most %v", means, tolerance)
	}
}

func (p properties) withExtensionImage(extension, uri string) properties {
	return p.withImage(uri).with(properties{
		"extensionsRequired": fmt.Sprintf("[%q]", extension),
		"textures":           fmt.Sprintf(`[{"extensions":{%q:{"source":0}}}]`, extension),
	})
}

// baseColourAndWarnings decodes the texture of a file that is complete in itself.
func (p properties) baseColourAndWarnings() (picture *image.NRGBA, warnings string) {
	picture = basePixels(must(read(p.text(), "", func(message string) { warnings += message })))
	return picture, warnings
}

const webp, basisu = "EXT_texture_webp", "KHR_texture_basisu"

var compressedImages = []struct {
	name, extension string
	tolerance       float64
}{
	{"lossless.webp", webp, 0},
	{"lossy.webp", webp, 3},
	{"lossy-alpha.webp", webp, 3},
	{"etc1s.ktx2", basisu, 7},
	{"uastc.ktx2", basisu, 3.5},
	{"uastc-zstd.ktx2", basisu, 3.5},
}

func TestCompressedImagesDecodeUnderAnyName(t *testing.T) {
	for _, c := range compressedImages {
		t.Run(c.name, func(t *testing.T) {
			folder, want := t.TempDir(), ramp(c.name == "lossy.webp")
			wantPicture(t, basePixels(triangle.withExtensionImage(c.extension, dataURI(codecFile(c.name))).scene(t)), want, c.tolerance)

			writeFile(t, folder, "misnamed.png", codecFile(c.name))
			scene, _ := mustLoad(t, writeFile(t, folder, "scene.gltf", triangle.withImage("misnamed.png").text()))
			wantPicture(t, basePixels(scene), want, c.tolerance)
		})
	}
}

func TestATextureFallsBackOnlyIfItMust(t *testing.T) {
	for _, c := range compressedImages {
		withFallback := func(data []byte) properties {
			return triangle.withImage("").with(properties{
				"textures": fmt.Sprintf(`[{"source":1,"extensions":{%q:{"source":0}}}]`, c.extension),
				"images":   fmt.Sprintf(`[{"uri":%q},{"uri":%q}]`, dataURI(data), dataURI(smallPNG)),
			})
		}
		wantEqual(t, "the width", basePixels(withFallback(codecFile(c.name)).scene(t)).Rect.Dx(), 64)
		picture, warnings := withFallback(codecFile(c.name)[:14]).baseColourAndWarnings()
		wantEqual(t, "the fallback's width", picture.Rect.Dx(), 3)
		wantMention(t, warnings, "cannot read")
	}
}

// damaged calls try with copies of a stream that each have one byte changed.
func damaged(stream []byte, copies int, try func([]byte)) {
	for i := range copies {
		changed := bytes.Clone(stream)
		changed[i*len(stream)/copies] ^= 0xF7
		try(changed)
	}
}

func TestDamagedCompressedImagesOnlyWarn(t *testing.T) {
	for _, c := range compressedImages {
		stream := codecFile(c.name)
		_, warnings := triangle.withImage(dataURI(stream[:len(stream)/2])).baseColourAndWarnings()
		wantMention(t, warnings, "cannot", "the texture")
		damaged(stream[32:], 30, func(body []byte) {
			triangle.withImage(dataURI(append(stream[:32:32], body...))).baseColourAndWarnings()
		})
	}
}

func TestKTX2HeadersAreVetted(t *testing.T) {
	const vkFormat, width, height, faces, uncompressedLength = 12, 20, 24, 36, 96
	for phrase, changes := range map[string]map[int]uint32{
		"neither ETC1S nor UASTC":            {vkFormat: 43},
		"not a single 2D image":              {faces: 6},
		"cannot be a picture of 16384x16384": {width: 16384, height: 16384},
		"more than the limit of 64 MiB":      {uncompressedLength: 1 << 30},
	} {
		stream := codecFile("uastc-zstd.ktx2")
		for offset, value := range changes {
			binary.LittleEndian.PutUint32(stream[offset:], value)
		}
		_, warnings := triangle.withImage(dataURI(stream)).baseColourAndWarnings()
		wantMention(t, warnings, phrase)
	}
}

func TestTheKTX2SampleMatchesItsPNG(t *testing.T) {
	plain, _ := mustLoad(t, testenv.Shared(t, "gltf", "BoxTextured/glTF/BoxTextured.gltf"))
	compressed, _ := mustLoad(t, testenv.Shared(t, "gltf", "BoxTextured/glTF-KTX-BasisU/BoxTextured.gltf"))
	wantPicture(t, basePixels(compressed), basePixels(plain), 3)
}
