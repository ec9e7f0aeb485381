package gltf

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"vrrender/scenes"
)

// appearance is all of a scene that can show, as text.
func appearance(scene *scenes.Scene) string {
	var text strings.Builder
	for _, seconds := range []float64{0, 0.5} {
		scene.Animate(seconds)
		for _, instance := range scene.Instances {
			mesh, m := instance.Mesh, instance.Material
			for _, vertex := range mesh.Indices {
				fmt.Fprintf(&text, "%.3f ", worldPosition(instance, int(vertex)).Add(mgl32.Vec3{1e-5, 1e-5, 1e-5}))
			}
			fmt.Fprintf(&text, "\nnormals %.3f tangents %.3f colours %.3f\n", mesh.Normals, mesh.Tangents, mesh.Colours)
			fmt.Fprintln(&text, m.BaseColour, m.Metallic, m.Roughness, m.Alpha, m.DoubleSided, m.Emissive)
			for _, texture := range []scenes.Texture{m.BaseColourTexture, m.NormalTexture, m.OcclusionTexture} {
				if texture.Image != nil {
					fmt.Fprintf(&text, "%d wide, %v, at %.3f\n", texture.Image.Width, texture.Sampler, mesh.UVs[texture.UVSet])
				}
			}
		}
	}
	fmt.Fprintln(&text, len(scene.Lights), "lights; start", scene.Start)
	return text.String()
}

func readWithWarnings(t failer, data []byte, folder string) (scene *scenes.Scene, warnings []string) {
	t.Helper()
	scene, err := read(data, folder, func(message string) { warnings = append(warnings, message) })
	if err != nil {
		t.Fatalf("%v", err)
	}
	checkPromises(t, scene)
	return scene, warnings
}

// flawedFile has one flaw. It must look like what its author meant, or like what is left.
type flawedFile struct {
	flawed, meant properties
	warning       string
}

func (p properties) edited(old, replacement string) properties {
	changed := maps.Clone(p)
	for name, value := range p {
		changed[name] = strings.Replace(value, old, replacement, 1)
	}
	if maps.Equal(changed, p) {
		panic("the file has no " + old)
	}
	return changed
}

var (
	nan      = float32(math.NaN())
	infinity = float32(math.Inf(1))
	someUVs  = floats("VEC2", 0, 0, 1, 0, 0, 1)
	tilted   = floats("VEC3", 0.6, 0, 0.8, 0.6, 0, 0.8, 0.6, 0, 0.8)
)

// attributed has a textured triangle with UVs and normals, unless the attribute takes the place of those.
func attributed(name string, values numbers) properties {
	return triangle.withImage(dataURI(smallPNG)).withAccessors(values, someUVs, tilted).
		withPrimitives(fmt.Sprintf(`{"attributes":{"POSITION":0,"TEXCOORD_0":2,"NORMAL":3,%q:1},"material":0}`, name))
}

