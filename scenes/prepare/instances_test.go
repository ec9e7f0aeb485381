package prepare

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// swarm is triangles that each have a motion.
func swarm(count int) *scenes.Scene {
	scene, material := &scenes.Scene{Sky: black}, &scenes.Material{}
	for range count {
		motion := &scenes.Motion{Transform: mgl32.Ident4(), Bounds: triangle.Bounds}
		scene.Instances = append(scene.Instances, scenes.Instance{Mesh: triangle, Material: material, Transform: motion.Transform, Motion: motion})
	}
	return scene
}

func TestEachOfManyMovingRowsHasThisFramesPlace(t *testing.T) {
	scene := swarm(3*rowsPerCore + 1)
	r := load(t, scene)
	for frame := range 2 {
		for n, instance := range scene.Instances {
			instance.Motion.Transform = mgl32.Translate3D(float32(n), float32(frame), 0).Mul4(mgl32.Scale3D(2, 1, 1))
		}
		r.Advance(r.rewriters)
	}
	for n, row := range r.movers {
		if row.ToWorld != [3]mgl32.Vec4{{2, 0, 0, float32(n)}, {0, 1, 0, 1}, {0, 0, 1, 0}} || row.Hidden != 0 {
			t.Fatalf("row %d is %+v", n, row)
		}
	}
}

func BenchmarkAdvanceSwarm(b *testing.B) {
	r := load(b, swarm(100_000))
	b.ReportAllocs()
	for b.Loop() {
		r.Advance(r.rewriters)
	}
}
