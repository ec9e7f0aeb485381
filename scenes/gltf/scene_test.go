package gltf

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/scenes"
)

// quarterTurn is about +Y: it takes +X to -Z, and -Z to -X.
const quarterTurn = `"rotation":[0,0.70710678,0,0.70710678]`

func TestNodesScaleThenRotateThenTranslate(t *testing.T) {
	transform := triangle.with(properties{"nodes": list(
		`{"children":[1],"matrix":[2,0,0,0, 0,2,0,0, 0,0,2,0, 100,0,0,1]}`,
		`{"mesh":0,"translation":[0,5,0],"scale":[-3,1,1],`+quarterTurn+`}`,
	)}).scene(t).Instances[0].Transform
	wantNear(t, "the corner", mgl32.TransformCoordinate(mgl32.Vec3{1, 0, 0}, transform), mgl32.Vec3{100, 10, 6})
}

func TestDeepHierarchy(t *testing.T) {
	const depth = 20000
	nodes := numbered(depth+1, `{"children":[%d],"translation":[1,0,0]}`)[1:]
	nodes = append(nodes, `{"mesh":0}`)
	scene := triangle.with(properties{"nodes": list(nodes...)}).scene(t)
	wantNear(t, "the origin", scene.Instances[0].Bounds().Min, scene.Locate(mgl64.Vec3{depth, 0, 0}))
}

func TestChoosingAScene(t *testing.T) {
	file := triangle.with(properties{
		"scene":  "1",
		"scenes": `[{"nodes":[0]},{"nodes":[0,1]},{"nodes":[0,1,2],"name":"夜"},{"name":"2024"}]`,
		"nodes":  `[{"mesh":0},{"mesh":0},{"mesh":0}]`,
	})
	path := writeFile(t, t.TempDir(), "a.gltf", file.text())
	scene, warnings := mustLoad(t, path)
	wantEqual(t, "the default scene's size", len(scene.Instances), 2)
	wantMention(t, fmt.Sprint(warnings), "showing scene 1", `0, 1, 2 "夜"`)
	for choice, want := range map[string]int{"0": 1, "2": 3, "夜": 3, "2024": 0} {
		scene := must(LoadChosen(path, Choice{Scene: choice}, func(message string) { t.Error(message) }))
		wantEqual(t, "the size of scene "+choice, len(scene.Instances), want)
	}
	_, err := LoadChosen(path, Choice{Scene: "4"}, func(string) {})
	wantMention(t, fmt.Sprint(err), `no scene "4"`, "夜")
}

func TestFirstPerspectiveCameraIsTheStart(t *testing.T) {
	start := triangle.with(properties{
		"cameras": `[{"type":"orthographic"},{"type":"perspective"}]`,
		"scenes":  `[{"nodes":[0,2]}]`,
		"nodes": list(`{"camera":0,"children":[1],"scale":[2,2,2]}`,
			`{"camera":1,"translation":[1,2,3],`+quarterTurn+`}`, `{"camera":1}`),
	}).scene(t).Start
	wantNear(t, "the position", start.Position, mgl32.Vec3{2, 4, 6})
	wantNear(t, "the target", start.LookAt, mgl32.Vec3{1, 4, 6})
	start = triangle.with(properties{"cameras": `[{"type":"orthographic"}]`, "nodes": `[{"camera":0,"translation":[1,2,3]}]`}).scene(t).Start
	wantNear(t, "the position of an orthographic camera", start.Position, mgl32.Vec3{1, 2, 3})
	wantEqual(t, "the start without a camera", triangle.scene(t).Start, nil)
}

func TestLights(t *testing.T) {
	nodes := numbered(4, `{"translation":[1,2,3],"scale":[5,5,5],`+quarterTurn+`,"extensions":{"KHR_lights_punctual":{"light":%d}}}`)
	lights := properties{"asset": triangle["asset"], "scenes": `[{"nodes":[0,1,2,3]}]`, "nodes": list(nodes...)}.withLights(
		`{"type":"directional","color":[1,0.5,0],"intensity":4}`,
		`{"type":"point","range":3}`,
		`{"type":"spot","spot":{}}`,
		`{"type":"spot","spot":{"innerConeAngle":0.25,"outerConeAngle":0.5}}`,
	).scene(t).Lights
	white := mgl32.Vec3{1, 1, 1}
	for i, want := range []scenes.Light{
		{Kind: scenes.Sun, Intensity: mgl32.Vec3{4, 2, 0}},
		{Kind: scenes.Point, Intensity: white, Range: 3},
		{Kind: scenes.Spot, Intensity: white, OuterCone: math.Pi / 4},
		{Kind: scenes.Spot, Intensity: white, InnerCone: 0.25, OuterCone: 0.5},
	} {
		wantNear(t, "the direction", lights[i].Direction, mgl32.Vec3{-1, 0, 0})
		want.Position, want.Direction, want.Node = mgl32.Vec3{1, 2, 3}, lights[i].Direction, lights[i].Node
		wantEqual(t, "the light", lights[i], want)
	}
}

