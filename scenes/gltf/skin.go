package gltf

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/scenes"
)

type skinJSON struct {
	Joints              []optional[integer] `json:"joints"`
	InverseBindMatrices optional[integer]   `json:"inverseBindMatrices"`
}

// skin is a set of joints, which is posed once for all the meshes that it deforms.
type skin struct {
	joints []anchor
	clock  *clock
	// frame is the transform of those meshes, and matrices are the joints within it.
	frame    mgl64.Mat4
	matrices []mgl32.Mat4
}

func (r *reader) skin(at place, s skinJSON) (*skin, error) {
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
			at.mend(fmt.Sprintf("joints[%d] is not a node", i), "its vertices stay as they were bound")
			joint.node = r.tree.root
		} else if inverseBinds != nil {
			joint.offset = widen(inverseBinds[i])
		}
		skin.joints[i], skin.clock = joint, skin.clock.with(joint.node.clock)
	}
	return skin, nil
}

// usableSkin gives nil for a node whose mesh is to be drawn as it is.
func (r *reader) usableSkin(n *node) (*skin, error) {
	const remedy = "its mesh is drawn without the skin"
	at := r.place("nodes", n.index)
	skin, err := r.skins.findOr(at, n.skin, remedy)
	if skin != nil && n.model.joints > len(skin.joints) {
		at.mend(fmt.Sprintf("its mesh names joint %d of a skin that has %d", n.model.joints-1, len(skin.joints)), remedy)
		return nil, nil
	}
	return skin, err
}

// jointsNeeded is how many a skin must have to deform the mesh.
func jointsNeeded(mesh *scenes.Mesh) (count int) {
	for vertex := range mesh.Influences {
		count = max(count, 1+int(slices.Max(mesh.Influences[vertex].Joints[:])))
	}
	return count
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
// It scales the frame with the joints, since a transform also scales a volume's thickness.
func (s *skin) update() {
	size := s.scale()
	width := size
	if s.joints[0].world().Det() < 0 {
		width = -size
	}
	s.frame[0], s.frame[5], s.frame[10] = width, size, size
	toFrame := mgl64.Scale3D(1/width, 1/size, 1/size).Mul4(mgl64.Translate3D(s.frame.Col(3).Vec3().Mul(-1).Elem()))
	for i := range s.joints {
		s.matrices[i] = narrow(toFrame.Mul4(s.joints[i].world()))
	}
}

// scale is the mean of the joints', within what a frame can be divided by.
func (s *skin) scale() float64 {
	const extreme = 1e6
	var sum float64
	for i := range s.joints {
		x, y, z := s.joints[i].world().Mat3().Cols()
		sum += math.Sqrt((x.LenSqr() + y.LenSqr() + z.LenSqr()) / 3)
	}
	return mgl64.Clamp(sum/float64(len(s.joints)), 1/extreme, extreme)
}

func (r *reader) readMatrices(at place, a accessorJSON) ([]mgl32.Mat4, error) {
	matrices, err := readMended(r, at, a, "MAT4", mgl32.Ident4(), "such matrices change nothing")
	matrices = slices.Clone(matrices)
	for i := range matrices {
		matrices[i].SetRow(3, mgl32.Vec4{0, 0, 0, 1})
	}
	return matrices, err
}
