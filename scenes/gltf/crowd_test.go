package gltf

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// crowd generates a .glb of nodes with keys of their own, in families that are chains of the given length.
// In two seconds node i rises steadily from (i%7, 0, 0) to (i%7, 2, 0), within its parent.
func crowd(count, family int) []byte {
	const keys = 30
	numbers := []float32{0, 0, 0, 1, 0, 0, 0, 1, 0}
	accessors := []string{`{"bufferView":0,"componentType":5126,"type":"VEC3","count":3}`}
	add := func(kind string) {
		accessors = append(accessors, fmt.Sprintf(`{"bufferView":0,"byteOffset":%d,"componentType":5126,"type":%q,"count":%d}`, 4*len(numbers), kind, keys))
	}
	add("SCALAR")
	for key := range keys {
		numbers = append(numbers, 2*float32(key)/(keys-1))
	}
	var nodes, roots, samplers []string
	for i := range count {
		add("VEC3")
		for key := range keys {
			numbers = append(numbers, float32(i%7), 2*float32(key)/(keys-1), 0)
		}
		node := `{"mesh":0}`
		if (i+1)%family != 0 {
			node = fmt.Sprintf(`{"mesh":0,"children":[%d]}`, i+1)
		}
		if i%family == 0 {
			roots = append(roots, fmt.Sprint(i))
		}
		nodes, samplers = append(nodes, node), append(samplers, fmt.Sprintf(`{"input":1,"output":%d}`, i+2))
	}
	channels := numbered(count, `{"sampler":%d,"target":{"node":%[1]d,"path":"translation"}}`)
	return triangle.with(properties{
		"bufferViews": fmt.Sprintf(`[{"buffer":0,"byteLength":%d}]`, 4*len(numbers)), "accessors": list(accessors...),
		"nodes": list(nodes...), "scenes": `[{"nodes":` + list(roots...) + `}]`,
		"animations": `[{"samplers":` + list(samplers...) + `,"channels":` + list(channels...) + `}]`,
	}).glb(pack(numbers))
}

func TestACrowdIsPosedParentsFirstAndAllocatesNothing(t *testing.T) {
	for _, family := range []int{3, 2 * playGrain} { // the longer has a trunk
		checkCrowd(t, 6*playGrain, family)
	}
}

func checkCrowd(t *testing.T, count, family int) {
	scene, _ := mustLoad(t, writeFile(t, t.TempDir(), "crowd.glb", crowd(count, family)))
	wantEqual(t, "instances", len(scene.Instances), count)
	for _, seconds := range []float32{1.5, 1.515625, 0.25} {
		scene.Animate(float64(seconds))
		var want mgl32.Vec3
		for i, instance := range scene.Instances {
			if i%family == 0 {
				want = mgl32.Vec3{}
			}
			want = want.Add(mgl32.Vec3{float32(i % 7), seconds, 0})
			wantNear(t, fmt.Sprintf("node %d at %v s", i, seconds), instance.Motion.Transform.Col(3).Vec3(), want)
		}
	}
	wantEqual(t, "allocations", testing.AllocsPerRun(10, func() { scene.Animate(1) }), 0)
}

func BenchmarkAnimateCrowd(b *testing.B) {
	for _, family := range []int{1, 10} {
		b.Run(fmt.Sprint("100000 in families of ", family), func(b *testing.B) {
			scene, _ := mustLoad(b, writeFile(b, b.TempDir(), "crowd.glb", crowd(100_000, family)))
			b.ReportAllocs()
			for seconds := 0.0; b.Loop(); seconds += 1.0 / 90 {
				scene.Animate(seconds)
			}
		})
	}
}

func TestAnEnlargedMotionStillFlips(t *testing.T) {
	scene := animated("scale", "LINEAR", []float32{0, 1}, floats("VEC3", 1, 1, 1, -1, 1, 1)).scene(t)
	scene.EnlargeAbout(scene.Bounds().Centre(), 2)
	wantEqual(t, "flips", scene.Instances[0].Motion.Flips, true)
}
