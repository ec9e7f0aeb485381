package gltf

import (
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
func (r *reader) chooseVariant(choice string) scenes.Names {
	names := namesOf(r.doc.Extensions.Variants.Variants)
	if index, found := names.Find(choice); found {
		r.variant = optional[integer]{integer(index), true}
	}
	return names
}

// materialOf is that of the chosen variant, if the primitive has one for it.
func (r *reader) materialOf(p *primitiveJSON) optional[integer] {
	for _, mapping := range p.Extensions.Variants.Mappings {
		if r.variant.present && slices.Contains(mapping.Variants, r.variant) {
			return mapping.Material
		}
	}
	return p.Material
}