func flawedAttributes() map[string]flawedFile {
	without := func(name string) properties {
		return attributed(name, someUVs).edited(fmt.Sprintf(`%q:1`, name), fmt.Sprintf(`%q:null`, name))
	}
	pair := func(name string, flawed, meant numbers, warning string) flawedFile {
		return flawedFile{attributed(name, flawed), attributed(name, meant), warning}
	}
	dropped := func(name string, flawed numbers, warning string) flawedFile {
		return flawedFile{attributed(name, flawed), without(name), "meshes[0]: primitives[0]: " + name + ": accessors[1]" + warning}
	}
	oneFlat, colours := floats("VEC3", 0.6, 0, 0.8, 0, 0, 1, 0.6, 0, 0.8), floats("VEC3", 1, 0.2, 0, 1, 1, 1, 0, 0, 0)
	return map[string]flawedFile{
		"NaN normal":               pair("NORMAL", floats("VEC3", 3, 0, 4, 1, nan, 0, 3, 0, 4), oneFlat, "accessors[1]: element 1 has no direction"),
		"zero normal":              pair("NORMAL", floats("VEC3", 3, 0, 4, 0, 0, 0, 3, 0, 4), oneFlat, "accessors[1]: element 1 has no direction"),
		"wide normals":             pair("NORMAL", floats("VEC4", 3, 0, 4, 9, 3, 0, 4, 9, 3, 0, 4, 9), tilted, "VEC4 instead of VEC3"),
		"too many normals":         pair("NORMAL", floats("VEC3", 3, 0, 4, 3, 0, 4, 3, 0, 4, 1, 0, 0), tilted, "has 4 elements for 3"),
		"zero normals":             dropped("NORMAL", floats("VEC3", make([]float32, 9)...), ": no normal has a direction"),
		"too few normals":          dropped("NORMAL", floats("VEC3", 1, 0, 0), " has 1 elements for 3"),
		"narrow normals":           dropped("NORMAL", someUVs, `: its type is "VEC2"`),
		"normals past end":         dropped("NORMAL", numbers{`"type":"VEC3","componentType":5126,"count":3`, []float32{1}}, ": its 3 elements end"),
		"NaN tangent":              dropped("TANGENT", floats("VEC4", 0, 1, 0, 1, 0, 1, 0, nan, 0, 1, 0, 1), ": element 1 is not finite"),
		"zero tangent":             dropped("TANGENT", floats("VEC4", 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1), ": element 1 has no direction"),
		"narrow tangents":          dropped("TANGENT", tilted, `: its type is "VEC3"`),
		"infinite UV":              pair("TEXCOORD_0", floats("VEC2", 7, infinity, 1, 0, 0, 1), someUVs, "element 0 is not finite"),
		"wide UVs":                 pair("TEXCOORD_0", floats("VEC3", 0, 0, 5, 1, 0, 5, 0, 1, 5), someUVs, "VEC3 instead of VEC2"),
		"UVs of shorts":            pair("TEXCOORD_0", typed("VEC2", unsignedShort, "", []uint16{0, 0, 65535, 0, 0, 65535}), someUVs, "not marked as normalized"),
		"colours of bytes":         pair("COLOR_0", typed("VEC3", unsignedByte, "", []uint8{255, 51, 0, 255, 255, 255, 0, 0, 0}), colours, "not marked"),
		"colours to 255":           pair("COLOR_0", floats("VEC3", 255, 51, 0, 255, 255, 255, 0, 0, 0), colours, "not marked"),
		"NaN colour":               pair("COLOR_0", floats("VEC3", 1, 0.2, 0, nan, 0, 0, 0, 0, 0), colours, "such colours are white"),
		"narrow colours":           dropped("COLOR_0", someUVs, `: its type is "VEC2"`),
		"attribute -1":             {without("COLOR_0").edited("null", "-1"), without("COLOR_0"), "primitives[0]: attributes.COLOR_0: unexpected -1"},
		"no such accessor":         {without("COLOR_0").edited("null", "9"), without("COLOR_0"), "COLOR_0: accessors[9] does not exist"},
		"indices -1":               {triangle.edited(`"attributes"`, `"indices":-1,"attributes"`), triangle, "indices: unexpected -1"},
		"empty sparse":             {triangle.edited(`"count":3`, `"count":3,"sparse":{"count":0,"values":{"bufferView":-1}}`), triangle, "sparse.values.bufferView"},
		"sparse as a list":         {triangle.edited(`"count":3`, `"count":3,"sparse":[]`), triangle, "accessors[0]: sparse: unexpected array"},
		"view's extensions":        {triangle.edited(`"buffer":0`, `"buffer":0,"extensions":[ ]`), triangle, "bufferViews[0]: extensions"},
		"primitive's too":          {triangle.edited(`"attributes"`, `"extensions":[],"attributes"`), triangle, "primitives[0]: extensions"},
		"list as an object":        {triangle.with(properties{"extensionsRequired": "{}"}), triangle, "extensionsRequired: unexpected object"},
		"version number":           {triangle.edited(`"2.0"`, "2.0"), triangle, `asset.version: unexpected number; it is read as "2.0"`},
		"least version":            {triangle.edited(`"2.0"`, `"2.0","minVersion":2`), triangle, `it is read as "2.0"`},
		"unsigned -1":              {triangle.edited(`"attributes"`, `"indices":4294967295,"attributes"`), triangle, "indices: unexpected 4294967295"},
		"-1 as a size_t":           {triangle.edited(`"buffer":0`, `"buffer":0,"byteStride":18446744073709551615`), triangle, "bufferViews[0]: byteStride"},
		"stride -1":                {triangle.edited(`"buffer":0`, `"buffer":0, "byteStride" : -1.0`), triangle, "bufferViews[0]: byteStride"},
		"colours to 255 in shorts": pair("COLOR_0", typed("VEC3", unsignedShort, "", []uint16{255, 51, 0, 255, 255, 255, 0, 0, 0}), colours, "not marked"),
		"255 with an alpha of 1":   pair("COLOR_0", floats("VEC4", 255, 51, 0, 1, 255, 255, 255, 1, 0, 0, 0, 1), colours, "not marked"),
		"primitive -1":             {triangle.withPrimitives(`-1`, `{"attributes":{"POSITION":0}}`), triangle, "primitives[0]: it is -1"},
		"unknown mode":             {triangle.withPrimitives(`{"attributes":{"POSITION":0},"mode":7}`, `{"attributes":{"POSITION":0}}`), triangle, "primitives[0]: mode 7"},
	}
}

