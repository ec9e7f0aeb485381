package gltf

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

func TestAMaterialMayReadAnyTwoUVSets(t *testing.T) {
	var sets []numbers
	var attributes []string
	for set := range 12 {
		sets, attributes = append(sets, floats("VEC2", float32(set), 0, 1, 0, 0, 1)), append(attributes, fmt.Sprintf(`"TEXCOORD_%d":%d`, set, set+1))
	}
	file := func(colour, glow, occlusion int) properties {
		return triangle.withImage(dataURI(smallPNG)).withAccessors(sets...).withMaterial(fmt.Sprintf(`{"occlusionTexture":{"index":0,"texCoord":%d},
			"emissiveTexture":{"index":0,"extensions":{"KHR_texture_transform":{"texCoord":%d}}},
			"pbrMetallicRoughness":{"baseColorTexture":{"index":0,"texCoord":%d}}}`, occlusion, glow, colour)).
			withPrimitives(`{"material":0,"attributes":{"POSITION":0,` + strings.Join(attributes, ",") + `}}`)
	}
	for _, want := range [][3]int{{0, 1, 0}, {1, 0, 0}, {2, 2, 2}, {2, 0, 2}, {1, 3, 1}, {11, 1, 1}, {5, 4, 5}} {
		instance := file(want[0], want[1], want[2]).scene(t).Instances[0]
		for i, texture := range []scenes.Texture{instance.Material.BaseColourTexture, instance.Material.EmissiveTexture, instance.Material.OcclusionTexture} {
			wantEqual(t, fmt.Sprint("the set of texture ", i, " of ", want), instance.Mesh.UVs[texture.UVSet][0].X(), float32(want[i]))
		}
	}
	scene, warnings := readWithWarnings(t, file(2, 1, 0).text(), "")
	wantMention(t, fmt.Sprint(warnings), "materials[0]: occlusionTexture: TEXCOORD_0 is one more")
	wantEqual(t, "the occlusion", scene.Instances[0].Material.OcclusionTexture, scenes.Texture{})
}

var withVariants = triangle.withPrimitives(
	`{"attributes":{"POSITION":0},"material":0,"extensions":{"KHR_materials_variants":{"mappings":[{"material":1,"variants":[0]},{"material":2,"variants":[3,1]}]}}}`,
	`{"attributes":{"POSITION":0},"material":0}`,
).with(properties{
	"extensionsRequired": `["KHR_materials_variants"]`,
	"extensions":         `{"KHR_materials_variants":{"variants":[{"name":"Navy"},{"name":"赤"},{"name":"Plain"},{"name":"0"}]}}`,
	"materials":          list(numbered(3, `{"emissiveFactor":[%d,0,0]}`)...),
})

func TestAVariantIsChosenByNameOrNumber(t *testing.T) {
	path := writeFile(t, t.TempDir(), "a.gltf", withVariants.text())
	for choice, want := range map[string]float32{"": 0, "Navy": 1, "0": 1, "赤": 2, "3": 2, "Plain": 0, "unknown": 0} {
		scene := must(LoadChosen(path, Choice{Variant: choice}, func(message string) { t.Error(message) }))
		wantEqual(t, "the material for "+choice, scene.Instances[0].Material.Emissive.X(), want)
		wantEqual(t, "that of the part with no mappings", scene.Instances[1].Material.Emissive.X(), 0)
		wantSlice(t, "the names", scene.Offers[0].Variants, scenes.Names{"Navy", "赤", "Plain", "0"})
	}
}

const invisible = `"KHR_node_visibility":{"visible":false}`

func TestAnInvisibleNodeHidesAllBelowItButCameras(t *testing.T) {
	scene := triangle.withLights(`{"type":"point"}`).with(properties{
		"extensionsRequired": `["KHR_node_visibility"]`, "cameras": `[{"type":"perspective"}]`, "scenes": `[{"nodes":[0,2]}]`,
		"nodes": list(`{"mesh":0,"children":[1],"translation":[0,9,0],"extensions":{`+invisible+`}}`,
			`{"mesh":0,"camera":0,"extensions":{"KHR_node_visibility":{"visible":true},"KHR_lights_punctual":{"light":0}}}`,
			`{"mesh":0,"extensions":{"KHR_node_visibility":{}}}`),
	}).scene(t)
	wantEqual(t, "the instances and lights", [2]int{len(scene.Instances), len(scene.Lights)}, [2]int{1, 0})
	wantNear(t, "the top of the scene", scene.Bounds().Max, mgl32.Vec3{1, 1, 0})
	wantNear(t, "the start", scene.Start.Position, mgl32.Vec3{0, 9, 0})
	hiddenJoints := movingRig.edited(`"children":[2]`, `"children":[2],"extensions":{`+invisible+`}`)
	wantEqual(t, "a mesh on invisible joints", appearance(hiddenJoints.scene(t)), appearance(movingRig.scene(t)))
}
