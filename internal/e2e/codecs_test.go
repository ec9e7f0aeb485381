package e2e

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"
)

// portrait shows a model from a fixed place, since quantised bounds would shift the framing.
// portrait is large enough to read a texture's finest mipmaps with no anisotropy. A KTX2 file has its own coarser ones.
func (m machine) portrait(model string) image.Image {
	m.t.Helper()
	m.glance(model, "--eye-size", "384x384", "--foveation", "off", "--position", "0.9,0.8,1.1", "--look-at", "0,0,0",
		"--mask=false", "--screenshot", "portrait.png").succeeded()
	return m.picture("portrait.png")
}

// meanLevelsApart is the mean difference of the colour channels, in 8-bit levels.
func meanLevelsApart(a, b image.Image) (mean float64) {
	size := a.Bounds().Size()
	for y := range size.Y {
		for x := range size.X {
			r0, g0, b0, _ := a.At(x, y).RGBA()
			r1, g1, b1, _ := b.At(x, y).RGBA()
			mean += math.Abs(float64(r0)-float64(r1)) + math.Abs(float64(g0)-float64(g1)) + math.Abs(float64(b0)-float64(b1))
		}
	}
	return mean / float64(3*0x101*size.X*size.Y)
}

func TestCompressedModelsLookLikePlainOnes(t *testing.T) {
	const box, textured = "Box/glTF/Box.gltf", "BoxTextured/glTF/BoxTextured.gltf"
	m := bare(t)
	plain := map[string]image.Image{box: m.portrait(sampleModel(t, box)), textured: m.portrait(sampleModel(t, textured))}
	if apart := meanLevelsApart(plain[box], plain[textured]); apart < 5 {
		t.Fatalf("different models are only %.2f levels apart", apart)
	}
	for compressed, original := range map[string]string{
		"Box/glTF-Draco/Box.gltf":                      box,
		"BoxTextured/glTF-Meshopt/BoxTextured.glb":     textured,
		"BoxTextured/glTF-KTX-BasisU/BoxTextured.gltf": textured,
		"CesiumBoxWebp/CesiumBoxWebp-Required.gltf":    textured,
	} {
		if apart := meanLevelsApart(m.portrait(sampleModel(t, compressed)), plain[original]); apart > 0.5 {
			t.Errorf("%s is %.2f levels from %s", compressed, apart, original)
		}
	}
}

func TestADamagedDracoStreamIsNamed(t *testing.T) {
	m, folder := bare(t), sampleModel(t, "Box/glTF-Draco")
	for _, name := range []string{"Box.gltf", "Box.bin"} {
		content, err := os.ReadFile(filepath.Join(folder, name))
		check(t, err)
		if name == "Box.bin" {
			clear(content[12:])
		}
		m.write(name, content)
	}
	m.glance("Box.gltf").refused(1, "Box.gltf", "primitives[0]: KHR_draco_mesh_compression")
}
