package gltf

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

type materialJSON struct {
	PBR struct {
		BaseColorFactor          optional[vec4]            `json:"baseColorFactor"`
		MetallicFactor           optional[float32]         `json:"metallicFactor"`
		RoughnessFactor          optional[float32]         `json:"roughnessFactor"`
		BaseColorTexture         optional[textureInfoJSON] `json:"baseColorTexture"`
		MetallicRoughnessTexture optional[textureInfoJSON] `json:"metallicRoughnessTexture"`
	} `json:"pbrMetallicRoughness"`
	NormalTexture    optional[textureInfoJSON] `json:"normalTexture"`
	OcclusionTexture optional[textureInfoJSON] `json:"occlusionTexture"`
	EmissiveTexture  optional[textureInfoJSON] `json:"emissiveTexture"`

	EmissiveFactor vec3              `json:"emissiveFactor"`
	AlphaMode      string            `json:"alphaMode"`
	AlphaCutoff    optional[float32] `json:"alphaCutoff"`
	DoubleSided    bool              `json:"doubleSided"`
	Extensions     struct {
		Emissive struct {
			EmissiveStrength optional[float32] `json:"emissiveStrength"`
		} `json:"KHR_materials_emissive_strength"`
		Unlit      optional[struct{}] `json:"KHR_materials_unlit"`
		Refraction struct {
			IOR optional[float32] `json:"ior"`
		} `json:"KHR_materials_ior"`
		Specular     specularJSON         `json:"KHR_materials_specular"`
		Clearcoat    clearcoatJSON        `json:"KHR_materials_clearcoat"`
		Transmission transmissionJSON     `json:"KHR_materials_transmission"`
		Glossy       optional[glossyJSON] `json:"KHR_materials_pbrSpecularGlossiness"`

		Volume     volumeJSON `json:"KHR_materials_volume"`
		Dispersion struct {
			Dispersion float32 `json:"dispersion"`
		} `json:"KHR_materials_dispersion"`
		DiffuseTransmission diffuseTransmissionJSON `json:"KHR_materials_diffuse_transmission"`
		Sheen               sheenJSON               `json:"KHR_materials_sheen"`
		Iridescence         iridescenceJSON         `json:"KHR_materials_iridescence"`
		Anisotropy          anisotropyJSON          `json:"KHR_materials_anisotropy"`
	} `json:"extensions"`
}

var alphaModes = map[string]scenes.AlphaMode{
	"":       scenes.Opaque,
	"OPAQUE": scenes.Opaque,
	"MASK":   scenes.Masked,
	"BLEND":  scenes.Blended,
}

// material is one of the file's, as primitives use it.
type material struct {
	lit    *scenes.Material
	uvSets uvSets
	unlit  result[*scenes.Material]
	// mixer is kept only if a pointer leads into the material.
	mixer *mixer
}

// defaultMaterial is what the specification gives a primitive that names none.
func defaultMaterial() *scenes.Material {
	m := mixer{from: new(materialJSON), to: new(scenes.Material)}
	m.mix()
	return m.to
}

func (r *reader) material(at place, from materialJSON) (*material, error) {
	m := &mixer{reader: r, at: at, from: &from, to: new(scenes.Material), pointed: r.pointed[entry{"materials", at.index}]}
	var known bool
	if m.to.Alpha, known = alphaModes[strings.ToUpper(from.AlphaMode)]; !known {
		at.mend(fmt.Sprintf("alphaMode %q is unknown", from.AlphaMode), "OPAQUE is used")
	}
	m.mix()
	made := &material{lit: m.to, uvSets: m.uvSets}
	if m.pointed != nil {
		made.mixer, m.to.MayGlow = &mixer{from: m.from, to: m.to}, m.pointed.mention("emissiveFactor") || m.pointed.mention("emissiveStrength")
	}
	return made, m.err
}

func (m *material) willChange(*track) {
	m.lit.Animated = true
	m.refresh()
}