func flawedMaterials() map[string]flawedFile {
	textured := attributed("TEXCOORD_0", someUVs)
	material := func(text string) properties { return textured.with(properties{"materials": list(text)}) }
	sampled := func(sampler string) properties {
		return textured.with(properties{"textures": `[{"source":0,"sampler":0}]`, "samplers": list(sampler)})
	}
	lost := textured.with(properties{"images": `[{"uri":"lost.png"}]`})
	return map[string]flawedFile{
		"material -1":       {triangle.edited(`"attributes"`, `"material":-1,"attributes"`), triangle, "material: unexpected -1"},
		"no such material":  {triangle.edited(`"attributes"`, `"material":0,"attributes"`), triangle, "materials[0] does not exist"},
		"alpha mode":        {material(`{"alphaMode":"FOG"}`), material(`{}`), `materials[0]: alphaMode "FOG"`},
		"factor as text":    {material(`{"emissiveFactor":[1,0,0], "doubleSided": "yes"}`), material(`{"emissiveFactor":[1,0,0]}`), "doubleSided: unexpected string"},
		"colour of three":   {material(`{"pbrMetallicRoughness":{"baseColorFactor":[1, 0.5, 0]}}`), material(`{"pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0,1]}}`), "it is read as [1,0.5,0,1]"},
		"colour in quotes":  {material(`{"emissiveFactor":["1","0","5e-1","1"]}`), material(`{"emissiveFactor":[1,0,0.5]}`), "it is read as [1,0,5e-1]"},
		"colour of four":    {material(`{"emissiveFactor": [1,0,0.5,1]}`), material(`{"emissiveFactor":[1,0,0.5]}`), "it is read as [1,0,0.5]"},
		"four with a NaN":   {material(`{"emissiveFactor":[1,null,0,1]}`), material(`{}`), "[1,null,0,1] in place of 3 finite numbers; it is ignored"},
		"NaN factor":        {material(`{"alphaCutoff":NaN}`), material(`{}`), "read as null"},
		"NaN in a factor":   {material(`{"emissiveFactor":[1,NaN,0,1]}`), material(`{}`), "materials[0]: emissiveFactor"},
		"switch as 1":       {material(`{"doubleSided":1}`), material(`{"doubleSided":true}`), "doubleSided: unexpected number; it is read as true"},
		"number in quotes":  {material(`{"pbrMetallicRoughness":{"metallicFactor": "0.5"}}`), material(`{"pbrMetallicRoughness":{"metallicFactor":0.5}}`), "it is read as 0.5"},
		"count in quotes":   {triangle.edited(`"count":3`, `"count":"3"`), triangle, "accessors[0]: count"},
		"-1 in quotes":      {material(`{"normalTexture":{"index":"-1"}}`), material(`{}`), `unexpected "-1" in place of a whole number from 0 to 4294967294; it is ignored`},
		"factor as list":    {material(`{"pbrMetallicRoughness":{"metallicFactor": [0],"roughnessFactor":0}}`), material(`{"pbrMetallicRoughness":{"roughnessFactor":0}}`), "metallicFactor"},
		"texture -1":        {material(`{"normalTexture":{"index":-1}}`), material(`{}`), "materials[0]: normalTexture.index: unexpected -1"},
		"texture as -1":     {material(`{"normalTexture":-1}`), material(`{}`), "materials[0]: normalTexture: unexpected"},
		"no such texture":   {material(`{"normalTexture":{"index":2}}`), material(`{}`), "normalTexture: textures[2] does not exist"},
		"UV set -1":         {material(`{"normalTexture":{"index":0,"texCoord":-1}}`), material(`{"normalTexture":{"index":0}}`), "texCoord"},
		"missing UV set":    {material(`{"normalTexture":{"index":0,"texCoord":1}}`), material(`{"normalTexture":{"index":0}}`), "lacks the TEXCOORD_1"},
		"only a later set":  {attributed("TEXCOORD_1", someUVs).edited(`"TEXCOORD_0":2,`, ""), textured, "TEXCOORD_1 takes its place"},
		"only a far set":    {attributed("TEXCOORD_7", someUVs).edited(`"TEXCOORD_0":2,`, `"TEXCOORD_12":3,`), textured, "TEXCOORD_7 takes its place"},
		"boundless UVs":     {material(`{"normalTexture":{"index":0,"extensions":{"KHR_texture_transform":{"offset":[-2.6e38,0]}}}}`), material(`{}`), "normalTexture: KHR_texture_transform"},
		"sampler -1":        {textured.edited(`"source":0`, `"source":0,"sampler":-1`), textured, "textures[0]: sampler"},
		"no such sampler":   {textured.edited(`"source":0`, `"source":0,"sampler":3`), textured, "samplers[3] does not exist"},
		"wrap mode":         {sampled(`{"wrapS":33071,"wrapT":1}`), sampled(`{"wrapS":33071}`), "samplers[0]: wrapT 1 is unknown"},
		"filter":            {sampled(`{"magFilter":9987}`), textured, "magFilter 9987"},
		"image of nothing":  {textured.with(properties{"images": `[{}]`}), lost, "images[0]: it has neither"},
		"no such image":     {textured.edited(`"source":0`, `"source":4`), lost, "images[4] does not exist"},
		"image's view":      {textured.with(properties{"images": `[{"bufferView":40}]`}), lost, "bufferViews[40] does not exist"},
		"required shaders":  {triangle.with(properties{"extensionsRequired": `["KHR_techniques_webgl","VRMC_vrm","CESIUM_primitive_outline"]`}), triangle, "KHR_techniques_webgl"},
		"a tile of a globe": {textured.with(properties{"extensionsRequired": `["CESIUM_RTC"]`, "extensions": `{"CESIUM_RTC":{"center":[1e6,2e6,3e6]}}`}), textured, "CESIUM_RTC"},
		"required pictures": {textured.with(properties{"extensionsRequired": `["EXT_texture_avif","MSFT_texture_dds"]`}), textured, "EXT_texture_avif"},
		"required look":     {triangle.with(properties{"extensionsRequired": `["KHR_materials_fuzz"]`}), triangle, "KHR_materials_fuzz"},
	}
}

