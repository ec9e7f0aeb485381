package gltf

import (
	"fmt"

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
func (r *reader) copies(a instancingJSON) ([]mgl64.Mat4, error) {
	if a == (instancingJSON{}) {
		return oneCopy, nil
	}
	translations, err := r.positions.find(a.Translation)
	if err != nil {
		return nil, fmt.Errorf("TRANSLATION: %w", err)
	}
	rotations, err := r.quads.find(a.Rotation)
	if err != nil {
		return nil, fmt.Errorf("ROTATION: %w", err)
	}
	scales, err := r.positions.find(a.Scale)
	if err != nil {
		return nil, fmt.Errorf("SCALE: %w", err)
	}
	count := max(len(translations), len(rotations), len(scales))
	for _, length := range []int{len(translations), len(rotations), len(scales)} {
		if length != 0 && length != count {
			return nil, fmt.Errorf("one attribute has %d elements and another %d", length, count)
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
	return copies, nil
}
