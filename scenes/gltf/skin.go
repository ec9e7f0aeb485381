package gltf

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/scenes"
)

type skinJSON struct {
	Joints              []integer         `json:"joints"`
	InverseBindMatrices optional[integer] `json:"inverseBindMatrices"`
}

// skin is a set of joints, which is posed once for all the meshes that it deforms.
type skin struct {
	joints []anchor
	clock  *clock
	// frame is the transform of those meshes, and matrices are the joints within it.
	frame    mgl64.Mat4
	matrices []mgl32.Mat4
}

func (r *reader) skin(s skinJSON) (*skin, error) {
	inverseBinds, err := r.matrices.find(s.InverseBindMatrices)
	switch {
	case err != nil:
		return nil, fmt.Errorf("inverseBindMatrices: %w", err)
	case len(s.Joints) == 0:
		return nil, errors.New("it has no joints")
	case s.InverseBindMatrices.present && len(inverseBinds) < len(s.Joints):
		return nil, fmt.Errorf("it has %d inverse bind matrices for %d joints", len(inverseBinds), len(s.Joints))
	}
	if err := r.budget.spend(len(s.Joints) * jointBytes); err != nil {
		return nil, err
	}
	skin := &skin{joints: make([]anchor, len(s.Joints))}
	for i, index := range s.Joints {
		joint := anchor{r.tree.find(index), mgl64.Ident4()}
		if joint.node == nil {
			return nil, fmt.Errorf("joints[%d]: nodes[%d] is not in the scene", i, index)
		}
		if inverseBinds != nil {
			joint.offset = widen(inverseBinds[i])
		}
		skin.joints[i], skin.clock = joint, skin.clock.with(joint.node.clock)
	}
	return skin, nil
}

// settle puts the frame at the first joint, which keeps the matrices small.
func (s *skin) settle() error {
	s.frame = mgl64.Translate3D(s.joints[0].node.world.Col(3).Vec3().Elem())
	for i, joint := range s.joints {
		if !joint.staysInRange() {
			return outOfRange(fmt.Sprintf("the transform of joints[%d]", i))
		}
	}
	s.matrices = make([]mgl32.Mat4, len(s.joints))
	s.update()
	return nil
}

// update mirrors the frame with the first joint, since a transform decides which side of a triangle is its front.
func (s *skin) update() {
	s.frame[0] = 1
	if s.joints[0].world().Det() < 0 {
		s.frame[0] = -1
	}
	toFrame := s.frame.Inv()
	for i := range s.joints {
		s.matrices[i] = narrow(toFrame.Mul4(s.joints[i].world()))
	}
}

func (r *reader) readMatrices(a accessorJSON) ([]mgl32.Mat4, error) {
	matrices, err := editVectors[mgl32.Mat4](r, a, "MAT4")
	for i := range matrices {
		matrices[i].SetRow(3, mgl32.Vec4{0, 0, 0, 1})
	}
	return matrices, err
}

// influences is nil for a primitive without joints.
func (r *reader) influences(a attributesJSON, count int) ([]scenes.Influences, error) {
	if !a.Joints0.present {
		return nil, nil
	}
	if err := r.budget.spend(count * influenceBytes); err != nil {
		return nil, err
	}
	all := make([]scenes.Influences, count)
	if err := r.addInfluences(all, 0, a.Joints0, a.Weights0); err != nil {
		return nil, err
	}
	if err := r.addInfluences(all, 1, a.Joints1, a.Weights1); err != nil {
		return nil, err
	}
	for vertex := range all {
		addUpToOne(all[vertex].Weights[:])
	}
	return all, nil
}

// addInfluences leaves out the joints that have no weight, where exporters write any number.
func (r *reader) addInfluences(all []scenes.Influences, set int, jointIndex, weightIndex optional[integer]) error {
	if jointIndex.present != weightIndex.present {
		return fmt.Errorf("it has only one of JOINTS_%d and WEIGHTS_%[1]d", set)
	}
	joints, err := attribute(fmt.Sprint("JOINTS_", set), r.quads, jointIndex, len(all))
	if err != nil {
		return err
	}
	weights, err := attribute(fmt.Sprint("WEIGHTS_", set), r.quads, weightIndex, len(all))
	if err != nil {
		return err
	}
	for vertex := range joints {
		for i, joint := range joints[vertex] {
			if weights[vertex][i] <= 0 {
				continue
			}
			if joint != float32(uint16(joint)) {
				return fmt.Errorf("JOINTS_%d: accessors[%d]: %v is not a joint's number", set, jointIndex.value, joint)
			}
			all[vertex].Joints[4*set+i], all[vertex].Weights[4*set+i] = uint16(joint), weights[vertex][i]
		}
	}
	return nil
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