func flawedNodes() map[string]flawedFile {
	nodes := func(roots string, nodes ...string) properties {
		return triangle.with(properties{"scenes": `[{"nodes":` + roots + `}]`, "nodes": list(nodes...)})
	}
	const mesh, above, beside = `{"mesh":0}`, `{"children":[0],"translation":[0,5,0]}`, `{"children":[0],"translation":[5,0,0]}`
	nested, sceneless := nodes("[1]", mesh, above), properties{"scenes": "null"}
	moving := animated("translation", "LINEAR", []float32{0, 1}, floats("VEC3", 0, 0, 0, 0, 0, 1))
	return map[string]flawedFile{
		"child as a root":  {nodes("[0,1]", mesh, above), nested, "scenes[0]: its root nodes[0] is a child of nodes[1]"},
		"root twice":       {nodes("[0,0]", mesh), triangle, "lists nodes[0] twice"},
		"no such child":    {nodes("[0]", `{"mesh":0,"children":[9]}`), triangle, "nodes[0]: nodes[9] does not exist"},
		"child -1":         {nodes("[0]", `{"mesh":0,"children":[-1]}`), triangle, "children.0: unexpected -1"},
		"node as text":     {nodes("[0,1]", mesh, `"a"`), triangle, "nodes[1]: unexpected string"},
		"mesh as -1":       {nodes("[0,1]", mesh, `{"mesh":1}`).edited(`}}]}]`, `}}]},-1]`), triangle, "meshes[1]: it is -1"},
		"place in quotes":  {nodes("[0]", `{"mesh":0,"translation":["0", "5.0", 0]}`), nested, "it is read as [0,5.0,0]"},
		"no such mesh":     {nodes("[0,1]", mesh, `{"mesh":1}`), triangle, "nodes[1]: meshes[1] does not exist"},
		"no such camera":   {nodes("[0]", `{"mesh":0,"camera":0}`), triangle, "cameras[0] does not exist"},
		"NaN as null":      {nodes("[0]", `{"mesh":0,"scale":[null,1,1]}`), triangle, "nodes[0]: scale: unexpected [null,1,1]"},
		"NaN as itself":    {nodes("[0]", `{"mesh":0,"name":"\"NaN","extras":[NaN, -Infinity]}`), triangle, "line 6"},
		"NaN in use":       {nodes("[0]", `{"mesh":0,"scale":[NaN,-inf,1]}`), triangle, "nodes[0]: scale: unexpected [null,null,1]"},
		"short matrix":     {nodes("[0]", `{"mesh":0,"matrix":[1,0,0]}`), triangle, "in place of 16 finite numbers"},
		"row-major matrix": {nodes("[0]", `{"mesh":0,"matrix":[1,0,0,0, 0,1,0,5, 0,0,1,0, 0,0,0,1]}`), nested, "nodes[0]: its matrix is written row by row"},
		"idle matrix":      {nodes("[0]", `{"mesh":0,"translation":[0,5,0],"matrix":[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]}`), nested, "nodes[0]: it has an identity matrix"},
		"projective":       {nodes("[0,1]", mesh, `{"mesh":0,"matrix":[1,0,0,1, 0,1,0,0, 0,0,1,0, 1,0,0,1]}`), triangle, "nodes[1]: its matrix is not affine"},
		"no scenes":        {nested.with(sceneless), nested, "no scenes"},
		"no nodes":         {nodes("[]").with(sceneless), triangle, "all its meshes"},
		"no such scene":    {triangle.with(properties{"scene": "1"}), triangle, "scenes[1] does not exist"},
		"scene -1":         {triangle.with(properties{"scene": "-1"}), triangle, "scene: unexpected -1"},
		"light type": {
			nodes("[0]", `{"mesh":0,"extensions":{"KHR_lights_punctual":{"light":0}}}`).withLights(`{"type":"area"}`), triangle, `lights[0]: type "area"`,
		},
		"two parents": {
			moving.with(properties{"scenes": `[{"nodes":[1,2]}]`, "nodes": list(mesh, above, beside)}),
			moving.with(properties{
				"scenes": `[{"nodes":[1,2]}]`, "nodes": list(mesh, above, strings.Replace(beside, "[0]", "[3]", 1), mesh),
				"animations": list(animation(0, "translation", "", 1, 2), animation(3, "translation", "", 1, 2)),
			}),
			"nodes[0]: it has more than one parent",
		},
	}
}

