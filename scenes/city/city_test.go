package city

import (
	"testing"

	"vrrender/scenes"
)

func triangles(scene *scenes.Scene) (count int) {
	for _, instance := range scene.Instances {
		count += len(instance.Mesh.Indices) / 3
	}
	return count
}

func TestSizeFollowsTheShare(t *testing.T) {
	for _, share := range []float64{Smallest, 0.01, 0.1, 1, Largest} {
		scene := New(share)
		t.Logf("%v: %d instances, %d triangles", share, len(scene.Instances), triangles(scene))
		if got, want := float64(len(scene.Instances)), share*100_000; got < want || got > 2.5*want {
			t.Errorf("share %v has %v instances, want %v or somewhat more", share, got, want)
		}
		if got, want := triangles(scene), int(share*50e6); got < want {
			t.Errorf("share %v has %d triangles, want at least %d", share, got, want)
		}
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		New(1)
	}
}
