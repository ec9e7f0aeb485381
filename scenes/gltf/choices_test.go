package gltf

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/scenes"
)

func (p properties) chosen(t *testing.T, choice Choice) *scenes.Scene {
	t.Helper()
	return must(LoadChosen(writeFile(t, t.TempDir(), "a.gltf", p.text()), choice, func(message string) { t.Error(message) }))
}

func TestMergedFilesChangeTheirVariantsWithoutBeingReadAgain(t *testing.T) {
	other := withVariants.with(properties{"extensions": `{"KHR_materials_variants":{"variants":[{"name":"赤"}]}}`})
	scene := triangle.scene(t)
	scene.Merge(withVariants.chosen(t, Choice{Variant: "赤", EveryVariant: true}))
	scene.Merge(other.chosen(t, Choice{Variant: "赤", EveryVariant: true}))
	wantEqual(t, "whether it has every variant", scene.HasEveryVariant(), true)
	for _, c := range []struct {
		choice  string
		changed []int
		glows   [2]float32
	}{{"赤", nil, [2]float32{2, 1}}, {"Navy", []int{1, 3}, [2]float32{1, 0}}, {"3", []int{1}, [2]float32{2, 0}}, {"", []int{1}, [2]float32{0, 0}}} {
		wantSlice(t, "what changes for "+c.choice, scene.ChooseVariant(c.choice), c.changed)
		wantEqual(t, "the materials", [2]float32{scene.Instances[1].Material.Emissive.X(), scene.Instances[3].Material.Emissive.X()}, c.glows)
	}
	wantSlice(t, "the words for the variants", append(scene.Offers[1].Variants, "", "Navy").Choices(), []string{"Navy", "赤", "Plain", "3", "4", "5"})
	wantEqual(t, "whether it has them unasked", withVariants.chosen(t, Choice{}).HasEveryVariant(), false)
}

func TestAMeshSuitsEveryVariantOrSaysThatItCannot(t *testing.T) {
	file := func(own, variant string) properties {
		return withVariants.withImage(dataURI(smallPNG)).withAccessor(`"type":"VEC2","componentType":5126,"count":3`, []float32{0, 0, 1, 0, 0, 1}).withPrimitives(
			`{"attributes":{"POSITION":0,"TEXCOORD_0":1,"TEXCOORD_2":1},"material":0,"extensions":{"KHR_materials_variants":{"mappings":[{"material":1,"variants":[0]}]}}}`,
		).with(properties{"materials": list(own, variant)})
	}
	const bumpy, mirrored = `{"normalTexture":{"index":0}}`, `{"normalTexture":{"index":0,"extensions":{"KHR_texture_transform":{"scale":[1,-1]}}}}`
	scene := file(`{}`, bumpy).chosen(t, Choice{EveryVariant: true})
	wantEqual(t, "whether a variant's normal map has tangents", scene.HasEveryVariant() && scene.Instances[0].Mesh.Tangents != nil, true)
	for _, variant := range []string{mirrored, `{"emissiveTexture":{"index":0,"texCoord":2}}`} {
		wantEqual(t, "whether it suits "+variant, file(bumpy, variant).chosen(t, Choice{EveryVariant: true}).HasEveryVariant(), false)
	}
}

func TestCamerasKeepTheirNumbersAndFollowTheScenesSize(t *testing.T) {
	scene := triangle.with(properties{
		"cameras": `[{"type":"perspective","name":"Spare"},{"type":"perspective","name":"Camera.001"},{"type":"orthographic"}]`,
		"scenes":  `[{"nodes":[0,1,2,3]}]`,
		"nodes": list(`{"mesh":0}`, `{"camera":2,"name":"Plan","translation":[2,0,0]}`,
			`{"camera":1,"name":"台所","translation":[1,0,0]}`, `{"camera":1,"translation":[3,0,0]}`),
	}).scene(t)
	wantSlice(t, "the labels", scene.CameraNames(), scenes.Names{"Spare", "台所 (Camera.001)", "Plan", "Camera.001"})
	wantEqual(t, "the place of one that no node carries", scene.Cameras[0].Viewpoint, nil)
	scene.EnlargeAbout(scene.Bounds().Centre(), 8)
	for choice, x := range map[string]float32{"1": 1, "台所": 1, "Plan": 2, "3": 3} {
		index, _ := scene.FindCamera(choice)
		at := scene.InFile(scene.Cameras[index].Viewpoint.Position)
		wantNear(t, "camera "+choice, mgl32.Vec3{float32(at[0]), float32(at[1]), float32(at[2])}, mgl32.Vec3{x, 0, 0})
	}
}

func TestACameraFollowsItsAnimationAndTheStartDoesNot(t *testing.T) {
	scene := triangle.withAccessors(floats("SCALAR", 0, 4), floats("VEC3", 0, 0, 0, 8, 0, 0)).with(properties{
		"cameras": `[{"type":"perspective"}]`, "scenes": `[{"nodes":[0,1]}]`,
		"nodes":      `[{"mesh":0},{"name":"Dolly","children":[2]},{"camera":0,"translation":[0,0,3]}]`,
		"animations": `[{"channels":[{"sampler":0,"target":{"node":1,"path":"translation"}}],"samplers":[{"input":1,"output":2}]}]`,
	}).scene(t)
	wantEqual(t, "the duration", scene.Duration, 4)
	for _, factor := range []float64{1, 8} {
		scene.EnlargeAbout(mgl32.Vec3{1, 1, 0}, factor)
		for _, seconds := range []float64{1, 3} {
			scene.Animate(seconds)
			wantNear(t, "the camera", scene.Cameras[0].Viewpoint.Position, scene.Locate(mgl64.Vec3{2 * seconds, 0, 3}))
			wantNear(t, "what it faces", scene.Cameras[0].Viewpoint.LookAt, scene.Locate(mgl64.Vec3{2 * seconds, 0, 2}))
			wantNear(t, "the start", scene.Start.Position, scene.Locate(mgl64.Vec3{0, 0, 3}))
		}
	}
	wantEqual(t, "the allocations", testing.AllocsPerRun(3, func() { scene.Animate(2) }), 0)
}

func TestAChosenAnimationPlaysAlone(t *testing.T) {
	animation := func(name string, node, times int) string {
		return fmt.Sprintf(`{"name":%q,"channels":[{"sampler":0,"target":{"node":%d,"path":"translation"}}],"samplers":[{"input":%d,"output":3}]}`, name, node, times)
	}
	file := triangle.withAccessors(floats("SCALAR", 0, 2), floats("SCALAR", 0, 4), floats("VEC3", 0, 0, 0, 8, 0, 0)).with(properties{
		"scenes": `[{"nodes":[0,1]}]`, "nodes": `[{"mesh":0},{"mesh":0}]`,
		"animations": list(animation("Run", 0, 1), animation("Walk", 0, 2), animation("Wave", 1, 1)),
	})
	// Each has the two nodes' places after a second, and the duration.
	for choice, want := range map[string][3]float64{"": {4, 4, 2}, "Walk": {2, 0, 4}, "2": {0, 4, 2}, NoAnimation: {0, 0, 0}} {
		scene := file.chosen(t, Choice{Animation: choice})
		scene.Animate(1)
		got := [3]float64{2: scene.Duration}
		for n, instance := range scene.Instances {
			if instance.Motion != nil {
				got[n] = float64(instance.Motion.Transform[12])
			}
		}
		wantEqual(t, "with "+choice, got, want)
	}
}
