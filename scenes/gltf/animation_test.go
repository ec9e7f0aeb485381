package gltf

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"vrrender/internal/testenv"
	"vrrender/scenes"
)

func sample(t *testing.T, name string) *scenes.Scene {
	scene, _ := mustLoad(t, testenv.Shared(t, "gltf", name, "glTF-Binary", name+".glb"))
	return scene
}

func TestInterpolationsAndLooping(t *testing.T) {
	plain := floats("VEC3", 2, 0, 0, 6, 0, 0)
	spline := floats("VEC3", 99, 0, 0, 2, 0, 0, 4, 0, 0, -4, 0, 0, 6, 0, 0, 99, 0, 0)
	for _, test := range []struct {
		interpolation string
		values        numbers
		want          map[float64]float32
	}{
		{"STEP", plain, map[float64]float32{0: 2, 2.9: 2}},
		{"LINEAR", plain, map[float64]float32{0: 2, 1: 2, 1.5: 3, 4.5: 3, -0.5: 5, 3e6 + 2: 4}},
		// Halfway, Hermite's weights are 1/2, 1/8, 1/2 and -1/8, and tangents count for the two seconds.
		{"CUBICSPLINE", spline, map[float64]float32{0.5: 2, 2: 1 + 1 + 3 + 1, 1.5: 2*0.84375 + 8*0.140625 + 6*0.15625 + 8*0.046875}},
	} {
		scene := animated("translation", test.interpolation, []float32{1, 3}, test.values).scene(t)
		for seconds, x := range test.want {
			wantCorners(t, scene, seconds, mgl32.Vec3{x, 0, 0})
		}
	}
}

func TestAShortTrackHoldsItsLastKey(t *testing.T) {
	scene := triangle.withAccessors(floats("SCALAR", 0, 1), floats("SCALAR", 0, 4), floats("VEC3", 1, 1, 1, 5, 1, 1)).with(properties{
		"animations": `[{"samplers":[{"input":1,"output":3},{"input":2,"output":3}],"channels":[
			{"sampler":0,"target":{"node":0,"path":"translation"}},{"sampler":1,"target":{"node":0,"path":"scale"}}]}]`,
	}).scene(t)
	wantCorners(t, scene, 2, mgl32.Vec3{5, 1, 1}, mgl32.Vec3{8, 1, 1})
}

func TestRotationsTurnSteadilyTheShortWay(t *testing.T) {
	// A quarter turn about +Z, written as its negative.
	turns := typed("VEC4", signedShort, `,"normalized":true`, []int16{0, 0, 0, 32767, 0, 0, -23170, -23170})
	scene := animated("rotation", "LINEAR", []float32{0, 3}, turns).scene(t)
	wantCorners(t, scene, 1, mgl32.Vec3{}, mgl32.Vec3{float32(math.Sqrt(0.75)), 0.5, 0})
}

func TestAnimationsPlayUnlessTheyConflict(t *testing.T) {
	scene := triangle.withAccessors(floats("SCALAR", 0, 2), floats("SCALAR", 0, 3), floats("VEC3", 0, 0, 0, 6, 0, 0), floats("VEC3", 0, 9, 0, 0, 9, 0)).
		with(properties{"nodes": `[{"children":[1]},{"mesh":0}]`, "animations": list(
			animation(0, "translation", "", 1, 4), // a rest pose
			animation(0, "translation", "", 1, 3),
			animation(0, "translation", "", 2, 3),
			animation(1, "translation", "", 2, 3),
		)}).scene(t)
	wantCorners(t, scene, 2.5, mgl32.Vec3{1.5 + 5, 0, 0})
	wantWithinBounds(t, scene, 100)

	moving := 0
	for _, instance := range sample(t, "InterpolationTest").Instances {
		if instance.Motion != nil {
			moving++
		}
	}
	wantEqual(t, "the number of moving cubes", moving, 9)
}

func TestATrackThatChangesNothingCostsNothing(t *testing.T) {
	scene := animated("translation", "LINEAR", []float32{0, 1}, floats("VEC3", 0, 7, 0, 0, 7, 0)).scene(t)
	wantCorners(t, scene, 0, mgl32.Vec3{0, 7, 0})
	wantEqual(t, "the motion", scene.Instances[0].Motion, nil)
	wantEqual(t, "the number of animations", len(scene.Animations), 0)
}

