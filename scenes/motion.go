package scenes

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// Motion is how an instance stands at the time that [Scene.Animate] was last given.
// A vertex is moved by the weights, then by the joints, then by the transform.
// Instances may share one, and its slices keep their lengths.
type Motion struct {
	Transform mgl32.Mat4
	// Joints is empty, or has every joint that the mesh's influences name.
	Joints []mgl32.Mat4
	// Weights is empty, or has one for each of the mesh's targets.
	Weights []float32
	// Flips says that Transform may mirror at some times and not at others.
	Flips bool
	// Hidden leaves the instances out at this time.
	Hidden bool
	// Bounds holds the instances, in world space, at every time.
	Bounds visibility.Box
}

// Deforms reports whether the motion changes a mesh's shape.
func (m *Motion) Deforms() bool { return m != nil && len(m.Joints)+len(m.Weights) > 0 }

// Shape returns a mesh's positions as the weights and joints have them. If those change any, it uses the room that it is given.
func (m *Motion) Shape(mesh *Mesh, room *[]mgl32.Vec3) []mgl32.Vec3 {
	if !m.Deforms() {
		return mesh.Positions
	}
	*room = append((*room)[:0], mesh.Positions...)
	shaped := *room
	for target, weight := range m.Weights {
		for n := 0; weight != 0 && n < len(mesh.Targets[target].Positions); n++ {
			shaped[n] = shaped[n].Add(mesh.Targets[target].Positions[n].Mul(weight))
		}
	}
	for n := 0; len(m.Joints) > 0 && n < len(mesh.Influences); n++ {
		var sum mgl32.Vec4
		for i, weight := range mesh.Influences[n].Weights {
			if weight != 0 {
				sum = sum.Add(m.Joints[mesh.Influences[n].Joints[i]].Mul4x1(shaped[n].Vec4(1)).Mul(weight))
			}
		}
		shaped[n] = sum.Vec3()
	}
	return shaped
}

// Influences are the joints that move one vertex. The weights add up to one.
type Influences struct {
	Joints  [8]uint16
	Weights [8]float32
}

// MorphTarget is what a weight of one adds to each vertex. Each slice is nil or has a value for each position.
type MorphTarget struct {
	Positions, Normals, Tangents []mgl32.Vec3
}

// Animate moves everything to where it is at a time.
func (s *Scene) Animate(seconds float64) {
	for _, animate := range s.Animations {
		animate(seconds)
	}
}