func (m *material) refresh() {
	if m.mixer.mix(); m.unlit.value != nil {
		*m.unlit.value = unlitFrom(m.lit)
	}
}

// mixer makes a material from its entry. Without a reader it only brings the numbers up to date, and allocates nothing.
type mixer struct {
	reader  *reader
	at      place
	pointed pointed
	from    *materialJSON
	to      *scenes.Material
	uvSets  uvSets
	// err is the first limit that was passed.
	err error
}

func (m *mixer) mix() {
	from, to := m.from, m.to
	to.AlphaCutoff, to.DoubleSided, to.Unlit = from.AlphaCutoff.or(0.5), from.DoubleSided, from.Extensions.Unlit.present
	to.NormalScale, to.OcclusionStrength = normalScale(&from.NormalTexture), saturate(from.OcclusionTexture.value.Strength.or(1))
	isGlossy := from.Extensions.Glossy.present && !to.Unlit
	if isGlossy {
		m.glossy(&from.Extensions.Glossy.value)
	} else {
		to.BaseColour = mgl32.Vec4(from.PBR.BaseColorFactor.or(vec4{1, 1, 1, 1}))
		to.Metallic, to.Roughness = saturate(from.PBR.MetallicFactor.or(1)), saturate(from.PBR.RoughnessFactor.or(1))
		m.fill("baseColorTexture", &from.PBR.BaseColorTexture, &to.BaseColourTexture, magenta)
	}
	if saturateEach(to.BaseColour[:]); to.Unlit {
		return
	}
	var err error
	to.Emissive, err = radiance(from.EmissiveFactor, from.Extensions.Emissive.EmissiveStrength.or(1))
	m.err = cmp.Or(m.err, err)
	m.fill("normalTexture", &from.NormalTexture, &to.NormalTexture, flatNormal)
	if m.fill("emissiveTexture", &from.EmissiveTexture, &to.EmissiveTexture, nowhere) {
		to.Emissive = mgl32.Vec3{}
	}
	if !isGlossy {
		m.fill("metallicRoughnessTexture", &from.PBR.MetallicRoughnessTexture, &to.MetallicRoughnessTexture, white)
		m.finish()
	}
	// The textures that matter least come last, in case their UV sets are too many.
	m.fill("occlusionTexture", &from.OcclusionTexture, &to.OcclusionTexture, white)
}

func normalScale(normalMap *optional[textureInfoJSON]) float32 {
	return mgl32.Clamp(normalMap.value.Scale.or(1), -maxMagnitude, maxMagnitude)
}

// withoutLight returns the material for lines and points that have no normals to light.
func (m *material) withoutLight() *scenes.Material {
	unlit, _ := m.unlit.get(func() (*scenes.Material, error) { return new(unlitFrom(m.lit)), nil }) // it cannot fail
	return unlit
}

func unlitFrom(m *scenes.Material) scenes.Material {
	return scenes.Material{
		Unlit: true, Animated: m.Animated, Alpha: m.Alpha, AlphaCutoff: m.AlphaCutoff,
		BaseColour: m.BaseColour, BaseColourTexture: m.BaseColourTexture,
		Emissive: m.Emissive, EmissiveTexture: m.EmissiveTexture,
	}
}

// normalMapUVs is the UV set and the transform that tangents follow, if the material needs any.
func normalMapUVs(material *scenes.Material) optional[scenes.Texture] {
	normalMap := material.NormalTexture
	if normalMap.Image == nil && material.Clearcoat != nil {
		normalMap = material.Clearcoat.NormalTexture
	}
	if normalMap.Image == nil && material.Anisotropy != nil {
		normalMap = material.Anisotropy.Texture
	}
	needed := normalMap.Image != nil || material.Anisotropy != nil
	return optional[scenes.Texture]{scenes.Texture{UVSet: normalMap.UVSet, Transform: normalMap.Transform}, needed}
}
