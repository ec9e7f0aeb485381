package city

import (
	"image"
	"testing"

	"vrrender/scenes"
	. "vrrender/scenes/internal/shape"
	"vrrender/scenes/scenetest"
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

func TestMeshesAreSound(t *testing.T) { scenetest.CheckMeshes(t, New(0.05)) }

func TestVisitorsSeeOnlySolidSurfaces(t *testing.T) {
	scene := New(0.02)
	for _, eye := range []Vec3{scene.Start.Position, {7.3, 1.7, 55.1}, {-8.4, 9, 40.3}, {-21.3, 33, 41.7}} {
		scenetest.CheckSolid(t, scene, eye, false)
	}
}

func TestStartLooksDownALongStreet(t *testing.T) {
	scene := New(1)
	hits := scenetest.Cast(scene, scene.Start.Position, scene.Start.LookAt.Sub(scene.Start.Position).Normalize())
	if len(hits) == 0 || hits[0].Distance < 200 || hits[0].Distance > 400 {
		t.Errorf("want the first wall 200 to 400 m ahead, got %v", hits)
	}
}

func TestHousesDoNotOverlap(t *testing.T) {
	built := map[image.Point]bool{}
	for _, h := range nearestHouses(image.Point{}, fullSize) {
		for square := range squares(h.plot) {
			if built[square] || !square.In(h.block) {
				t.Fatalf("square %v of block %v is built on twice, or in the street", square, h.block)
			}
			built[square] = true
		}
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		New(1)
	}
}
