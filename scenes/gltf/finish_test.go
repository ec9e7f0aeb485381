package gltf

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// extended has an image of one texel, whose alpha is 0.8.
func extended(extensions string) properties {
	texel := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	texel.SetNRGBA(0, 0, color.NRGBA{10, 20, 30, 204})
	return triangle.withImage(dataURI(encodePNG(texel))).withMaterial(`{"extensions":{` + extensions + `}}`)
}

const (
	coated = `"KHR_materials_ior":{"ior":3},"KHR_materials_transmission":{"transmissionFactor":0.75,"transmissionTexture":{"index":0}},
		"KHR_materials_specular":{"specularFactor":0.5,"specularColorFactor":[1,2,8]},
		"KHR_materials_clearcoat":{"clearcoatFactor":1,"clearcoatRoughnessFactor":0.25,"clearcoatNormalTexture":{"index":0,"scale":2}}`
	glossy = `"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[1,0,0,1],"specularFactor":[0,0.5,0],"glossinessFactor":0.5,
		"specularGlossinessTexture":{"index":0},"diffuseTexture":{"index":0,"extensions":{
		"KHR_texture_transform":{"offset":[10,20],"rotation":1.57079633,"scale":[2,3],"texCoord":1}}}}`
)

func TestExtensionsAtTheirDefaultsLeaveTheCommonMaterial(t *testing.T) {
	got := extended(`"KHR_materials_ior":{"ior":1.5},"KHR_materials_specular":{"specularFactor":1},
		"KHR_materials_clearcoat":{"clearcoatTexture":{"index":0}},"KHR_materials_transmission":{},
		"KHR_materials_sheen":{"sheenRoughnessFactor":1},"KHR_materials_volume":{"thicknessFactor":1},"KHR_materials_dispersion":{"dispersion":1},
		"KHR_materials_iridescence":{},"KHR_materials_anisotropy":{},"KHR_materials_diffuse_transmission":{}`).scene(t).Instances[0].Material
	wantEqual(t, "the material", *got, *defaultMaterial())
}

func TestForwardShadedMaterials(t *testing.T) {
	instance := extended(coated).scene(t).Instances[0]
	m := instance.Material
	wantEqual(t, "the specular", *m.Specular, scenes.Specular{F0: mgl32.Vec3{0.25, 0.5, 1}, Weight: 0.5})
	wantEqual(t, "the clearcoat", *m.Clearcoat, scenes.Clearcoat{Strength: 1, Roughness: 0.25, NormalScale: 2, NormalTexture: m.Clearcoat.NormalTexture})
	wantEqual(t, "the number of tangents", len(instance.Mesh.Tangents), 3)
	wantEqual(t, "the transmission", m.Transmission.Share, 0.75)
	wantEqual(t, "its image's width", m.Transmission.ShareTexture.Image.Width, 1)
	wantEqual(t, "being unlit", extended(`"KHR_materials_unlit":{}`).scene(t).Instances[0].Material.Unlit, true)
}