func flawedMotions() map[string]flawedFile {
	// Each has a second channel, which must go on playing.
	scaled := func(target string, times, values numbers) properties {
		return triangle.withAccessors(times, values, floats("SCALAR", 0, 1), floats("VEC3", 1, 1, 1, 2, 2, 2)).with(properties{
			"animations": `[{"samplers":[{"input":1,"output":2},{"input":3,"output":4}],"channels":[` + target + `,{"sampler":1,"target":{"node":0,"path":"scale"}}]}]`,
		})
	}
	const target = `{"sampler":0,"target":{"node":0,"path":"translation"}}`
	times, values := floats("SCALAR", 0, 1), floats("VEC3", 0, 0, 0, 1, 1, 1)
	both, second := scaled(target, times, values), scaled("{}", times, values)
	skinless := rig.edited(`"skin":0,`, "")
	copies := func(translations ...float32) properties {
		return triangle.withAccessors(floats("VEC3", translations...)).
			with(properties{"nodes": `[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}}}]`})
	}
	jointed := func(joints, weights numbers) properties {
		return triangle.withAccessors(joints, weights).withPrimitives(`{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}`).with(properties{
			"scenes": `[{"nodes":[0,1,2]}]`, "nodes": `[{"mesh":0,"skin":0},{},{"translation":[0,0,4]}]`, "skins": `[{"joints":[1,2]}]`,
		})
	}
	inBytes := []uint8{0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}
	joints, weights := typed("VEC4", unsignedByte, "", inBytes), floats("VEC4", 0.5, 0.5, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)
	uneven := triangle.withPrimitives(`{"attributes":{"POSITION":0},"targets":[{"POSITION":0}]}`, `{"attributes":{"POSITION":0},"targets":[{},{"POSITION":0}]}`).
		with(properties{"nodes": `[{"mesh":0,"weights":[1,2]}]`})
	return map[string]flawedFile{
		"unsorted times":  {scaled(target, floats("SCALAR", 1, 0), values), second, "animations[0]: channels[0]: samplers[0]: accessors[1]: time 1 is earlier"},
		"NaN time":        {scaled(target, floats("SCALAR", 0, nan), values), second, "accessors[1]: element 1 is not finite"},
		"NaN key":         {scaled(target, times, floats("VEC3", 0, 0, 0, nan, 1, 1)), second, "accessors[2]: element 1 is not finite"},
		"no times":        {scaled(target, floats("SCALAR"), values), second, "it has no times"},
		"too few keys":    {scaled(target, floats("SCALAR", 0, 1, 2), values), second, "has 6 numbers where its 3 times need 9"},
		"no tangents":     {both.edited(`"output":2`, `"output":2,"interpolation":"CUBICSPLINE"`), second, "its 2 times need 18"},
		"interpolation":   {both.edited(`"output":2`, `"output":2,"interpolation":"BOUNCY"`), both, `samplers[0]: interpolation "BOUNCY"`},
		"key type":        {both.edited("translation", "rotation"), second, "gives VEC3 where its target takes VEC4"},
		"no such sampler": {both.edited(`"sampler":0`, `"sampler":2`), second, "channels[0]: samplers[2] does not exist"},
		"no such target":  {both.edited(`"node":0`, `"node":3`), second, "channels[0]: nodes[3] does not exist"},
		"unknown path":    {both.edited("translation", "position"), second, `channels[0]: path "position" is unknown`},
		"target -1":       {both.edited(`"node":0`, `"node":-1`), second, "channels[0]: target.node"},
		"no input":        {both.edited(`"input":1`, `"input":null`), second, "input is missing"},

		"joints outside":    {movingRig.edited(`"nodes":[0,1]`, `"nodes":[0]`), movingRig, "skins[0]: it has joints outside the scene"},
		"no such skin":      {rig.edited(`"skin":0`, `"skin":1`), skinless, "nodes[0]: skins[1] does not exist"},
		"no joints":         {rig.edited(`"joints":[1,2]`, `"joints":[]`), skinless, "skins[0]: it has no joints"},
		"too few joints":    {rig.edited(`"joints":[1,2]`, `"joints":[1]`), skinless, "nodes[0]: its mesh names joint 1 of a skin that has 1"},
		"too few binds":     {rig.edited(`"joints":[1,2]`, `"joints":[1,2,2]`), skinless, "it has 2 inverse bind matrices for 3"},
		"no such joint":     {rig.edited(`"joints":[1,2]`, `"joints":[1,7]`), rig.edited(`[1,0,4]`, `[1,-3,0]`), "skins[0]: joints[1] is not a node"},
		"fractional joint":  {jointed(floats("VEC4", 0, 1, 0, 0, 1, 0, 0, 0, 1, 0.5, 0, 0), floats("VEC4", 1, 1, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0)), jointed(joints, weights), "give vertex 2"},
		"two joints each":   {jointed(typed("VEC2", unsignedInt, "", []uint32{0, 1, 1, 0, 1, 0}), weights), jointed(joints, weights), "VEC2 instead of VEC4"},
		"two weights each":  {jointed(joints, floats("VEC2", 0.5, 0.5, 1, 0, 1, 0)), jointed(joints, weights), "VEC2 instead of VEC4"},
		"normalised joints": {jointed(typed("VEC4", unsignedByte, `,"normalized":true`, inBytes), weights), jointed(joints, weights), "marked as normalized"},
		"joints alone":      {rig.edited(`"WEIGHTS_0":2,`, ``), skinless, "it has only one of JOINTS_0 and WEIGHTS_0"},
		"short target":      {rig.edited(`"POSITION":6`, `"POSITION":8`), rig.edited(`"POSITION":6`, ``), "targets[0]: POSITION: accessors[8] has 2 elements"},
		"mesh weights":      {rig.edited(`[0.5]`, `[0.5,1]`), rig, "meshes[0]: it has 2 weights for 1"},
		"uneven targets":    {uneven, uneven.edited(`[{"POSITION":0}]`, `[{"POSITION":0},{}]`), "one primitive has 1 morph targets and another 2"},
		"uneven instances":  {copies(0, 0, 0, 1, 0, 0).edited(`"TRANSLATION":1`, `"TRANSLATION":0,"SCALE":1`), copies(0, 0, 0, 1, 0, 0).edited(`"TRANSLATION":1`, `"TRANSLATION":1,"SCALE":1`), "has 2 elements and another 3"},
		"NaN instance":      {copies(1, 0, 0, nan, 0, 0, 3, 0, 0), copies(1, 0, 0, 3, 0, 0), "nodes[0]: 1 of its instances"},
	}
}

