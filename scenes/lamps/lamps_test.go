package lamps

import (
	"fmt"
	"testing"

	"vrrender/internal/testenv"
	"vrrender/scenes/gltf"
)

func TestTheLightsAreThoseThatThePeersWereTimedWith(t *testing.T) {
	for _, count := range []int{16, 256, 1024} {
		file, err := gltf.Load(testenv.Shared(t, "bench", fmt.Sprintf("lights-%d.gltf", count)), func(message string) { t.Error(message) })
		if err != nil {
			t.Fatal(err)
		}
		lights := New(count).Lights
		if len(lights) != len(file.Lights) {
			t.Fatalf("there are %d lights, want %d", len(lights), len(file.Lights))
		}
		for n, want := range file.Lights {
			got := lights[n]
			apart := max(got.Position.Sub(want.Position).Len(), got.Intensity.Sub(want.Intensity).Len(), got.Direction.Sub(want.Direction).Len())
			if got.Kind != want.Kind || got.Range != want.Range || apart > 1e-3 {
				t.Fatalf("light %d of %d is %+v, want %+v", n, count, got, want)
			}
		}
	}
}
