package gltf

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

func pointerAnimation(pointer, interpolation string, input, output int) string {
	return strings.Replace(animation(0, "", interpolation, input, output), `"node":0,"path":""`,
		fmt.Sprintf(`"path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":%q}}`, pointer), 1)
}

// pointing has a textured triangle and a spot light, and a track that lasts two seconds.
func pointing(material, pointer string, values numbers) properties {
	return triangle.withImage(dataURI(smallPNG)).withAccessors(floats("SCALAR", 0, 2), values).withMaterial(material).withLights(`{"type":"spot"}`).with(properties{
		"nodes":              `[{"mesh":0,"extensions":{"KHR_lights_punctual":{"light":0}}}]`,
		"animations":         list(pointerAnimation(pointer, "LINEAR", 1, 2)),
		"extensionsRequired": `["KHR_animation_pointer"]`,
	})
}

var sliding = pointing(`{"normalTexture":{"index":0}}`, "/materials/0/normalTexture/extensions/KHR_texture_transform/offset", floats("VEC2", 0, 0, 1, 1))

// nested is JSON that has a value at the end of a pointer's names, and a texture wherever they pass one.
func nested(names, value string) string {
	name, rest, goesOn := strings.Cut(names, "/")
	if goesOn {
		value = nested(rest, value)
	}
	if strings.HasSuffix(name, "Texture") {
		value = `{"index":0,` + value[1:]
	}
	return fmt.Sprintf("{%q:%s}", name, value)
}

func TestAnAnimatedMaterialIsAsOneWrittenWithItsValues(t *testing.T) {
	const transform, more = "/extensions/KHR_texture_transform/", "extensions/KHR_materials_"
	for width, names := range map[int][]string{
		1: {
			"alphaCutoff", "normalTexture/scale", "occlusionTexture/strength", "pbrMetallicRoughness/metallicFactor", "pbrMetallicRoughness/roughnessFactor",
			"emissiveTexture" + transform + "rotation", more + "ior/ior", more + "specular/specularFactor", more + "clearcoat/clearcoatFactor",
			more + "transmission/transmissionFactor", more + "iridescence/iridescenceFactor", more + "anisotropy/anisotropyStrength",
			more + "diffuse_transmission/diffuseTransmissionFactor",
		},
		2: {"pbrMetallicRoughness/baseColorTexture" + transform + "offset", more + "specular/specularTexture" + transform + "scale"},
		3: {"emissiveFactor", more + "sheen/sheenColorFactor", more + "specular/specularColorFactor"},
		4: {"pbrMetallicRoughness/baseColorFactor"},
	} {
		written := func(values ...string) string {
			if width == 1 {
				return values[0]
			}
			return list(values[:width]...)
		}
		keys := floats(widthTypes[width], append(make([]float32, width), []float32{0.5, 1, 1.5, 0.25}[:width]...)...)
		for _, name := range names {
			// It starts at zero, where an extension would otherwise be left out.
			scene := pointing(nested(name, written("0", "0", "0", "0")), "/materials/0/"+name, keys).scene(t)
			wantEqual(t, name+": the allocations", testing.AllocsPerRun(2, func() { scene.Animate(1) }), 0)
			got := scene.Instances[0].Material
			want := pointing(nested(name, written("0.25", "0.5", "0.75", "0.125")), "", keys).scene(t).Instances[0].Material
			want.Animated, want.MayGlow = true, name == "emissiveFactor"
			if !reflect.DeepEqual(withoutDecoders(got), withoutDecoders(want)) {
				t.Errorf("%s gives %+v, want %+v", name, got, want)
			}
		}
	}
}

func withoutDecoders(m *scenes.Material) *scenes.Material {
	textures := []scenes.Texture{m.BaseColourTexture, m.NormalTexture, m.OcclusionTexture, m.EmissiveTexture}
	if m.Specular != nil {
		textures = append(textures, m.Specular.WeightTexture)
	}
	for _, texture := range textures {
		if texture.Image != nil {
			texture.Image.Decode = nil
		}
	}
	return m
}

