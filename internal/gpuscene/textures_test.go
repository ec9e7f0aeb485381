package gpuscene

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/gpu"
	"vrrender/internal/gpu/gputest"
	"vrrender/scenes"
	"vrrender/scenes/gltf"
	"vrrender/scenes/prepare"
)

var device *gpu.Device

func TestMain(m *testing.M) { gputest.Main(m, &device) }

const plenty = 4 << 30

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// asHardware has even lavapipe compress the smaller textures.
func asHardware(t *testing.T) {
	was := device.Adapter
	device.Kind = "discrete"
	t.Cleanup(func() { device.Adapter = was })
}

type painter func(x, y int) color.NRGBA

func (p painter) picture(size image.Point) *image.NRGBA {
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	for n := range size.X * size.Y {
		picture.SetNRGBA(n%size.X, n/size.X, p(n%size.X, n/size.X))
	}
	return picture
}

func (p painter) texture(width, height int) scenes.Texture {
	return scenes.Texture{Image: &scenes.Image{Width: width, Height: height, Decode: func(into *image.NRGBA) error {
		copy(into.Pix, p.picture(image.Pt(width, height)).Pix)
		return nil
	}}}
}

func wave(x, y int, across, down float64) uint8 {
	return uint8(128 + 100*math.Sin(across*float64(x)+down*float64(y)))
}

func smooth(x, y int) color.NRGBA {
	return color.NRGBA{wave(x, y, 0.03, 0.01), wave(x, y, -0.01, 0.02), wave(x, y, 0.02, 0.04), 255}
}

func noise(x, y int) color.NRGBA {
	bits := rand.NewPCG(uint64(x), uint64(y)).Uint64()
	return color.NRGBA{uint8(bits), uint8(bits >> 8), uint8(bits >> 16), 255}
}

func coloured(texture scenes.Texture) *scenes.Material {
	return &scenes.Material{BaseColourTexture: texture}
}

// uploadMaterials returns a scene that has their textures alone, given so many bytes of video memory.
func uploadMaterials(t *testing.T, compress bool, free int, materials ...*scenes.Material) *Scene {
	t.Helper()
	scene, mesh := &scenes.Scene{}, &scenes.Mesh{
		Positions: []mgl32.Vec3{{}, {1, 0, 0}, {0, 1, 0}}, Normals: slices.Repeat([]mgl32.Vec3{{0, 0, 1}}, 3), Indices: []uint32{0, 1, 2},
	}
	for _, m := range materials {
		scene.Instances = append(scene.Instances, scenes.Instance{Mesh: mesh, Material: m, Transform: mgl32.Ident4()})
	}
	_, content, err := prepare.Scene(t.Context(), scene, Limits(device), false)
	must(t, err)
	s := &Scene{Compressed: compress, scope: device.NewScope()}
	t.Cleanup(s.Release)
	s.uploadWithTextures(t.Context(), &uploader{scope: s.scope}, content, free)
	must(t, s.scope.Err())
	return s
}

// sampled is a level as the device itself decodes it.
func sampled(t *testing.T, texture *gpu.Image, level int) []byte {
	t.Helper()
	scope := device.NewScope()
	defer scope.Release()
	from, format := scope.Level(texture, level), gpu.RGBA8
	if texture.Format == gpu.BC7SRGB || texture.Format == gpu.RGBA8SRGB {
		format = gpu.RGBA8SRGB
	}
	to := scope.Image(gpu.ImageSpec{Name: "sampled", Size: from.Size, Format: format, Usage: gpu.Sampled | gpu.CopySource | gpu.CopyDestination})
	scope.Run(gpu.Stretch("sample", from, &from.Size, to)[0])
	must(t, scope.Err())
	layers, err := gpu.Download[[4]byte](device, to)
	must(t, err)
	return gpu.BytesOf(layers[0])
}

func meanSquaredErrors(got, want []byte) (means [4]float64) {
	for n := range want {
		means[n%4] += math.Pow(float64(got[n])-float64(want[n]), 2) / float64(len(want)/4)
	}
	return means
}