func flawedFiles() map[string]flawedFile {
	files := map[string]flawedFile{}
	for _, kind := range []map[string]flawedFile{flawedAttributes(), flawedMaterials(), flawedNodes(), flawedMotions()} {
		maps.Copy(files, kind)
	}
	return files
}

func TestAFlawCostsOnlyItsPartAndWarnsOnce(t *testing.T) {
	for name, test := range flawedFiles() {
		t.Run(name, func(t *testing.T) {
			got, warnings := readWithWarnings(t, test.flawed.text(), "")
			want, _ := readWithWarnings(t, test.meant.text(), "")
			if len(warnings) != 1 || len(got.Instances) == 0 {
				t.Fatalf("it has %d instances, and the warnings are %q", len(got.Instances), warnings)
			}
			wantMention(t, warnings[0], test.warning)
			wantEqual(t, "the scene", appearance(got), appearance(want))
		})
	}
}

func TestAnExportersHabitIsOneWarning(t *testing.T) {
	const count = 3000
	_, warnings := readWithWarnings(t, triangle.with(properties{
		"nodes": list(numbered(count, `{"mesh":0,"skin":-1,"name":"%d"}`)...), "scenes": `[{"nodes":` + list(numbered(count, "%d")...) + `}]`,
	}).text(), "")
	wantEqual(t, "the number of warnings", len(warnings), 1)
	wantMention(t, warnings[0], "nodes[0]: skin:", "and 2999 more like it")
}

