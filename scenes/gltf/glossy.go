package gltf

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// glossyJSON is KHR_materials_pbrSpecularGlossiness.
type glossyJSON struct {
	DiffuseFactor    optional[vec4]            `json:"diffuseFactor"`
	DiffuseTexture   optional[textureInfoJSON] `json:"diffuseTexture"`
	SpecularFactor   optional[vec3]            `json:"specularFactor"`
	GlossinessFactor optional[float32]         `json:"glossinessFactor"`
	Texture          optional[textureInfoJSON] `json:"specularGlossinessTexture"`
}

// glossy loses nothing: such a material is a dielectric that reflects its specular colour head on.
func (m *mixer) glossy(g *glossyJSON) {
	to, specular, factor := m.to, extension(m, &m.to.Specular, "specular", true), saturate(g.GlossinessFactor.or(1))
	to.BaseColour, to.Metallic, to.Roughness = mgl32.Vec4(g.DiffuseFactor.or(vec4{1, 1, 1, 1})), 0, 1-factor
	specular.F0, specular.Weight = reflectance(g.SpecularFactor.or(vec3{1, 1, 1})), 1
	m.fill("diffuseTexture", &g.DiffuseTexture, &to.BaseColourTexture, magenta)
	if m.fill("specularGlossinessTexture", &g.Texture, &specular.F0Texture, matt) {
		specular.F0, to.Roughness = specular.F0.Mul(mattReflectance), 1
	}
	if specular.F0Texture.Image == nil {
		return
	}
	if to.Roughness = 1; to.MetallicRoughnessTexture.Image == nil {
		to.MetallicRoughnessTexture = specular.F0Texture
		to.MetallicRoughnessTexture.Image = m.reader.roughnessOf(glossiness{specular.F0Texture.Image, factor})
	}
}

func (r *reader) roughnessOf(source glossiness) *scenes.Image {
	picture, _ := r.roughnessImages.get(source, func() (*scenes.Image, error) { // it cannot fail
		roughness := *source.image
		roughness.Decode, roughness.Encoded = source.decodeRoughness, nil
		return &roughness, nil
	})
	return picture
}

// glossiness is an image's alpha times a factor.
type glossiness struct {
	image  *scenes.Image
	factor float32
}

func (g glossiness) decodeRoughness(into *image.NRGBA) error {
	if err := g.image.Decode(into); err != nil {
		return err
	}
	for y := range into.Rect.Dy() {
		for row := into.Pix[y*into.Stride:][:4*into.Rect.Dx()]; len(row) > 0; row = row[4:] {
			row[0], row[1], row[2], row[3] = 0, uint8(255.5-g.factor*float32(row[3])), 0, 255
		}
	}
	return nil
}