func TestAnAnimatedMatrixKeepsItsOtherParts(t *testing.T) {
	scene := animated("translation", "LINEAR", []float32{0, 2}, floats("VEC3", 0, 0, 0, 0, 0, 2)).
		with(properties{"nodes": `[{"mesh":0,"matrix":[0,2,0,0, 3,0,0,0, 0,0,1,0, 9,9,9,1]}]`}).scene(t)
	wantCorners(t, scene, 1, mgl32.Vec3{0, 0, 1}, mgl32.Vec3{0, 2, 1}, mgl32.Vec3{3, 0, 1})
}

func TestSkinsAndMorphsAreBakedUnlessAnimated(t *testing.T) {
	for _, test := range []struct {
		animations      []string
		joints, targets int
		lift, weight    float32 // after half a second
	}{
		{nil, 0, 0, 4, 0.5},
		{[]string{jointAnimation}, 2, 0, 5, 0.5},
		{[]string{weightAnimation}, 2, 1, 4, 0.25},
		{[]string{jointAnimation, weightAnimation}, 2, 1, 5, 0.25},
	} {
		scene := rig.with(properties{"animations": list(test.animations...)}).scene(t)
		wantCorners(t, scene, 0.5, mgl32.Vec3{0, 3, 0}, mgl32.Vec3{1, 3, test.lift + test.weight}, mgl32.Vec3{0, 4, test.lift / 2})
		wantWithinBounds(t, scene, 30)
		instance := scene.Instances[0]
		wantEqual(t, "the number of targets", len(instance.Mesh.Targets), test.targets)
		wantEqual(t, "having a motion", instance.Motion != nil, test.joints > 0)
		wantEqual(t, "having influences", instance.Mesh.Influences != nil, test.joints > 0)
	}
}

func TestANodesWeightsOverruleItsMeshs(t *testing.T) {
	scene := rig.with(properties{"nodes": `[{"mesh":0,"weights":[-1]},{"mesh":0}]`}).scene(t)
	wantNear(t, "the node's own", worldPosition(scene.Instances[0], 1), mgl32.Vec3{1, 0, -1})
	wantNear(t, "the default", worldPosition(scene.Instances[1], 1), mgl32.Vec3{1, 0, 0.5})
	wantNear(t, "the normal", scene.Instances[0].Mesh.Normals[0], mgl32.Vec3{1, 0, 2*math.Sqrt2 - 1}.Normalize())
}

func TestAMirroredSkeletonMirrorsTheTransform(t *testing.T) {
	scene := rig.with(properties{"nodes": `[{"mesh":0,"skin":0},{"children":[2],"scale":[1,-1,1]},{"translation":[1,0,0]}]`}).scene(t)
	wantCorners(t, scene, 0, mgl32.Vec3{}, mgl32.Vec3{1, 0, 0.5}, mgl32.Vec3{0, -1, 0})
	wantEqual(t, "the determinant", scene.Instances[0].Transform.Det(), -1)
}

func TestLightsFollowTheirNodes(t *testing.T) {
	scene := animated("translation", "LINEAR", []float32{0, 2}, floats("VEC3", 0, 0, 0, 0, 6, 0)).withLights(`{"type":"spot"}`).
		with(properties{"nodes": `[{"scale":[3,3,3],` + quarterTurn + `,"extensions":{"KHR_lights_punctual":{"light":0}}}]`}).scene(t)
	scene.Animate(1)
	transform := scene.Lights[0].Motion.Transform
	wantNear(t, "the position", transform.Col(3).Vec3(), mgl32.Vec3{0, 3, 0})
	wantNear(t, "the direction", transform.Col(2).Vec3().Mul(-1), mgl32.Vec3{-1, 0, 0})
}

func TestSamplesStayWithinSnugBoundsAndAllocateNothing(t *testing.T) {
	for _, name := range []string{"Fox", "AnimatedMorphCube", "InterpolationTest"} {
		scene := sample(t, name)
		if span := wantWithinBounds(t, scene, 60); scene.Bounds().Span() > 1.5*span {
			t.Errorf("%s spans %v, and its bounds %v", name, span, scene.Bounds().Span())
		}
		wantEqual(t, name+": the number of animations", len(scene.Animations), 1)
		wantEqual(t, name+": the allocations", testing.AllocsPerRun(5, func() { scene.Animate(0.3) }), 0)
	}
}

