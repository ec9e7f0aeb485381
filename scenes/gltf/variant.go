package gltf

import (
	"cmp"
	"slices"

	"vrrender/scenes"
)

// mappingsJSON is a primitive's part of KHR_materials_variants.
type mappingsJSON struct {
	Mappings []struct {
		Material optional[integer]   `json:"material"`
		Variants []optional[integer] `json:"variants"`
	} `json:"mappings"`
}

// chooseVariant leaves the file's own materials if it has no such variant.
func (r *reader) chooseVariant(choice Choice) scenes.Names {
	names := namesOf(r.doc.Extensions.Variants.Variants)
	if index, found := names.Find(choice.Variant); found {
		r.variant = optional[integer]{integer(index), true}
	}
	r.hasEveryVariant.Store(choice.EveryVariant && len(names) > 0)
	return names
}

// materialOf is that of a variant, if the primitive has one for it.
func (r *reader) materialOf(at place, p *primitiveJSON, variant optional[integer]) (*material, error) {
	index := p.Material
	for _, mapping := range p.Extensions.Variants.Mappings {
		if variant.present && slices.Contains(mapping.Variants, variant) {
			index = mapping.Material
			break
		}
	}
	material, err := r.materials.findOr(at, index, "the default material is used")
	return cmp.Or(material, r.defaultMaterial), err
}

// meshNeeds is what materials ask of the mesh that wears them.
type meshNeeds struct {
	uvSets       uvSets
	normalMapUVs optional[scenes.Texture]
}

// with reports whether one mesh can meet both needs. Tangents that it brings suit any normal map.
func (n meshNeeds) with(other meshNeeds, bringsTangents bool) (both meshNeeds, met bool) {
	met = true
	for slot, set := range other.uvSets {
		n.uvSets[slot] = cmp.Or(n.uvSets[slot], set)
		met = met && (!set.present || set == n.uvSets[slot])
	}
	if !n.normalMapUVs.present {
		n.normalMapUVs = other.normalMapUVs
	}
	return n, met && (bringsTangents || !other.normalMapUVs.present || other.normalMapUVs == n.normalMapUVs)
}

// dress gives a part its material, and those of the other variants if they are wanted and its mesh can suit them all.
func (r *reader) dress(at place, p *primitiveJSON, part *scenes.Instance, lit bool) (meshNeeds, error) {
	wear := func(variant optional[integer]) (*scenes.Material, meshNeeds, error) {
		material, err := r.materialOf(at, p, variant)
		worn := material.lit
		if !lit {
			worn = material.withoutLight()
		}
		return worn, meshNeeds{material.uvSets, normalMapUVs(worn)}, err
	}
	worn, own, err := wear(r.variant)
	if part.Material = worn; err != nil || !r.hasEveryVariant.Load() || len(p.Extensions.Variants.Mappings) == 0 {
		return own, err
	}
	slots := 1 + len(r.doc.Extensions.Variants.Variants)
	if err := r.budget.spend(slots * pointerBytes); err != nil {
		return own, err
	}
	all, variants := own, make([]*scenes.Material, slots)
	for slot := range variants {
		var needs meshNeeds
		if variants[slot], needs, err = wear(optional[integer]{integer(max(slot-1, 0)), slot > 0}); err != nil {
			return own, err
		}
		var met bool
		if all, met = all.with(needs, p.Attributes.Tangent.present && p.Attributes.Normal.present); !met {
			r.hasEveryVariant.Store(false)
			return own, nil
		}
	}
	part.Variants = variants
	return all, nil
}