// decibels is the worse of the colour's and the alpha's.
func decibels(got, want []byte) float64 {
	e := meanSquaredErrors(got, want)
	return 10 * math.Log10(255*255/max((e[0]+e[1]+e[2])/3, e[3]))
}

func describe(s *Scene) (list []string) {
	for _, i := range s.images {
		list = append(list, fmt.Sprintf("%dx%d %s", i.Size.X, i.Size.Y, map[gpu.Format]string{
			gpu.BC7: "BC7", gpu.BC7SRGB: "BC7 sRGB", gpu.RGBA8: "plain", gpu.RGBA8SRGB: "plain sRGB",
		}[i.Format]))
	}
	return list
}

func wantImages(t *testing.T, s *Scene, want ...string) {
	t.Helper()
	if got := describe(s); !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
}

// compressed returns what the encoder makes of a picture, and the errors that it claims.
func compressed(t *testing.T, picture *image.NRGBA, format gpu.Format) (texels []byte, claimed [4]float64) {
	t.Helper()
	scope := device.NewScope()
	defer scope.Release()
	compressor := gpu.NewCompressor(scope, 0)
	defer compressor.Release()
	var result *gpu.Image
	scope.Upload(t.Context(), compressor.Upload(gpu.Compression{
		Spec: gpu.ImageSpec{Name: "picture", Size: picture.Rect.Size(), Format: format}, Result: &result,
		Fill: func(bytes []byte) error {
			copy(bytes, picture.Pix)
			return nil
		},
		Accept: func(e [4]float64) bool {
			claimed = e
			return true
		},
	}))
	must(t, scope.Err())
	return sampled(t, result, 0), claimed
}

func TestTheEncoderKnowsItsErrorExactly(t *testing.T) {
	// Each block has its own kind of content and contrast, so that every mode, rotation and partition wins somewhere.
	picture := painter(func(x, y int) color.NRGBA {
		block, c := noise(x/4, y/4+1000), noise(x, y)
		c.A = noise(y, x+2000).R
		channels := [4]uint8{c.R, c.G, c.B, c.A}
		for n := range channels {
			if block.R>>n&1 == 0 {
				channels[n] = c.R
			}
			channels[n] = block.B/2 + channels[n]>>(1+block.G%5)
		}
		if block.R&16 != 0 {
			channels[3] = 255
		}
		return color.NRGBA{channels[0], channels[1], channels[2], channels[3]}
	}).picture(image.Pt(512, 256))
	for _, format := range []gpu.Format{gpu.RGBA8, gpu.RGBA8SRGB} {
		texels, claimed := compressed(t, picture, format)
		for channel, measured := range meanSquaredErrors(texels, picture.Pix) {
			if math.Abs(measured-claimed[channel]) > 1e-3*measured || measured < 1 {
				t.Errorf("%v: channel %d has an error of %g, and the encoder claims %g", format, channel, measured, claimed[channel])
			}
		}
	}
}

func TestBlocksOfOneColourAreExact(t *testing.T) {
	picture := painter(func(x, y int) color.NRGBA {
		return color.NRGBA{uint8(x / 4), uint8(x/4 + y/4), uint8(3 * (x / 4)), uint8(255 - x/4)}
	}).picture(image.Pt(1024, 8))
	if texels, _ := compressed(t, picture, gpu.RGBA8SRGB); !slices.Equal(texels, picture.Pix) {
		t.Errorf("the errors are %v", meanSquaredErrors(texels, picture.Pix))
	}
}

func TestEachKindOfBlockGetsAModeThatSuitsIt(t *testing.T) {
	for name, paint := range map[string]painter{
		"a ramp of grey": func(x, y int) color.NRGBA { v := uint8(x%4*16 + y%4*4); return color.NRGBA{v, v, v, 255} },
		"a channel on its own": func(x, y int) color.NRGBA {
			return color.NRGBA{uint8(x % 4 * 60), uint8(y % 4 * 60), uint8(x % 4 * 30), uint8(x % 4 * 9)}
		},
		"two ramps side by side": func(x, y int) color.NRGBA {
			return [2]color.NRGBA{{uint8(y % 4 * 60), uint8(y % 4 * 60), 0, 255}, {200, uint8(200 - y%4*60), uint8(y % 4 * 60), 255}}[x%4/2]
		},
	} {
		picture := paint.picture(image.Pt(8, 8))
		if texels, _ := compressed(t, picture, gpu.RGBA8); decibels(texels, picture.Pix) < 46 {
			t.Errorf("%s has %.1f dB", name, decibels(texels, picture.Pix))
		}
	}
}