func TestDefaultMaterial(t *testing.T) {
	want := scenes.Material{
		BaseColour: mgl32.Vec4{1, 1, 1, 1}, Metallic: 1, Roughness: 1,
		NormalScale: 1, OcclusionStrength: 1, AlphaCutoff: 0.5,
	}
	wantEqual(t, "no material", *triangle.scene(t).Instances[0].Material, want)
	wantEqual(t, "an empty material", *triangle.withMaterial(`{}`).scene(t).Instances[0].Material, want)
}

func TestMaterial(t *testing.T) {
	got := triangle.withImage(dataURI(smallPNG)).withMaterial(`{
		"pbrMetallicRoughness":{"baseColorFactor":[0.1,0.2,0.3,0.4],"metallicFactor":0,"roughnessFactor":0.6,
			"baseColorTexture":{"index":0},"metallicRoughnessTexture":{"index":1}},
		"normalTexture":{"index":0,"scale":-2},"occlusionTexture":{"index":0,"texCoord":1,"strength":0.7},
		"emissiveTexture":{"index":1,"texCoord":1},"emissiveFactor":[1,0.5,0],
		"alphaMode":"MASK","alphaCutoff":0.25,"doubleSided":true,
		"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":8}}}`).
		with(properties{
			"textures": `[{"source":0},{"source":0,"sampler":0}]`,
			"samplers": `[{"magFilter":9728,"minFilter":9984,"wrapS":33071,"wrapT":33648}]`,
		}).scene(t).Instances[0].Material
	// Slots share an image unless they need different stand-ins.
	picture, data, normals, glow := got.BaseColourTexture.Image, got.OcclusionTexture.Image, got.NormalTexture.Image, got.EmissiveTexture.Image
	for _, i := range []*scenes.Image{picture, data, normals, glow} {
		wantEqual(t, "the image's size", [2]int{i.Width, i.Height}, [2]int{3, 2})
	}
	sampler := scenes.Sampler{WrapU: scenes.Clamp, WrapV: scenes.Mirror, Nearest: true, Minify: scenes.Minification{Nearest: true, Mipmaps: scenes.NearestMipmap}}
	wantEqual(t, "the material", *got, scenes.Material{
		BaseColour: mgl32.Vec4{0.1, 0.2, 0.3, 0.4}, Roughness: 0.6, Emissive: mgl32.Vec3{8, 4, 0},
		NormalScale: -2, OcclusionStrength: 0.7, Alpha: scenes.Masked, AlphaCutoff: 0.25, DoubleSided: true,
		BaseColourTexture:        scenes.Texture{Image: picture},
		MetallicRoughnessTexture: scenes.Texture{Image: data, Sampler: sampler},
		NormalTexture:            scenes.Texture{Image: normals},
		OcclusionTexture:         scenes.Texture{Image: data, UVSet: 1},
		EmissiveTexture:          scenes.Texture{Image: glow, Sampler: sampler, UVSet: 1},
	})
}

func TestWhatIsNotDrawnIsMentionedOnce(t *testing.T) {
	file := triangle.withPrimitives(`{"attributes":{"POSITION":0}}`, `{"attributes":{}}`, `{"attributes":{}}`).with(properties{
		"extensionsUsed": `["ACME_fur","KHR_lights_punctual","ACME_fur"]`,
		"materials":      `[{"normalTexture":{"index":0}}]`,
		"textures":       `[{"source":0}]`,
		"images":         `[{"uri":"unused.png"}]`,
	})
	scene, warnings := mustLoad(t, writeFile(t, t.TempDir(), "a.gltf", file.text()))
	wantEqual(t, "the number of instances", len(scene.Instances), 1)
	for topic, want := range map[string]int{
		"no positions": 1, "ACME_fur": 1,
		"KHR_lights_punctual": 0, "unused.png": 0,
	} {
		wantEqual(t, "the number of mentions of "+topic, strings.Count(strings.Join(warnings, "\n"), topic), want)
	}
}