func TestFurtherLobesAndTheirTextures(t *testing.T) {
	const texture = `Texture":{"index":0}`
	file := extended(`"KHR_materials_ior":{"ior":2},"KHR_materials_dispersion":{"dispersion":3},
		"KHR_materials_volume":{"thicknessFactor":4,"attenuationDistance":5,"attenuationColor":[0.5,2,-1],"thickness` + texture + `},
		"KHR_materials_diffuse_transmission":{"diffuseTransmissionFactor":0.5,"diffuseTransmission` + texture + `,"diffuseTransmissionColor` + texture + `},
		"KHR_materials_sheen":{"sheenColorFactor":[0,1,0],"sheenRoughnessFactor":0.25,"sheenColor` + texture + `,"sheenRoughness` + texture + `},
		"KHR_materials_iridescence":{"iridescenceFactor":0.75,"iridescence` + texture + `,"iridescenceThickness` + texture + `},
		"KHR_materials_anisotropy":{"anisotropyStrength":0.5,"anisotropyRotation":2,"anisotropy` + texture + `}`)
	file["extensionsRequired"] = `["KHR_materials_dispersion","KHR_materials_volume","KHR_materials_diffuse_transmission",
		"KHR_materials_sheen","KHR_materials_iridescence","KHR_materials_anisotropy"]`
	m := file.scene(t).Instances[0].Material
	// Slots share an image unless they need different stand-ins.
	read, effect, packed := m.Sheen.RoughnessTexture, m.Sheen.ColourTexture, m.Iridescence.StrengthTexture
	wantEqual(t, "the images' widths", [3]int{read.Image.Width, effect.Image.Width, packed.Image.Width}, [3]int{1, 1, 1})
	wantEqual(t, "the volume", *m.Volume, scenes.Volume{
		Thickness: 4, ThicknessTexture: packed, AttenuationColour: mgl32.Vec3{0.5, 1, 0}, AttenuationDistance: 5, IOR: 2, Dispersion: 3,
	})
	wantEqual(t, "the diffuse transmission", *m.DiffuseTransmission,
		scenes.DiffuseTransmission{Share: 0.5, Colour: mgl32.Vec3{1, 1, 1}, ShareTexture: effect, ColourTexture: read})
	wantEqual(t, "the sheen", *m.Sheen, scenes.Sheen{Colour: mgl32.Vec3{0, 1, 0}, Roughness: 0.25, ColourTexture: effect, RoughnessTexture: read})
	wantEqual(t, "the film", *m.Iridescence,
		scenes.Iridescence{Strength: 0.75, IOR: 1.3, Thinnest: 100, Thickest: 400, StrengthTexture: packed, ThicknessTexture: packed})
	wantEqual(t, "the anisotropy", [3]float32{m.Anisotropy.Strength, m.Anisotropy.Rotation, float32(m.Anisotropy.Texture.Image.Width)}, [3]float32{0.5, 2, 1})
}

func TestAnisotropyHasTangentsWithoutANormalMap(t *testing.T) {
	mesh := extended(`"KHR_materials_anisotropy":{"anisotropyStrength":1}`).scene(t).Instances[0].Mesh
	wantEqual(t, "the number of tangents", len(mesh.Tangents), 3)
}

func TestSpecularGlossiness(t *testing.T) {
	m := extended(glossy).scene(t).Instances[0].Material
	wantEqual(t, "the colour", m.BaseColour, mgl32.Vec4{1, 0, 0, 1})
	wantEqual(t, "metal and roughness", [2]float32{m.Metallic, m.Roughness}, [2]float32{0, 1})
	wantEqual(t, "the reflectance", m.Specular.F0, mgl32.Vec3{0, 0.5, 0})
	wantEqual(t, "its texel", must(decode(m.Specular.F0Texture.Image)).NRGBAAt(0, 0).B, 30)
	wantEqual(t, "the rough texel", must(decode(m.MetallicRoughnessTexture.Image)).NRGBAAt(0, 0).G, 255*(1-0.5*0.8))
}

func TestTextureTransformScalesThenTurnsThenShifts(t *testing.T) {
	texture := extended(glossy).scene(t).Instances[0].Material.BaseColourTexture
	wantEqual(t, "the UV set", texture.UVSet, 1)
	wantNear(t, "the place of (1, 1)", texture.Transform.Mul3x1(mgl32.Vec3{1, 1, 1}), mgl32.Vec3{13, 18, 1})
}

func TestLinesAndPointsAreLitOnlyWithNormals(t *testing.T) {
	instances := attributed("TEXCOORD_0", someUVs).withPrimitives(
		`{"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0,"mode":0}`,
		`{"attributes":{"POSITION":0,"TEXCOORD_0":1,"NORMAL":3},"material":0,"mode":3}`).scene(t).Instances
	points, lines := instances[0], instances[1]
	wantEqual(t, "the topologies", [2]scenes.Topology{points.Mesh.Topology, lines.Mesh.Topology}, [2]scenes.Topology{scenes.Points, scenes.Lines})
	wantEqual(t, "being unlit", [2]bool{points.Material.Unlit, lines.Material.Unlit}, [2]bool{true, false})
	wantEqual(t, "the points' texture", points.Material.BaseColourTexture, lines.Material.BaseColourTexture)
}

func TestAnIOROfMinusOneMakesNoMirror(t *testing.T) {
	wantEqual(t, "the specular", extended(`"KHR_materials_ior":{"ior":-1}`).scene(t).Instances[0].Material.Specular, nil)
}