func TestLargeTexturesAreCompressedAtEveryLevelAndAnySize(t *testing.T) {
	asHardware(t)
	materials := []*scenes.Material{
		coloured(painter(smooth).texture(512, 512)),
		coloured(painter(smooth).texture(1021, 263)),
		{OcclusionTexture: painter(smooth).texture(513, 514)},
		coloured(painter(smooth).texture(512, 511)),
	}
	s, plain := uploadMaterials(t, true, plenty, materials...), uploadMaterials(t, false, plenty, materials...)
	wantImages(t, s, "512x512 BC7 sRGB", "1021x263 BC7 sRGB", "513x514 BC7", "512x511 plain sRGB")
	wantImages(t, plain, "512x512 plain sRGB", "1021x263 plain sRGB", "513x514 plain", "512x511 plain sRGB")
	for n, texture := range s.images[:3] {
		if got := decibels(sampled(t, texture, 0), painter(smooth).picture(texture.Size).Pix); got < 44 {
			t.Errorf("texture %d has %.1f dB", n, got)
		}
		// Each level doubles the waves' slopes, until they are averaged away. One out of place would have about 10 dB.
		for level := 1; level < plain.images[n].Levels; level++ {
			if got := decibels(sampled(t, texture, level), sampled(t, plain.images[n], level)); got < max(44-6*float64(level), 17) {
				t.Errorf("level %d of texture %d has %.1f dB", level, n, got)
			}
		}
	}
	if s.Shortfall != "" {
		t.Errorf("it says %q", s.Shortfall)
	}
}

func TestACutOutKeepsItsOutline(t *testing.T) {
	asHardware(t)
	leaf := painter(func(x, y int) color.NRGBA {
		c := smooth(x, y)
		c.A = 255 * (wave(x, y, 0.21, 0.13) / 128)
		return c
	})
	s := uploadMaterials(t, true, plenty, coloured(leaf.texture(512, 512)))
	wantImages(t, s, "512x512 BC7 sRGB")
	if e := meanSquaredErrors(sampled(t, s.images[0], 0), leaf.picture(image.Pt(512, 512)).Pix); e[3] > 0 {
		t.Errorf("alpha has an error of %g", e[3])
	}
}

func TestWhatWouldFallBelow40DecibelsStaysAsItIs(t *testing.T) {
	asHardware(t)
	grainy := func(levels uint8) painter {
		return func(x, y int) color.NRGBA {
			c := noise(x, y)
			return color.NRGBA{100 + c.R%levels, 100 + c.G%levels, 100 + c.B%levels, 255}
		}
	}
	for levels, want := range map[uint8]string{16: "512x512 BC7 sRGB", 24: "512x512 plain sRGB"} {
		source := grainy(levels).picture(image.Pt(512, 512))
		texels, _ := compressed(t, source, gpu.RGBA8SRGB)
		s := uploadMaterials(t, true, plenty, coloured(grainy(levels).texture(512, 512)))
		if got := decibels(texels, source.Pix); math.Abs(got-40) > 2.5 || got >= 40 != strings.Contains(want, "BC7") {
			t.Fatalf("grain of %d levels has %.1f dB, so it does not test the threshold", levels, got)
		}
		if wantImages(t, s, want); strings.Contains(want, "plain") && !slices.Equal(sampled(t, s.images[0], 0), source.Pix) {
			t.Error("the plain texture is not its source")
		}
	}
}