func TestBoundsHoldAnyChainOfTracks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var data []numbers
		var animations []string
		for node := range 3 {
			path := rapid.SampledFrom([]string{"translation", "rotation", "scale"}).Draw(t, "path")
			interpolation := rapid.SampledFrom([]string{"STEP", "LINEAR", "CUBICSPLINE"}).Draw(t, "interpolation")
			kind := pathTypes[paths[path]]
			values := make([]float32, 3*componentCounts[kind]*map[bool]int{false: 1, true: 3}[interpolation == "CUBICSPLINE"])
			for i := range values {
				values[i] = float32(rapid.IntRange(-20, 20).Draw(t, "value")) / 10
			}
			times := floats("SCALAR", 0, float32(rapid.IntRange(0, 20).Draw(t, "middle"))/10, rapid.SampledFrom([]float32{2, 2, 2, 2.3}).Draw(t, "end"))
			data, animations = append(data, times, floats(kind, values...)), append(animations, animation(node, path, interpolation, 2*node+1, 2*node+2))
		}
		wantWithinBounds(t, triangle.withAccessors(data...).with(properties{
			"nodes": `[{"children":[1]},{"children":[2],"translation":[1,0,0]},{"mesh":0,"translation":[0,2,0]}]`, "animations": list(animations...),
		}).scene(t), 200)
	})
}

var instanced = triangle.withAccessors(floats("VEC3", 0, 0, 0, 0, 5, 0), floats("VEC4", 0, 0, 0, 1, 0, 0, 1, 0), floats("SCALAR", 0, 2)).
	with(properties{"nodes": `[{"mesh":0,"scale":[2,2,2],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1,"ROTATION":2}}}}]`})

func TestInstancesStandWithinTheirNode(t *testing.T) {
	wantNear(t, "a corner", worldPosition(instanced.scene(t).Instances[1], 1), mgl32.Vec3{-2, 10, 0})
	scene := instanced.with(properties{"animations": list(animation(0, "translation", "", 3, 1))}).scene(t)
	scene.Animate(1)
	wantNear(t, "a moving corner", worldPosition(scene.Instances[1], 1), mgl32.Vec3{-2, 12.5, 0})
}

func BenchmarkAnimateFox(b *testing.B) {
	scene, _ := mustLoad(b, testenv.Shared(b, "gltf", "Fox", "glTF-Binary", "Fox.glb"))
	for i := 0; b.Loop(); i++ {
		scene.Animate(float64(i) / 90)
	}
}

func badMotions() map[string]badFile {
	zeros := func(count int) string { return fmt.Sprintf(`{"componentType":5126,"type":"VEC3","count":%d}`, count) }
	copies := func(nodes, count int) []byte {
		return triangle.withPrimitives(numbered(50, `{"attributes":{"POSITION":0},"extras":%d}`)...).with(properties{
			"accessors": list(zeros(3), zeros(count)),
			"nodes":     list(numbered(nodes, `{"mesh":0,"name":"%d","extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":1}}}}`)...),
			"scenes":    `[{"nodes":` + list(numbered(nodes, "%d")...) + `}]`,
		}).text()
	}
	targets := triangle.withPrimitives(`{"attributes":{"POSITION":0},"targets":` + list(numbered(1000, `{"POSITION":0,"_":%d}`)...) + `}`)
	return map[string]badFile{
		"cycle of joints": {rig.edited(`"nodes":[0,1]`, `"nodes":[0]`).edited(`{"translation":[1,0,4]}`, `{"children":[1]}`).text(), "it is part of a cycle"},
		"blinding key":    {pointing(`{}`, "/materials/0/alphaCutoff", floats("SCALAR", 0, 1e30)).text(), "channels[0]: a key exceeds"},
		"far key":         {animated("scale", "STEP", []float32{0, 1}, floats("VEC3", 1, 1, 1, 1e30, 1, 1)).text(), "nodes[0]: its transform exceeds"},
		"many targets":    {targets.with(properties{"accessors": list(zeros(30000))}).text(), "primitives[0]: the scene needs at least"},
		"huge instancing": {copies(1, 3e6), "nodes[0]: EXT_mesh_gpu_instancing: the scene needs at least"},
		"wide instancing": {copies(100, 1000), "the scene needs at least"},
	}
}

func TestAScaleThatGoesNegativeFlips(t *testing.T) {
	for last, want := range map[float32]bool{2: false, -2: true} {
		scene := animated("scale", "LINEAR", []float32{0, 2}, floats("VEC3", 1, 1, 1, 1, last, 1)).scene(t)
		wantEqual(t, "whether it flips", scene.Instances[0].Motion.Flips, want)
	}
}
