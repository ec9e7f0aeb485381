package gltf

import (
	"fmt"

	"vrrender/scenes"
)

type targetJSON struct {
	Position optional[integer] `json:"POSITION"`
	Normal   optional[integer] `json:"NORMAL"`
	Tangent  optional[integer] `json:"TANGENT"`
}

func (r *reader) targets(list []targetJSON, mesh *scenes.Mesh) (targets []scenes.MorphTarget, err error) {
	for i, t := range list {
		target, err := r.target(t, mesh)
		if err != nil {
			return nil, fmt.Errorf("targets[%d]: %w", i, err)
		}
		targets = append(targets, target)
	}
	return targets, nil
}

func (r *reader) target(t targetJSON, mesh *scenes.Mesh) (target scenes.MorphTarget, err error) {
	count := len(mesh.Positions)
	if target.Positions, err = attribute("POSITION", r.positions, t.Position, count); err != nil {
		return target, err
	}
	if target.Normals, err = attribute("NORMAL", r.positions, t.Normal, count); err != nil {
		return target, err
	}
	if mesh.Tangents != nil {
		target.Tangents, err = attribute("TANGENT", r.positions, t.Tangent, count)
	}
	return target, err
}

// overrideWeights replaces the weights with those that a mesh or a node gives, if it gives any.
func overrideWeights(weights, given []float32) error {
	switch {
	case len(given) == 0 || len(weights) == 0:
		return nil
	case len(given) != len(weights):
		return fmt.Errorf("it has %d weights for %d morph targets", len(given), len(weights))
	case !inRange(given):
		return outOfRange("a weight")
	}
	copy(weights, given)
	return nil
}