func TestPackedNormalsAreCompressedWithTheirRoughness(t *testing.T) {
	asHardware(t)
	bumps := painter(func(x, y int) color.NRGBA {
		return color.NRGBA{64 + wave(x, y, 0.05, 0)/2, 64 + wave(x, y, 0, 0.05)/2, 240, 255}
	})
	material := &scenes.Material{MetallicRoughnessTexture: painter(smooth).texture(512, 512), NormalTexture: bumps.texture(512, 512)}
	s := uploadMaterials(t, true, plenty, material)
	wantImages(t, s, "512x512 BC7")
	want := painter(func(x, y int) color.NRGBA {
		b, c := bumps(x, y), smooth(x, y)
		normal := mgl32.Vec3{float32(b.R) - 127.5, float32(b.G) - 127.5, float32(b.B) - 127.5}.Normalize()
		return color.NRGBA{uint8(128 + 127.5*normal.X()), c.G, c.B, uint8(128 + 127.5*normal.Y())}
	}).picture(image.Pt(512, 512))
	if got := decibels(sampled(t, s.images[0], 0), want.Pix); got < 42 {
		t.Errorf("it has %.1f dB", got)
	}
}

func TestSomeDevicesLeaveTexturesPlain(t *testing.T) {
	asHardware(t)
	material := coloured(painter(smooth).texture(512, 512))
	device.HasBC = false
	wantImages(t, uploadMaterials(t, true, plenty, material, ktx2(t, "etc1s.ktx2", nil, t.Error)), "512x512 plain sRGB", "64x48 plain sRGB")
	device.HasBC, device.Kind = true, "software"
	wantImages(t, uploadMaterials(t, true, plenty, material, ktx2(t, "etc1s.ktx2", nil, t.Error)), "512x512 plain sRGB", "64x48 BC7 sRGB")
}

// ktx2 reads a material whose base colour is one of the reader's test files, after an optional change.
func ktx2(t *testing.T, name string, change func([]byte), warn func(...any)) *scenes.Material {
	stream, err := os.ReadFile(filepath.Join("../../scenes/gltf/testdata/codecs", name))
	must(t, err)
	if change != nil {
		change(stream)
	}
	folder := t.TempDir()
	must(t, errors.Join(os.WriteFile(filepath.Join(folder, name), stream, 0o600), os.WriteFile(filepath.Join(folder, "a.gltf"), fmt.Appendf(nil, `{
		"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
		"accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}, {"componentType": 5126, "count": 3, "type": "VEC2"}],
		"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
		"textures": [{"extensions": {"KHR_texture_basisu": {"source": 0}}}], "images": [{"uri": %q}]}`, name), 0o600)))
	scene, err := gltf.Load(filepath.Join(folder, "a.gltf"), func(message string) { warn(message) })
	must(t, err)
	return scene.Instances[0].Material
}

func ramp(x, y int) color.NRGBA {
	return color.NRGBA{byte(4 * x), byte(5 * y), byte(255 - 2*x - 2*y), byte(255 - 3*x)}
}

func TestKTX2StaysCompressed(t *testing.T) {
	asHardware(t)
	for _, name := range []string{"etc1s.ktx2", "uastc-zstd.ktx2", "uastc.ktx2"} { // the last has no mipmaps
		s := uploadMaterials(t, true, plenty, ktx2(t, name, nil, t.Error))
		wantImages(t, s, "64x48 BC7 sRGB")
		if got := decibels(sampled(t, s.images[0], 0), painter(ramp).picture(image.Pt(64, 48)).Pix); got < 28 || s.images[0].Levels != 7 {
			t.Errorf("%s has %.1f dB and %d levels", name, got, s.images[0].Levels)
		}
	}
}

// levelEntry is where a KTX2 file says where a level lies.
func levelEntry(stream []byte, level int) []byte { return stream[80+24*level:][:24] }

func TestKTX2HasItsOwnMipmaps(t *testing.T) {
	// Both levels are one block. So the last becomes the left texel of the one before, and no longer the mean of its two.
	material := ktx2(t, "uastc-zstd.ktx2", func(stream []byte) { copy(levelEntry(stream, 6), levelEntry(stream, 5)) }, t.Error)
	for _, compress := range []bool{true, false} {
		texture := uploadMaterials(t, compress, plenty, material).images[0]
		if pair, last := sampled(t, texture, 5), sampled(t, texture, 6); !slices.Equal(last, pair[:4]) || pair[4]-pair[0] < 50 {
			t.Errorf("the last levels of %v are %v and %v", texture.Format, pair, last)
		}
	}
}

