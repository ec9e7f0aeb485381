package gltf

import (
	"testing"

	"vrrender/internal/testenv"
)

func BenchmarkLoadSponza(b *testing.B) {
	path := testenv.Shared(b, "scenes", "sponza", "Sponza.gltf")
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Load(path, func(message string) { b.Error(message) }); err != nil {
			b.Fatal(err)
		}
	}
}