func TestJointsOutsideTheSceneKeepTheirAncestorsAndShowNothing(t *testing.T) {
	file := rig.with(properties{
		"scenes": `[{"nodes":[0]}]`,
		"nodes":  `[{"mesh":0,"skin":0},{"children":[2],"mesh":0},{"translation":[1,0,4]},{"children":[4,0,1],"translation":[0,3,0]},{"mesh":0}]`,
	})
	got, _ := readWithWarnings(t, file.text(), "")
	wantEqual(t, "the scene", appearance(got), appearance(rig.scene(t)))
}

func TestANamesakeBesideTheSceneStandsInForAPath(t *testing.T) {
	elsewhere := writeFile(t, t.TempDir(), "wood.png", pngDeclaring(5, 5))
	for uri, beside := range map[string]string{
		`C:\art\wood.png`: "wood.png", elsewhere: "Wood.PNG", "file:///home/a/old%20wood.png": "old wood.png",
		`\\server\maps\wood.png`: "maps/wood.png", "/art/wood.png": "textures/wood.png", "gone/wood.png": "wood.png",
		`C:\game\art\maps\oak\wood.png`: "art/maps/oak/wood.png",
	} {
		folder := t.TempDir()
		file := triangle.withImage(uri).text()
		scene, _ := readWithWarnings(t, file, folder)
		wantEqual(t, uri+" with no namesake", baseColour(scene), placeholder)
		path := writeFile(t, folder, beside, smallPNG)
		scene, warnings := readWithWarnings(t, file, folder)
		wantEqual(t, "the width of "+uri, baseColour(scene).Width, 3)
		wantMention(t, fmt.Sprint(warnings), "images[0]", "takes its place")
		if !slices.Contains(scene.Files, path) || slices.ContainsFunc(scene.Files, func(f string) bool { return !strings.HasPrefix(f, folder+string(filepath.Separator)) }) {
			t.Errorf("for %s, the files are %q", uri, scene.Files)
		}
	}
}

// optionalValues lists a way to set each value in some JSON.
func optionalValues(value any, set func(any)) []func(any) {
	setters := []func(any){set}
	switch value := value.(type) {
	case []any:
		for i := range value {
			setters = append(setters, optionalValues(value[i], func(to any) { value[i] = to })...)
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			setters = append(setters, optionalValues(value[name], func(to any) { value[name] = to })...)
		}
	}
	return setters
}