func TestADamagedMipmapIsMadeAnew(t *testing.T) {
	var warnings string
	s := uploadMaterials(t, true, plenty, ktx2(t, "uastc-zstd.ktx2", func(stream []byte) { levelEntry(stream, 2)[0]++ }, func(message ...any) {
		warnings += fmt.Sprint(message...)
	}))
	wantImages(t, s, "64x48 plain sRGB")
	if got := decibels(sampled(t, s.images[0], 0), painter(ramp).picture(image.Pt(64, 48)).Pix); got < 30 || !strings.Contains(warnings, "cannot decode") {
		t.Errorf("it has %.1f dB, and the warnings %q", got, warnings)
	}
}

func TestWhatDoesNotFitLosesItsFinestMipmaps(t *testing.T) {
	materials := []*scenes.Material{
		coloured(painter(noise).texture(1024, 1024)), {OcclusionTexture: painter(smooth).texture(512, 512)}, coloured(painter(noise).texture(256, 256)),
	}
	whole := uploadMaterials(t, false, plenty, materials...)
	// Half of what is free is left for the targets. The textures would take 5.33, 1.33 and 0.33 MB, and do take a third each.
	s := uploadMaterials(t, false, 2*1100<<10, materials...)
	wantImages(t, s, "256x256 plain sRGB", "256x256 plain", "256x256 plain sRGB")
	for n, level := range []int{2, 1, 0} {
		if got := decibels(sampled(t, s.images[n], 0), sampled(t, whole.images[n], level)); got < 48 {
			t.Errorf("texture %d is %.1f dB from level %d of the whole one", n, got, level)
		}
	}
	if want := "2 of 3 lose their finest mipmaps, down to 1/4 of their width"; !strings.Contains(s.Shortfall, want) {
		t.Errorf("it says %q, want %q", s.Shortfall, want)
	}
}

func TestMipmapsAreLostOnlyWhereCompressionIsNotEnough(t *testing.T) {
	asHardware(t)
	var materials []*scenes.Material
	for _, paint := range []painter{noise, smooth, noise, smooth, smooth, smooth} {
		materials = append(materials, coloured(paint.texture(512, 512)))
	}
	// The smooth ones leave 1.87 of the 3.2 MB, which holds one of the noisy ones whole.
	wantImages(t, uploadMaterials(t, true, 2*3277<<10, materials...),
		"256x256 plain sRGB", "512x512 BC7 sRGB", "512x512 plain sRGB", "512x512 BC7 sRGB", "512x512 BC7 sRGB", "512x512 BC7 sRGB")
}

func TestKTX2LosesItsFinestMipmapsToo(t *testing.T) {
	material := ktx2(t, "uastc-zstd.ktx2", nil, t.Error)
	whole, s := uploadMaterials(t, true, plenty, material), uploadMaterials(t, true, 2*1100, material)
	if wantImages(t, s, "32x24 BC7 sRGB"); !slices.Equal(sampled(t, s.images[0], 0), sampled(t, whole.images[0], 1)) {
		t.Error("its first level is not the file's second")
	}
}

func TestATextureWiderThanTheDeviceAllowsIsShrunk(t *testing.T) {
	asHardware(t)
	device.Limits.MaxImageDimension2D = 100
	wantImages(t, uploadMaterials(t, true, plenty, coloured(painter(smooth).texture(301, 3))), "75x1 plain sRGB")
}

func TestTheCompressorsOwnMemoryMustFitToo(t *testing.T) {
	asHardware(t)
	// The texture takes 0.33 MB compressed, and 1.67 MB more to get there.
	wantImages(t, uploadMaterials(t, true, 1800<<10, coloured(painter(smooth).texture(512, 512))), "256x256 BC7 sRGB")
}
