package gltf

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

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

// include reports whether a mesh can meet another material's needs too. Its tangents stay those of the first normal map.
func (n *meshNeeds) include(other meshNeeds) (met bool) {
	met = true
	for slot, set := range other.uvSets {
		n.uvSets[slot] = cmp.Or(n.uvSets[slot], set)
		met = met && (!set.present || set == n.uvSets[slot])
	}
	if !n.normalMapUVs.present {
		n.normalMapUVs = other.normalMapUVs
	}
	return met
}

// turnBetween gives the angle from the tangents that are generated for one normal map to another's.
// There is none if the second is stretched or mirrored as well, or reads other UVs.
func turnBetween(first, second scenes.Texture) (radians float32, found bool) {
	linear := func(t scenes.Texture) mgl32.Mat2 { return cmp.Or(t.Transform, new(mgl32.Ident3())).Mat2() }
	back := linear(first).Mul2(linear(second).Inv())
	u, v := back.Col(0), back.Col(1)
	isTurn := v.Sub(mgl32.Vec2{-u.Y(), u.X()}).Len() < 1e-3*u.Len()
	return float32(math.Atan2(float64(-u.Y()), float64(u.X()))), isTurn && first.UVSet == second.UVSet // the bitangent is along falling V
}

type turning struct {
	material *scenes.Material
	radians  float32
}

// forTangents fits a material to the tangents that were generated for another's normal map. It is nil if that cannot be done.
func (r *reader) forTangents(m *scenes.Material, generated scenes.Texture) *scenes.Material {
	own := normalMapUVs(m)
	if !own.present || own.value == generated {
		return m
	}
	radians, found := turnBetween(generated, own.value)
	switch {
	case found && mgl32.Abs(radians) < 1e-4:
		return m
	case !found || m.Anisotropy != nil || len(r.pointed) > 0: // a copy would not follow an animation
		return nil
	}
	turned, _ := r.turnedMaterials.get(turning{m, radians}, func() (*scenes.Material, error) { // it cannot fail
		turned := *m
		if turned.NormalTexture.Turn = radians; m.Clearcoat != nil {
			turned.Clearcoat = new(*m.Clearcoat)
			turned.Clearcoat.NormalTexture.Turn = radians
		}
		return &turned, nil
	})
	return turned
}

// assignMaterials gives a part its material, and those of the other variants if they are wanted and its mesh can suit them all.
func (r *reader) assignMaterials(at place, p *primitiveJSON, part *scenes.Instance, lit bool) (meshNeeds, error) {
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
		met := all.include(needs)
		if bringsTangents := p.Attributes.Tangent.present && p.Attributes.Normal.present; !bringsTangents {
			variants[slot] = r.forTangents(variants[slot], all.normalMapUVs.value)
		}
		if !met || variants[slot] == nil {
			r.hasEveryVariant.Store(false)
			return own, nil
		}
	}
	part.Variants = variants
	return all, nil
}
