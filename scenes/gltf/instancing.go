package gltf

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// instancingJSON is the attributes of EXT_mesh_gpu_instancing.
type instancingJSON struct {
	Translation optional[integer] `json:"TRANSLATION"`
	Rotation    optional[integer] `json:"ROTATION"`
	Scale       optional[integer] `json:"SCALE"`
}

var oneCopy = []mgl64.Mat4{mgl64.Ident4()}

// copies returns where a node's mesh stands within it.
func (r *reader) copies(at place, a instancingJSON) ([]mgl64.Mat4, error) {
	if a == (instancingJSON{}) {
		return oneCopy, nil
	}
	var errs [3]error
	var translations, scales []mgl32.Vec3
	var rotations []mgl32.Vec4
	translations, errs[0] = r.triples.findOr(at, a.Translation, "its instances have no TRANSLATION")
	rotations, errs[1] = r.quads.findOr(at, a.Rotation, "its instances have no ROTATION")
	scales, errs[2] = r.triples.findOr(at, a.Scale, "its instances have no SCALE")
	if err := cmp.Or(errs[:]...); err != nil || translations == nil && rotations == nil && scales == nil {
		return oneCopy, err
	}
	count := max(len(translations), len(rotations), len(scales))
	for _, length := range []int{len(translations), len(rotations), len(scales)} {
		if length != 0 && length < count {
			at.mend(fmt.Sprintf("one attribute of its instances has %d elements and another %d", length, count), "the first are drawn")
			count = length
		}
	}
	if err := r.budget.spend(count * copyBytes); err != nil {
		return nil, err
	}
	copies := make([]mgl64.Mat4, count)
	for i := range copies {
		p := pose{scale: mgl64.Vec3{1, 1, 1}}
		if len(translations) > 0 {
			recast(p.translation[:], translations[i][:])
		}
		if len(rotations) > 0 {
			recast(p.rotation[:], rotations[i][:])
		}
		if len(scales) > 0 {
			recast(p.scale[:], scales[i][:])
		}
		copies[i] = p.matrix()
	}
	copies = slices.DeleteFunc(copies, func(m mgl64.Mat4) bool { return !(math.Abs(m.Det()) < math.Inf(1)) })
	if len(copies) < count {
		at.mend(fmt.Sprintf("%d of its instances are not finite", count-len(copies)), "they are left out")
	}
	return copies, nil
}
