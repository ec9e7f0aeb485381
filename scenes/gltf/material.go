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
		NormalScale:       mgl32.Clamp(m.NormalTexture.value.Scale.or(1), -maxMagnitude, maxMagnitude),
		OcclusionStrength: saturate(m.OcclusionTexture.value.Strength.or(1)),
		AlphaCutoff:       m.AlphaCutoff.or(0.5),
		DoubleSided:       m.DoubleSided,
	}
}

func (r *reader) material(m materialJSON) (material *scenes.Material, err error) {
	material = m.factors()
	var known bool
	if material.Alpha, known = alphaModes[m.AlphaMode]; !known {
		return nil, fmt.Errorf("alphaMode %q is unknown", m.AlphaMode)
	}
	if material.Emissive, err = radiance(m.EmissiveFactor, m.Extensions.Emissive.EmissiveStrength.or(1)); err != nil {
		return nil, err
	}
	for _, slot := range []struct {
		name    string
		info    optional[textureInfoJSON]
		texture *scenes.Texture
		standIn standIn
	}{
		{"baseColorTexture", m.PBR.BaseColorTexture, &material.BaseColourTexture, magenta},
		{"metallicRoughnessTexture", m.PBR.MetallicRoughnessTexture, &material.MetallicRoughnessTexture, white},
		{"normalTexture", m.NormalTexture, &material.NormalTexture, flatNormal},
		{"occlusionTexture", m.OcclusionTexture, &material.OcclusionTexture, white},
		{"emissiveTexture", m.EmissiveTexture, &material.EmissiveTexture, white},
	} {
		if !slot.info.present {
			continue
		}
		if *slot.texture, err = r.textureInfo(slot.info.value, slot.standIn); err != nil {
			return nil, fmt.Errorf("%s: %w", slot.name, err)
		}
	}
	return material, nil
}
