package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"vrrender/scenes"
)

type targetJSON struct {
	Position optional[integer] `json:"POSITION"`
	Normal   optional[integer] `json:"NORMAL"`
	Tangent  optional[integer] `json:"TANGENT"`
}

func (r *reader) targets(at place, list []targetJSON, mesh *scenes.Mesh) (targets []scenes.MorphTarget, err error) {
	for i, t := range list {
		var target scenes.MorphTarget
		var errs [3]error
		at, count := at.inner("targets").at(integer(i)), len(mesh.Positions)
		target.Positions, errs[0] = attribute(at, "POSITION", r.offsets, t.Position, count)
		target.Normals, errs[1] = attribute(at, "NORMAL", r.offsets, t.Normal, count)
		if mesh.Tangents != nil {
			target.Tangents, errs[2] = attribute(at, "TANGENT", r.offsets, t.Tangent, count)
		}
		if err := cmp.Or(errs[:]...); err != nil {
			return nil, fmt.Errorf("targets[%d]: %w", i, err)
		}
		targets = append(targets, target)
	}
	return targets, nil
}

// evenTargets gives all the parts that morph as many targets as the one with the most.
func (m *model) evenTargets(at place) error {
	for i, part := range m.parts {
		missing := len(m.weights) - len(part.Mesh.Targets)
		if missing == 0 || part.Mesh.Targets == nil {
			continue
		}
		at.mend(fmt.Sprintf("one primitive has %d morph targets and another %d", len(part.Mesh.Targets), len(m.weights)), "the missing ones move nothing")
		mesh := *part.Mesh
		if err := at.load.budget.spend(missing * (targetBytes + len(mesh.Positions)*offsetBytes)); err != nil {
			return err
		}
		mesh.Targets = slices.Concat(mesh.Targets, make([]scenes.MorphTarget, missing))
		m.parts[i].Mesh = &mesh
	}
	return nil
}

// overrideWeights replaces the weights with those that a mesh or a node gives, if it gives any.
func overrideWeights(at place, weights, given []float32) error {
	switch {
	case len(given) == 0 || len(weights) == 0:
		return nil
	case !inRange(given):
		return outOfRange("a weight")
	case len(given) != len(weights):
		at.mend(fmt.Sprintf("it has %d weights for %d morph targets", len(given), len(weights)), "they go to the first")
	}
	copy(weights, given)
	return nil
}
