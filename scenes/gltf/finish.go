package gltf

import (
	"cmp"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// finish adds the extensions of a metallic-roughness material. Each is nil where it would change nothing, as the common material is cheaper to draw.
func (r *reader) finish(to *scenes.Material, m *materialJSON) error {
	var errs [8]error
	from, ior := &m.Extensions, m.Extensions.Refraction.IOR.or(commonIOR)
	to.Specular, errs[0] = r.specular(from.Specular, ior)
	to.Clearcoat, errs[1] = r.clearcoat(from.Clearcoat)
	to.Sheen, errs[2] = r.sheen(from.Sheen)
	to.Iridescence, errs[3] = r.iridescence(from.Iridescence)
	to.Anisotropy, errs[4] = r.anisotropy(from.Anisotropy)
	to.Transmission, errs[5] = r.transmission(from.Transmission)
	to.DiffuseTransmission, errs[6] = r.diffuseTransmission(from.DiffuseTransmission)
	if to.Transmission != nil || to.DiffuseTransmission != nil {
		to.Volume, errs[7] = r.volume(from.Volume, ior, from.Dispersion.Dispersion)
	}
	return cmp.Or(errs[:]...)
}

// magnitude keeps a quantity that cannot be negative within what shaders can work with.
func magnitude(value float32) float32 { return mgl32.Clamp(value, 0, maxMagnitude) }

func reflectance(colour vec3) mgl32.Vec3 {
	saturateEach(colour[:])
	return mgl32.Vec3(colour)
}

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

type volumeJSON struct {
	Thickness           float32                   `json:"thicknessFactor"`
	ThicknessTexture    optional[textureInfoJSON] `json:"thicknessTexture"`
	AttenuationDistance float32                   `json:"attenuationDistance"`
	AttenuationColor    optional[vec3]            `json:"attenuationColor"`
}

func (r *reader) volume(v volumeJSON, ior, dispersion float32) (*scenes.Volume, error) {
	if v.Thickness <= 0 {
		return nil, nil
	}
	volume := &scenes.Volume{
		Thickness: magnitude(v.Thickness), IOR: max(magnitude(ior), 1), Dispersion: magnitude(dispersion),
		AttenuationColour: reflectance(v.AttenuationColor.or(vec3{1, 1, 1})), AttenuationDistance: magnitude(v.AttenuationDistance),
	}
	return volume, r.fill(slot{"thicknessTexture", v.ThicknessTexture, &volume.ThicknessTexture, white})
}

type diffuseTransmissionJSON struct {
	Factor       float32                   `json:"diffuseTransmissionFactor"`
	Texture      optional[textureInfoJSON] `json:"diffuseTransmissionTexture"`
	ColorFactor  optional[vec3]            `json:"diffuseTransmissionColorFactor"`
	ColorTexture optional[textureInfoJSON] `json:"diffuseTransmissionColorTexture"`
}

func (r *reader) diffuseTransmission(d diffuseTransmissionJSON) (*scenes.DiffuseTransmission, error) {
	if d.Factor <= 0 {
		return nil, nil
	}
	diffuse := &scenes.DiffuseTransmission{Share: saturate(d.Factor), Colour: reflectance(d.ColorFactor.or(vec3{1, 1, 1}))}
	return diffuse, r.fill(
		slot{"diffuseTransmissionTexture", d.Texture, &diffuse.ShareTexture, white},
		slot{"diffuseTransmissionColorTexture", d.ColorTexture, &diffuse.ColourTexture, white})
}

type sheenJSON struct {
	ColorFactor      vec3                      `json:"sheenColorFactor"`
	ColorTexture     optional[textureInfoJSON] `json:"sheenColorTexture"`
	RoughnessFactor  float32                   `json:"sheenRoughnessFactor"`
	RoughnessTexture optional[textureInfoJSON] `json:"sheenRoughnessTexture"`
}

func (r *reader) sheen(s sheenJSON) (*scenes.Sheen, error) {
	if s.ColorFactor == (vec3{}) {
		return nil, nil
	}
	sheen := &scenes.Sheen{Colour: reflectance(s.ColorFactor), Roughness: saturate(s.RoughnessFactor)}
	return sheen, r.fill(
		slot{"sheenColorTexture", s.ColorTexture, &sheen.ColourTexture, white},
		slot{"sheenRoughnessTexture", s.RoughnessTexture, &sheen.RoughnessTexture, white})
}

type iridescenceJSON struct {
	Factor           float32                   `json:"iridescenceFactor"`
	Texture          optional[textureInfoJSON] `json:"iridescenceTexture"`
	IOR              optional[float32]         `json:"iridescenceIor"`
	ThicknessMinimum optional[float32]         `json:"iridescenceThicknessMinimum"`
	ThicknessMaximum optional[float32]         `json:"iridescenceThicknessMaximum"`
	ThicknessTexture optional[textureInfoJSON] `json:"iridescenceThicknessTexture"`
}

func (r *reader) iridescence(i iridescenceJSON) (*scenes.Iridescence, error) {
	if i.Factor <= 0 {
		return nil, nil
	}
	film := &scenes.Iridescence{
		Strength: saturate(i.Factor), IOR: max(magnitude(i.IOR.or(1.3)), 1),
		Thinnest: magnitude(i.ThicknessMinimum.or(100)), Thickest: magnitude(i.ThicknessMaximum.or(400)),
	}
	return film, r.fill(
		slot{"iridescenceTexture", i.Texture, &film.StrengthTexture, white},
		slot{"iridescenceThicknessTexture", i.ThicknessTexture, &film.ThicknessTexture, white})
}

type anisotropyJSON struct {
	Strength float32                   `json:"anisotropyStrength"`
	Rotation float32                   `json:"anisotropyRotation"`
	Texture  optional[textureInfoJSON] `json:"anisotropyTexture"`
}

var alongTangent = standIn{{255, 128, 255, 255}, {255, 128, 255, 255}}

func (r *reader) anisotropy(a anisotropyJSON) (*scenes.Anisotropy, error) {
	if a.Strength <= 0 {
		return nil, nil
	}
	anisotropy := &scenes.Anisotropy{Strength: saturate(a.Strength), Rotation: a.Rotation}
	return anisotropy, r.fill(slot{"anisotropyTexture", a.Texture, &anisotropy.Texture, alongTangent})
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
