package gpu

import (
	"image"
	"os"
	"slices"
	"testing"
)

func TestATextureThatWaitsForThePipelineComesOutTheSame(t *testing.T) {
	validation := &Validation{Log: os.Stderr}
	device, err := Open(Options{Validation: validation})
	if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	scope, size := device.NewScope(), image.Pt(37, 22)
	defer scope.Release()
	_, each := stagedAt(size)
	k := NewCompressor(scope, 2*each)
	defer k.Release()
	k.begun = true // so it never hears that the pipeline is ready
	// The first two wait, and the others find no room to. Of each pair one is accepted.
	var results [4]*Image
	for n := range results {
		scope.Upload(t.Context(), k.Upload(Compression{
			Spec: ImageSpec{Name: "texture", Size: size, Format: RGBA8}, OrPlain: true, Result: &results[n],
			Accept: func(errors [4]float64) bool { return n%2 == 0 && errors[0] > 0 },
			Fill: func(texels []byte) error {
				for at := range 4 * size.X * size.Y {
					texels[at] = byte(at * at / 7)
				}
				return nil
			},
		}))
		if waits := results[n] == nil; waits != (n < 2) {
			t.Fatalf("that texture %d waits is %v; %v", n, waits, scope.Err())
		}
	}
	scope.Upload(t.Context(), k.Postponed()...)
	var texels [4][][4]byte
	for n, result := range results {
		sampled := scope.Image(ImageSpec{Name: "sampled", Size: size, Format: RGBA8, Usage: uploaded})
		scope.Run(Stretch("sample", result, &size, sampled)[0])
		layers, err := Download[[4]byte](device, sampled)
		if err != nil || scope.Err() != nil || result.Format != [...]Format{BC7, RGBA8}[n%2] {
			t.Fatal(err, scope.Err(), result.Format)
		}
		texels[n] = layers[0]
	}
	if !slices.Equal(texels[0], texels[2]) || !slices.Equal(texels[1], texels[3]) || slices.Equal(texels[0], texels[1]) || validation.Errors() > 0 {
		t.Errorf("the results differ, or validation found %d errors", validation.Errors())
	}
}
