package gltf

import "github.com/go-gl/mathgl/mgl32"

// finish adds the extensions of a metallic-roughness material.
func (m *mixer) finish() {
	from := &m.from.Extensions
	ior := from.Refraction.IOR.or(commonIOR)
	if ior < 0 { // written for none, and not for the 0 that makes a mirror
		ior = commonIOR
	}
	m.specular(&from.Specular, ior)
	m.clearcoat(&from.Clearcoat)
	m.sheen(&from.Sheen)
	m.iridescence(&from.Iridescence)
	m.anisotropy(&from.Anisotropy)
	m.transmission(&from.Transmission)
	if m.diffuseTransmission(&from.DiffuseTransmission); m.to.Transmission != nil || m.to.DiffuseTransmission != nil {
		m.volume(&from.Volume, ior, from.Dispersion.Dispersion)
	}
}

// extension makes one if it shows, or an animation of something by that name may make it. Otherwise it stays nil, as the common material is cheaper to draw.
func extension[T any](m *mixer, of **T, name string, shows bool) *T {
	if m.reader != nil && (shows || m.pointed.mention(name)) {
		*of = new(T)
	}
	return *of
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

func (m *mixer) specular(s *specularJSON, ior float32) {
	colour, strength := s.ColorFactor.or(vec3{1, 1, 1}), saturate(s.Factor.or(1))
	shows := ior != commonIOR || colour != vec3{1, 1, 1} || strength != 1 || s.Texture.present || s.ColorTexture.present
	if to := extension(m, &m.to.Specular, "specular", shows || m.pointed.mention("/ior")); to != nil {
		amplitude := (ior - 1) / (ior + 1) // 0 stands for an infinite one, and reflects everything
		to.F0, to.Weight = reflectance(vec3(mgl32.Vec3(colour).Mul(amplitude*amplitude))), strength
		m.fill("specularTexture", &s.Texture, &to.WeightTexture, white)
		m.fill("specularColorTexture", &s.ColorTexture, &to.F0Texture, white)
	}
}

type clearcoatJSON struct {
	Factor           float32                   `json:"clearcoatFactor"`
	Texture          optional[textureInfoJSON] `json:"clearcoatTexture"`
	RoughnessFactor  float32                   `json:"clearcoatRoughnessFactor"`
	RoughnessTexture optional[textureInfoJSON] `json:"clearcoatRoughnessTexture"`
	NormalTexture    optional[textureInfoJSON] `json:"clearcoatNormalTexture"`
}

func (m *mixer) clearcoat(c *clearcoatJSON) {
	if to := extension(m, &m.to.Clearcoat, "clearcoatFactor", c.Factor > 0); to != nil {
		to.Strength, to.Roughness, to.NormalScale = saturate(c.Factor), saturate(c.RoughnessFactor), normalScale(&c.NormalTexture)
		if m.fill("clearcoatTexture", &c.Texture, &to.StrengthTexture, noRed) {
			m.to.Clearcoat = nil
			return
		}
		m.fill("clearcoatRoughnessTexture", &c.RoughnessTexture, &to.RoughnessTexture, noRed)
		m.fill("clearcoatNormalTexture", &c.NormalTexture, &to.NormalTexture, flatNormal)
	}
}

type transmissionJSON struct {
	Factor  float32                   `json:"transmissionFactor"`
	Texture optional[textureInfoJSON] `json:"transmissionTexture"`
}

func (m *mixer) transmission(t *transmissionJSON) {
	if to := extension(m, &m.to.Transmission, "transmissionFactor", t.Factor > 0); to != nil {
		to.Share = saturate(t.Factor)
		if m.fill("transmissionTexture", &t.Texture, &to.ShareTexture, noRed) {
			m.to.Transmission = nil
		}
	}
}

type volumeJSON struct {
	Thickness           float32                   `json:"thicknessFactor"`
	ThicknessTexture    optional[textureInfoJSON] `json:"thicknessTexture"`
	AttenuationDistance float32                   `json:"attenuationDistance"`
	AttenuationColor    optional[vec3]            `json:"attenuationColor"`
}

func (m *mixer) volume(v *volumeJSON, ior, dispersion float32) {
	if to := extension(m, &m.to.Volume, "thicknessFactor", v.Thickness > 0); to != nil {
		to.Thickness, to.IOR, to.Dispersion = magnitude(v.Thickness), max(magnitude(ior), 1), magnitude(dispersion)
		to.AttenuationColour, to.AttenuationDistance = reflectance(v.AttenuationColor.or(vec3{1, 1, 1})), magnitude(v.AttenuationDistance)
		m.fill("thicknessTexture", &v.ThicknessTexture, &to.ThicknessTexture, noRed)
	}
}

type diffuseTransmissionJSON struct {
	Factor       float32                   `json:"diffuseTransmissionFactor"`
	Texture      optional[textureInfoJSON] `json:"diffuseTransmissionTexture"`
	ColorFactor  optional[vec3]            `json:"diffuseTransmissionColorFactor"`
	ColorTexture optional[textureInfoJSON] `json:"diffuseTransmissionColorTexture"`
}

func (m *mixer) diffuseTransmission(d *diffuseTransmissionJSON) {
	if to := extension(m, &m.to.DiffuseTransmission, "diffuseTransmissionFactor", d.Factor > 0); to != nil {
		to.Share, to.Colour = saturate(d.Factor), reflectance(d.ColorFactor.or(vec3{1, 1, 1}))
		if m.fill("diffuseTransmissionTexture", &d.Texture, &to.ShareTexture, nowhere) {
			m.to.DiffuseTransmission = nil
			return
		}
		m.fill("diffuseTransmissionColorTexture", &d.ColorTexture, &to.ColourTexture, white)
	}
}

type sheenJSON struct {
	ColorFactor      vec3                      `json:"sheenColorFactor"`
	ColorTexture     optional[textureInfoJSON] `json:"sheenColorTexture"`
	RoughnessFactor  float32                   `json:"sheenRoughnessFactor"`
	RoughnessTexture optional[textureInfoJSON] `json:"sheenRoughnessTexture"`
}

func (m *mixer) sheen(s *sheenJSON) {
	if to := extension(m, &m.to.Sheen, "sheenColorFactor", s.ColorFactor != vec3{}); to != nil {
		to.Colour, to.Roughness = reflectance(s.ColorFactor), saturate(s.RoughnessFactor)
		if m.fill("sheenColorTexture", &s.ColorTexture, &to.ColourTexture, nowhere) {
			m.to.Sheen = nil
			return
		}
		m.fill("sheenRoughnessTexture", &s.RoughnessTexture, &to.RoughnessTexture, white)
	}
}

type iridescenceJSON struct {
	Factor           float32                   `json:"iridescenceFactor"`
	Texture          optional[textureInfoJSON] `json:"iridescenceTexture"`
	IOR              optional[float32]         `json:"iridescenceIor"`
	ThicknessMinimum optional[float32]         `json:"iridescenceThicknessMinimum"`
	ThicknessMaximum optional[float32]         `json:"iridescenceThicknessMaximum"`
	ThicknessTexture optional[textureInfoJSON] `json:"iridescenceThicknessTexture"`
}

func (m *mixer) iridescence(i *iridescenceJSON) {
	if to := extension(m, &m.to.Iridescence, "iridescenceFactor", i.Factor > 0); to != nil {
		to.Strength, to.IOR = saturate(i.Factor), max(magnitude(i.IOR.or(1.3)), 1)
		to.Thinnest, to.Thickest = magnitude(i.ThicknessMinimum.or(100)), magnitude(i.ThicknessMaximum.or(400))
		if m.fill("iridescenceTexture", &i.Texture, &to.StrengthTexture, noRed) {
			m.to.Iridescence = nil
			return
		}
		m.fill("iridescenceThicknessTexture", &i.ThicknessTexture, &to.ThicknessTexture, noRed)
	}
}

type anisotropyJSON struct {
	Strength float32                   `json:"anisotropyStrength"`
	Rotation float32                   `json:"anisotropyRotation"`
	Texture  optional[textureInfoJSON] `json:"anisotropyTexture"`
}

var alongTangent = standIn{{255, 128, 255, 255}, {255, 128, 255, 255}}

func (m *mixer) anisotropy(a *anisotropyJSON) {
	if to := extension(m, &m.to.Anisotropy, "anisotropyStrength", a.Strength > 0); to != nil {
		to.Strength, to.Rotation = saturate(a.Strength), a.Rotation
		m.fill("anisotropyTexture", &a.Texture, &to.Texture, alongTangent)
	}
}