func TestWhatAPointerDoesToTheRestOfTheScene(t *testing.T) {
	const cutoff, strength = "/materials/0/alphaCutoff", "/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength"
	rising := floats("SCALAR", 0, 8)
	still := pointing(`{}`, cutoff, floats("SCALAR", 0.25, 0.25)).scene(t)
	wantEqual(t, "a constant's cutoff", still.Instances[0].Material.AlphaCutoff, 0.25)
	wantEqual(t, "its costing anything", still.Instances[0].Material.Animated || len(still.Animations) > 0, false)
	wantEqual(t, "the motion of what is opaque", pointing(`{}`, cutoff, rising).scene(t).Instances[0].Motion, nil)
	wantEqual(t, "holes that change having a motion", pointing(`{"alphaMode":"MASK"}`, cutoff, rising).scene(t).Instances[0].Motion != nil, true)

	points := pointing(`{"emissiveFactor":[1,0,0]}`, strength, rising).edited(`"material":0`, `"material":0,"mode":0`).scene(t)
	points.Animate(1)
	wantEqual(t, "the glow of unlit points", points.Instances[0].Material.Emissive.X(), 4)
	wantEqual(t, "their being animated", points.Instances[0].Material.Animated, true)

	// Only the first plays, so the second's property keeps its default.
	rivals := pointing(`{}`, "", rising).with(properties{"animations": list(pointerAnimation(cutoff, "", 1, 2), strings.Replace(
		pointerAnimation(cutoff, "", 1, 1), `"channels":[`,
		`"channels":[{"sampler":0,"target":{"extensions":{"KHR_animation_pointer":{"pointer":"/materials/0/pbrMetallicRoughness/roughnessFactor"}}}},`, 1))}).scene(t)
	rivals.Animate(1)
	wantEqual(t, "the cutoff and the roughness", [2]float32{rivals.Instances[0].Material.AlphaCutoff, rivals.Instances[0].Material.Roughness}, [2]float32{4, 1})

	for pointer, warning := range map[string]string{
		"/materials/0/doubleSided": "cannot be animated", "/materials/0/normalTexture": "cannot be animated", "/materials/0/normalTexture/index": "cannot be animated",
		"/extras/a": "cannot be animated", "/nodes/0/matrix": "cannot be animated", "/nodes/7/scale": "nodes[7] does not exist",
		"/materials/0/emissiveFactor": "gives SCALAR where its target takes VEC3", "/cameras/0/perspective/yfov": "[]",
	} {
		scene, warnings := readWithWarnings(t, pointing(`{}`, pointer, rising).text(), "")
		wantMention(t, fmt.Sprint(warnings), warning)
		wantEqual(t, "the number of animations", len(scene.Animations), 0)
	}
}

func TestPointersToNodesAreAsChannels(t *testing.T) {
	for _, weights := range []string{"/nodes/0/weights", "/nodes/0/weights/0"} {
		scene := rig.with(properties{"animations": list(pointerAnimation("/nodes/2/translation", "", 7, 8), pointerAnimation(weights, "", 7, 9))}).scene(t)
		wantEqual(t, weights, appearance(scene), appearance(movingRig.scene(t)))
	}
	second := rig.edited(`[{"POSITION":6}]`, `[{"POSITION":0},{"POSITION":6}]`).edited(`[0.5]`, `[2,0.5]`).edited(`"skin":0,`, "").
		with(properties{"animations": list(pointerAnimation("/nodes/0/weights/1", "", 7, 9))}).scene(t)
	wantCorners(t, second, 1.5, mgl32.Vec3{50, 0, 0}, mgl32.Vec3{53, 0, 0.75})
	wantWithinBounds(t, second, 30)
}

