package verify

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/gpu"
	"vrrender/renderer"
	"vrrender/scenes"
	"vrrender/scenes/atrium"
	"vrrender/scenes/city"
)

func TestLevelsOfDetailPassUnlessTheyAreTooCoarse(t *testing.T) {
	town := city.New(0.005)
	town.Start = &scenes.Viewpoint{Position: mgl32.Vec3{0, 25, 10}, LookAt: mgl32.Vec3{0, 5, 55}}
	for name, scene := range map[string]*scenes.Scene{"atrium": atrium.New(), "city": town} {
		t.Run(name, func(t *testing.T) {
			tr := newTrial(t, scene).untraced()
			t.Log(tr.report(tr.checkDetail).passed().has(Passed, detailCheck))
			// Every group then claims to be as good as its full mesh, or nearly.
			tr = tr.with(t, editing("cull", func(scope *gpu.Scope, _ *renderer.Frame, pass gpu.Pass) []gpu.Pass {
				groups := scope.Buffer("groups with no error", 1<<20, gpu.StorageBuffer, gpu.OnHost)
				for n, values := 0, gpu.As[float32](groups.Bytes); n < len(values); n++ {
					values[n] = 1e-9
				}
				pass.Reads = pass.Reads.With(gpu.Bindings{"groups": groups})
				return []gpu.Pass{pass}
			}))
			tr.report(tr.checkDetail).failed(detailCheck, "gbuffer")
			tr.Settings.LOD = false
			tr.report(tr.checkDetail).has(NotExercised, detailCheck)
		})
	}
}
