package gltf

import (
	"fmt"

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

// defaultMaterial is what the specification gives a primitive that names none.
func defaultMaterial() *scenes.Material { return materialJSON{}.factors() }

// factors returns the parts of the material that cannot be wrong.
func (m materialJSON) factors() *scenes.Material {
	colour := m.PBR.BaseColorFactor.or(vec4{1, 1, 1, 1})
	saturateEach(colour[:])
	return &scenes.Material{
		BaseColour:        mgl32.Vec4(colour),
		Metallic:          saturate(m.PBR.MetallicFactor.or(1)),
		Roughness:         saturate(m.PBR.RoughnessFactor.or(1)),
		NormalScale:       normalScale(m.NormalTexture.value),
		OcclusionStrength: saturate(m.OcclusionTexture.value.Strength.or(1)),
		AlphaCutoff:       m.AlphaCutoff.or(0.5),
		DoubleSided:       m.DoubleSided,
	}
}

func normalScale(normalMap textureInfoJSON) float32 {
	return mgl32.Clamp(normalMap.Scale.or(1), -maxMagnitude, maxMagnitude)
}

func (r *reader) material(m materialJSON) (material *scenes.Material, err error) {
	material = m.factors()
	var known bool
	if material.Alpha, known = alphaModes[m.AlphaMode]; !known {
		return nil, fmt.Errorf("alphaMode %q is unknown", m.AlphaMode)
	}
	baseColour := slot{"baseColorTexture", m.PBR.BaseColorTexture, &material.BaseColourTexture, magenta}
	if m.Extensions.Unlit.present {
		material.Unlit = true
		return material, r.fill(baseColour)
	}
	if material.Emissive, err = radiance(m.EmissiveFactor, m.Extensions.Emissive.EmissiveStrength.or(1)); err != nil {
		return nil, err
	}
	if err := r.fill(
		slot{"normalTexture", m.NormalTexture, &material.NormalTexture, flatNormal},
		slot{"occlusionTexture", m.OcclusionTexture, &material.OcclusionTexture, white},
		slot{"emissiveTexture", m.EmissiveTexture, &material.EmissiveTexture, white},
	); err != nil {
		return nil, err
	}
	if glossy := m.Extensions.Glossy; glossy.present {
		return material, r.makeGlossy(material, glossy.value)
	}
	if err := r.finish(material, &m); err != nil {
		return nil, err
	}
	return material, r.fill(baseColour,
		slot{"metallicRoughnessTexture", m.PBR.MetallicRoughnessTexture, &material.MetallicRoughnessTexture, white})
}

// unlit returns the material for lines and points that have no normals to light.
func (r *reader) unlit(m *scenes.Material) (*scenes.Material, error) {
	return r.unlitCopies.get(m, func() (*scenes.Material, error) {
		return &scenes.Material{
			Unlit: true, Alpha: m.Alpha, AlphaCutoff: m.AlphaCutoff,
			BaseColour: m.BaseColour, BaseColourTexture: m.BaseColourTexture,
			Emissive: m.Emissive, EmissiveTexture: m.EmissiveTexture,
		}, nil
	})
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