// blinking is invisible at first, and visible for its second second.
var blinking = triangle.withAccessors(floats("SCALAR", 0, 1, 2), typed("SCALAR", unsignedByte, "", []uint8{0, 7, 0})).withLights(`{"type":"point"}`).with(properties{
	"nodes": list(`{"children":[1,2],"extensions":{`+invisible+`}}`,
		`{"mesh":0,"extensions":{"KHR_lights_punctual":{"light":0}}}`, `{"mesh":0,"extensions":{`+invisible+`}}`),
	"animations": list(pointerAnimation("/nodes/0/"+visibleProperty, "STEP", 1, 2)),
})

func TestAnimatedVisibilityShowsAndHidesMeshesAndLights(t *testing.T) {
	scene := blinking.scene(t)
	wantEqual(t, "the number of instances", len(scene.Instances), 1)
	for _, enlargement := range []float32{1, 2} {
		scene.EnlargeAbout(scene.Bounds().Centre(), float64(enlargement))
		for seconds, shown := range map[float64]float32{0.9: 0, 1: 1, 1.9: 1, 2.1: 0} {
			wantEqual(t, "the allocations", testing.AllocsPerRun(1, func() { scene.Animate(seconds) }), 0)
			wantEqual(t, fmt.Sprint("being hidden at ", seconds), scene.Instances[0].Motion.Hidden, shown == 0)
			wantEqual(t, "the light", scene.Now(scene.Lights[0]).Intensity.X(), shown*enlargement*enlargement)
		}
	}
	skinned := rig.with(properties{"animations": list(pointerAnimation("/nodes/0/"+visibleProperty, "STEP", 7, 9))}).scene(t)
	wantEqual(t, "a baked skin that blinks", appearance(skinned), appearance(rig.scene(t)))
}

func TestAnimatedLights(t *testing.T) {
	white := mgl32.Vec3{1, 1, 1}
	for name, test := range map[string]struct {
		keys  numbers
		want  scenes.Beam
		moves bool
	}{
		"intensity":           {floats("SCALAR", 0, 8), scenes.Beam{Intensity: white.Mul(4), OuterCone: math.Pi / 4}, false},
		"color":               {floats("VEC3", 0, 0, 0, 1, 0, 0), scenes.Beam{Intensity: mgl32.Vec3{0.5, 0, 0}, OuterCone: math.Pi / 4}, false},
		"range":               {floats("SCALAR", 2, 8), scenes.Beam{Intensity: white, Range: 5, OuterCone: math.Pi / 4}, true},
		"spot/outerConeAngle": {floats("SCALAR", 0, 1), scenes.Beam{Intensity: white, OuterCone: 0.5}, true},
	} {
		scene := pointing(`{}`, "/"+lightsArray+"/0/"+name, test.keys).scene(t)
		wantEqual(t, name+": the allocations", testing.AllocsPerRun(2, func() { scene.Animate(1) }), 0)
		light := scene.Lights[0]
		wantEqual(t, name, *light.Beam, test.want)
		wantEqual(t, name+": having a motion", light.Motion != nil, test.moves)
		wantEqual(t, name+": the brightest being no dimmer", light.Intensity.X() >= light.Beam.Intensity.X(), true)
	}
}

func TestASunFollowsItsNode(t *testing.T) {
	scene := animated("rotation", "LINEAR", []float32{0, 2}, floats("VEC4", 0, 0, 0, 1, -0.70710678, 0, 0, 0.70710678)).withLights(`{"type":"directional"}`).
		with(properties{"nodes": `[{"extensions":{"KHR_lights_punctual":{"light":0}}}]`}).scene(t)
	scene.Animate(1)
	wantNear(t, "the direction", scene.Now(scene.Lights[0]).Direction, mgl32.Vec3{0, -1, -1}.Normalize())
}

func TestAPointerUnderAMisspeltExtensionCostsOnlyItsChannel(t *testing.T) {
	scene, warnings := readWithWarnings(t, sliding.edited(`"KHR_animation_pointer":`, `"khr_animation_pointer":`).text(), "")
	wantEqual(t, "the number of triangles", countTriangles(scene), 1)
	wantMention(t, fmt.Sprint(warnings), "channels[0]", "cannot be animated")
}
