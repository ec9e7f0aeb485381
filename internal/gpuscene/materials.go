package gpuscene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/gpu"
	"vrrender/scenes"
)

// The special values of a slot in material.glsl.
const (
	noTexture    = -1
	packedNormal = -2
)

// The slots of a material.
const (
	baseColourSlot = iota
	metallicRoughnessSlot
	normalSlot
	occlusionSlot
	emissiveSlot
	facingSlot
	reflectStrengthSlot
	coatingSlot
	coatRoughnessSlot
	coatNormalSlot
	transmissionSlot
	slotCount
)

// materialData is Material in material.glsl.
type materialData struct {
	baseColour                                               mgl32.Vec4
	metallic, roughness, normalScale, occlusionStrength      float32
	emissive                                                 mgl32.Vec3
	alphaCutoff                                              float32
	slots                                                    [slotCount]int32
	transmission                                             float32
	facing                                                   mgl32.Vec3
	reflectStrength, coating, coatRoughness, coatNormalScale float32
	_                                                        float32
}

type materials struct {
	buffer, mappings *gpu.Buffer
	hasMappings      bool
	textures         *gpu.Textures
	indices          map[*scenes.Material]int
}

func distinctMaterials(instances []scenes.Instance) (list []*scenes.Material) {
	seen := map[*scenes.Material]bool{}
	for _, instance := range instances {
		if !seen[instance.Material] {
			seen[instance.Material] = true
			list = append(list, instance.Material)
		}
	}
	return list
}

func (l *loader) materials(instances []scenes.Instance) materials {
	table := newTextureTable(l)
	indices := map[*scenes.Material]int{}
	var all []materialData
	for n, m := range distinctMaterials(instances) {
		indices[m] = n
		specular, coat, transmission := layersOf(m)
		data := materialData{
			baseColour: m.BaseColour, metallic: m.Metallic, roughness: m.Roughness, normalScale: m.NormalScale,
			occlusionStrength: m.OcclusionStrength, emissive: m.Emissive, alphaCutoff: m.AlphaCutoff,
			facing: specular.Facing, reflectStrength: specular.Strength, transmission: transmission.Share,
			coating: coat.Strength, coatRoughness: coat.Roughness, coatNormalScale: coat.NormalScale,
		}
		keys := textureKeys(m)
		for slot, key := range keys {
			data.slots[slot] = table.slot(key)
		}
		if keys[metallicRoughnessSlot].normals != nil {
			data.slots[normalSlot] = packedNormal
		}
		all = append(all, data)
	}
	return materials{
		buffer:      uploadTable(l, "materials", all),
		textures:    l.scope.Textures("scene textures", table.entries),
		indices:     indices,
		mappings:    uploadTable(l, "texture mappings", table.mappings),
		hasMappings: slices.ContainsFunc(table.mappings, func(m mapping) bool { return m != plainMapping }),
	}
}

var commonSpecular = scenes.Specular{Facing: mgl32.Vec3{0.04, 0.04, 0.04}, Strength: 1}

// layersOf fills in those that a material lacks.
func layersOf(m *scenes.Material) (scenes.Specular, scenes.Clearcoat, scenes.Transmission) {
	return *cmp.Or(m.Specular, &commonSpecular), *cmp.Or(m.Clearcoat, &scenes.Clearcoat{}), *cmp.Or(m.Transmission, &scenes.Transmission{})
}

// textureKeys says what each of a material's slots needs.
func textureKeys(m *scenes.Material) [slotCount]textureKey {
	key := func(t scenes.Texture, srgb bool) textureKey {
		return textureKey{imageKey{image: t.Image, srgb: srgb}, t.Sampler, mappingOf(t)}
	}
	specular, coat, transmission := layersOf(m)
	keys := [slotCount]textureKey{
		baseColourSlot:        key(m.BaseColourTexture, true),
		metallicRoughnessSlot: key(m.MetallicRoughnessTexture, false),
		normalSlot:            key(m.NormalTexture, false),
		occlusionSlot:         key(m.OcclusionTexture, false),
		emissiveSlot:          key(m.EmissiveTexture, true),
		facingSlot:            key(specular.FacingTexture, true),
		reflectStrengthSlot:   key(specular.StrengthTexture, false),
		coatingSlot:           key(coat.StrengthTexture, false),
		coatRoughnessSlot:     key(coat.RoughnessTexture, false),
		coatNormalSlot:        key(coat.NormalTexture, false),
		transmissionSlot:      key(transmission.ShareTexture, false),
	}
	// Filtering is the G-buffer's main cost, so a normal map rides in the two
	// spare channels of the metallic-roughness texture where the two line up.
	if a, b := m.MetallicRoughnessTexture, m.NormalTexture; a.Image != nil && b.Image != nil &&
		a.Sampler == b.Sampler && mappingOf(a) == mappingOf(b) && sizeOf(a.Image) == sizeOf(b.Image) {
		keys[metallicRoughnessSlot].normals = b.Image
		keys[normalSlot] = textureKey{}
	}
	return keys
}