func TestDamageToOptionalPartsNeverCostsATriangle(t *testing.T) {
	wrong := []any{nil, -1, 0, 1, 2, 9, 0.5, -3, 5121, 70000, "", "VEC2", true, []any{}, []any{nil, 1}, map[string]any{}}
	rapid.Check(t, func(t *rapid.T) {
		data := slices.Concat(rigData, []numbers{someUVs, tilted, floats("VEC4", 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1)})
		if i := rapid.IntRange(0, len(data)-1).Draw(t, "accessor"); rapid.Bool().Draw(t, "damage its bytes") {
			bytes := pack(data[i].data)
			copy(bytes[4*rapid.IntRange(0, (len(bytes)-1)/4).Draw(t, "number"):], pack(rapid.SampledFrom([]float32{nan, infinity, 0, -1}).Draw(t, "value")))
			data[i].data = bytes
		}
		file := extended(coated).with(movingRig).withAccessors(data...).withLights(`{"type":"spot","color":[1,1,0],"spot":{"outerConeAngle":1}}`).
			edited(`"POSITION":0,`, `"POSITION":0,"TEXCOORD_0":10,"NORMAL":11,"TANGENT":12,"COLOR_0":11,`).edited(`"targets"`, `"material":0,"targets"`).
			edited(`"skin":0`, `"skin":0,"camera":0,"extensions":{"KHR_lights_punctual":{"light":0}}`).edited(`"source":0`, `"source":0,"sampler":0`).
			with(properties{"cameras": `[{"type":"perspective"}]`, "samplers": `[{"magFilter":9728,"minFilter":9987,"wrapS":33071}]`})
		var doc map[string]any
		if err := json.Unmarshal(file.text(), &doc); err != nil {
			t.Fatal(err)
		}
		var setters []func(any)
		allBut := func(entry any, needed ...string) {
			for _, name := range slices.Sorted(maps.Keys(entry.(map[string]any))) {
				if entry := entry.(map[string]any); !slices.Contains(needed, name) {
					setters = append(setters, optionalValues(entry[name], func(to any) { entry[name] = to })...)
				}
			}
		}
		first := func(entry any, name string) any { return entry.(map[string]any)[name].([]any)[0] }
		primitive := first(first(doc, "meshes"), "primitives")
		allBut(doc, "asset", "scenes", "nodes", "meshes", "accessors", "bufferViews", "buffers")
		allBut(first(doc, "nodes"), "mesh")
		allBut(first(doc, "meshes"), "primitives")
		allBut(primitive, "attributes")
		allBut(primitive.(map[string]any)["attributes"], "POSITION")
		for _, entry := range slices.Concat(doc["accessors"].([]any)[1:], doc["bufferViews"].([]any)[1:]) {
			allBut(entry)
		}
		for range rapid.IntRange(1, 12).Draw(t, "flaws") {
			setters[rapid.Uint64().Draw(t, "place")%uint64(len(setters))](rapid.SampledFrom(wrong).Draw(t, "with"))
		}
		scene, err := read(must(json.Marshal(doc)), "", func(string) {})
		if isRefusal(err) {
			t.Skip(err)
		} else if err != nil {
			t.Fatal(err)
		}
		checkPromises(t, scene)
		wantEqual(t, "the number of triangles", countTriangles(scene), 1)
	})
}

func TestEachLanguagesWordForANonNumberIsNull(t *testing.T) {
	for _, word := range []string{"NaN", "+Infinity", "nan", "-nan", "inf", "-inf", "INF", "-nan(ind)", "nan(snan)", "1.#INF", "-1.#IND00", "1.#QNAN0e+000"} {
		file := triangle.edited(`"count":3`, `"count":3,"max":[1,`+word+`,0]`).with(properties{"nodes": `[{"name":"an inf nan","mesh":0}]`})
		scene, warnings := readWithWarnings(t, file.text(), "")
		wantEqual(t, "the scene with "+word, appearance(scene), appearance(triangle.scene(t)))
		wantEqual(t, "the node's name", scene.Nodes[0].Name, "an inf nan")
		wantMention(t, fmt.Sprint(warnings), "line 1", "read as null")
	}
}

func TestANonNumberWithAPlaceHidesNoOther(t *testing.T) {
	file := triangle.with(properties{"nodes": `[{"mesh":0,"scale":[NaN,1,1],"camera":NaN}]`})
	_, warnings := readWithWarnings(t, file.text(), "")
	wantMention(t, fmt.Sprint(warnings), "scale: unexpected [null,1,1]", "read as null")
}
