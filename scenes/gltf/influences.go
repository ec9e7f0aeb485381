package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// readPadded reads joints or weights. Unity writes fewer for a mesh that needs fewer.
func (r *reader) readPadded(at place, a accessorJSON) ([]mgl32.Vec4, error) {
	wantedType := "VEC4"
	if count := componentCounts[a.Type]; count > 0 && count < componentCounts[wantedType] {
		at.mend(fmt.Sprintf("its type is %s instead of %s", a.Type, wantedType), "the other components are 0")
		wantedType = a.Type
	}
	return readVectors[mgl32.Vec4](r, a, wantedType)
}

func (r *reader) readJoints(at place, a accessorJSON) ([]mgl32.Vec4, error) {
	if a.Normalized {
		at.mend("its joints are marked as normalized", "they are read as whole numbers")
		a.Normalized = false
	}
	return r.readPadded(at, a)
}

// influences is nil for a primitive without joints.
func (r *reader) influences(at place, a *attributesJSON, count int) ([]scenes.Influences, error) {
	if !a.Joints0.present {
		return nil, nil
	}
	if err := r.budget.spend(count * influenceBytes); err != nil {
		return nil, err
	}
	all := make([]scenes.Influences, count)
	if added, err := r.addInfluences(at, all, 0, a.Joints0, a.Weights0); !added {
		return nil, err
	}
	_, err := r.addInfluences(at, all, 1, a.Joints1, a.Weights1)
	for vertex := range all {
		addUpToOne(all[vertex].Weights[:])
	}
	return all, err
}

// addInfluences leaves out the joints that have no weight, where exporters write any number.
func (r *reader) addInfluences(at place, all []scenes.Influences, set int, jointIndex, weightIndex optional[integer]) (added bool, err error) {
	if jointIndex.present != weightIndex.present {
		at.mend(fmt.Sprintf("it has only one of JOINTS_%d and WEIGHTS_%[1]d", set), leftOut)
		return false, nil
	}
	joints, err := attribute(at, fmt.Sprint("JOINTS_", set), r.joints, jointIndex, len(all))
	weights, weightsErr := attribute(at, fmt.Sprint("WEIGHTS_", set), r.weights, weightIndex, len(all))
	if joints == nil || weights == nil {
		return false, cmp.Or(err, weightsErr)
	}
	flawed := -1
	for vertex := range slices.Backward(joints) {
		for i, joint := range joints[vertex] {
			switch weight := weights[vertex][i]; {
			case weight <= 0:
			case !isFinite(weight) || joint != float32(uint16(joint)):
				flawed = vertex
			default:
				all[vertex].Joints[4*set+i], all[vertex].Weights[4*set+i] = uint16(joint), weight
			}
		}
	}
	if flawed >= 0 {
		at.mend(fmt.Sprintf("JOINTS_%d and WEIGHTS_%[1]d give vertex %d what is not a joint and its weight", set, flawed), "such joints are left out")
	}
	return true, nil
}

// addUpToOne gives all to the first weight if there is nothing to share.
func addUpToOne(weights []float32) {
	var sum float64
	for _, weight := range weights {
		sum += float64(weight)
	}
	if sum == 0 {
		weights[0], sum = 1, 1
	}
	for i, weight := range weights {
		weights[i] = float32(float64(weight) / sum)
	}
}
