package e2e

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestASceneThatDoesNotFitSaysWhatItLost(t *testing.T) {
	m, folder := bare(t), sampleModel(t, "BoxTextured/glTF")
	for _, name := range []string{"BoxTextured.gltf", "BoxTextured0.bin"} {
		content, err := os.ReadFile(filepath.Join(folder, name))
		check(t, err)
		m.write(name, content)
	}
	var texture bytes.Buffer
	check(t, png.Encode(&texture, image.NewGray(image.Rect(0, 0, 2048, 2048))))
	m.write("CesiumLogoFlat.png", texture.Bytes())
	// Under 20 MB are left for the texture, which takes 21 uncompressed.
	const lost = "1 of 1 lose their finest mipmaps, down to 1/2 of their width"
	m = m.with("VRRENDER_VIDEO_MEMORY=40")
	for flag, want := range map[string]int{"--texture-compression=true": 0, "--texture-compression=false": 1} {
		r := m.glance("BoxTextured.gltf", flag, "--frames", "3")
		if r.succeeded(); strings.Count(r.stderr, lost) != want {
			t.Errorf("%s says %q", flag, r.stderr)
		}
	}
	m.with("VRRENDER_VIDEO_MEMORY=4GB").run().refused(2, "VRRENDER_VIDEO_MEMORY", "number of MB")
}
