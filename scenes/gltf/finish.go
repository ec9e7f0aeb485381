package gltf

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// The extensions here give nil where they would change nothing, as the common material is cheaper to draw.

type specularJSON struct {
	Factor       optional[float32]         `json:"specularFactor"`
	Texture      optional[textureInfoJSON] `json:"specularTexture"`
	ColorFactor  optional[vec3]            `json:"specularColorFactor"`
	ColorTexture optional[textureInfoJSON] `json:"specularColorTexture"`
}

const commonIOR = 1.5

func (r *reader) specular(s specularJSON, ior float32) (*scenes.Specular, error) {
	colour, strength := s.ColorFactor.or(vec3{1, 1, 1}), saturate(s.Factor.or(1))
	if ior == commonIOR && colour == (vec3{1, 1, 1}) && strength == 1 && !s.Texture.present && !s.ColorTexture.present {
		return nil, nil
	}
	ior = max(ior, 0) // which stands for an infinite one, and reflects everything
	amplitude := (ior - 1) / (ior + 1)
	specular := &scenes.Specular{F0: mgl32.Vec3(colour).Mul(amplitude * amplitude), Weight: strength}
	saturateEach(specular.F0[:])
	return specular, r.fill(
		slot{"specularTexture", s.Texture, &specular.WeightTexture, white},
		slot{"specularColorTexture", s.ColorTexture, &specular.F0Texture, white})
}

type clearcoatJSON struct {
	Factor           float32                   `json:"clearcoatFactor"`
	Texture          optional[textureInfoJSON] `json:"clearcoatTexture"`
	RoughnessFactor  float32                   `json:"clearcoatRoughnessFactor"`
	RoughnessTexture optional[textureInfoJSON] `json:"clearcoatRoughnessTexture"`
	NormalTexture    optional[textureInfoJSON] `json:"clearcoatNormalTexture"`
}

func (r *reader) clearcoat(c clearcoatJSON) (*scenes.Clearcoat, error) {
	if c.Factor <= 0 {
		return nil, nil
	}
	coat := &scenes.Clearcoat{
		Strength: saturate(c.Factor), Roughness: saturate(c.RoughnessFactor), NormalScale: normalScale(c.NormalTexture.value),
	}
	return coat, r.fill(
		slot{"clearcoatTexture", c.Texture, &coat.StrengthTexture, white},
		slot{"clearcoatRoughnessTexture", c.RoughnessTexture, &coat.RoughnessTexture, white},
		slot{"clearcoatNormalTexture", c.NormalTexture, &coat.NormalTexture, flatNormal})
}

type transmissionJSON struct {
	Factor  float32                   `json:"transmissionFactor"`
	Texture optional[textureInfoJSON] `json:"transmissionTexture"`
}

func (r *reader) transmission(t transmissionJSON) (*scenes.Transmission, error) {
	if t.Factor <= 0 {
		return nil, nil
	}
	transmission := &scenes.Transmission{Share: saturate(t.Factor)}
	return transmission, r.fill(slot{"transmissionTexture", t.Texture, &transmission.ShareTexture, white})
}

// glossyJSON is KHR_materials_pbrSpecularGlossiness.
type glossyJSON struct {
	DiffuseFactor    optional[vec4]            `json:"diffuseFactor"`
	DiffuseTexture   optional[textureInfoJSON] `json:"diffuseTexture"`
	SpecularFactor   optional[vec3]            `json:"specularFactor"`
	GlossinessFactor optional[float32]         `json:"glossinessFactor"`
	Texture          optional[textureInfoJSON] `json:"specularGlossinessTexture"`
}

// makeGlossy loses nothing: such a material is a dielectric that reflects its specular colour head on.
func (r *reader) makeGlossy(m *scenes.Material, g glossyJSON) error {
	factor := saturate(g.GlossinessFactor.or(1))
	m.BaseColour, m.Metallic, m.Roughness = mgl32.Vec4(g.DiffuseFactor.or(vec4{1, 1, 1, 1})), 0, 1-factor
	m.Specular = &scenes.Specular{F0: mgl32.Vec3(g.SpecularFactor.or(vec3{1, 1, 1})), Weight: 1}
	saturateEach(m.BaseColour[:])
	saturateEach(m.Specular.F0[:])
	err := r.fill(
		slot{"diffuseTexture", g.DiffuseTexture, &m.BaseColourTexture, magenta},
		slot{"specularGlossinessTexture", g.Texture, &m.Specular.F0Texture, white})
	if texture := m.Specular.F0Texture; texture.Image != nil {
		source := glossiness{texture.Image, factor}
		texture.Image, _ = r.roughnessImages.get(source, func() (*scenes.Image, error) { // it cannot fail
			roughness := *texture.Image
			roughness.Decode, roughness.Encoded = source.decodeRoughness, nil
			return &roughness, nil
		})
		m.Roughness, m.MetallicRoughnessTexture = 1, texture
	}
	return err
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
