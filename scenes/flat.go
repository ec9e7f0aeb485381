package scenes

import "github.com/go-gl/mathgl/mgl32"

// flatness is the least share of its area that a flat mesh shows from straight in front.
const flatness = 0.7

// flatFront is the way that the scene faces if all its meshes are flat, and otherwise zero.
// What has two sides counts with the one that is toward the viewer.
func (s *Scene) flatFront(towardsViewer mgl32.Vec3) mgl32.Vec3 {
	var sum mgl32.Vec3
	var area float32
	fronts := map[*Mesh]mgl32.Vec3{}
	for _, instance := range s.Instances {
		if instance.Backdrop {
			continue
		}
		front, known := fronts[instance.Mesh]
		if !known {
			front = instance.Mesh.flatFront()
			fronts[instance.Mesh] = front
		}
		if front == (mgl32.Vec3{}) {
			return front
		}
		x, y, z := instance.Transform.Mat3().Cols()
		front = narrow(cofactors(widen(x), widen(y), widen(z)).Mul3x1(widen(front)))
		if instance.Transform.Mat3().Det() < 0 {
			front = front.Mul(-1)
		}
		if instance.Material.DoubleSided && front.Dot(towardsViewer) < 0 {
			front = front.Mul(-1)
		}
		sum, area = sum.Add(front), area+front.Len()
	}
	return ifFlat(sum, area)
}

// flatFront is the sum of the triangles' normals, each by its area, or zero if the mesh is not flat.
func (m *Mesh) flatFront() (sum mgl32.Vec3) {
	var area float32
	for n := 0; m.Topology == Triangles && n < len(m.Indices); n += 3 {
		a, b, c := m.Positions[m.Indices[n]], m.Positions[m.Indices[n+1]], m.Positions[m.Indices[n+2]]
		normal := b.Sub(a).Cross(c.Sub(a))
		sum, area = sum.Add(normal), area+normal.Len()
	}
	return ifFlat(sum, area)
}

func ifFlat(sum mgl32.Vec3, area float32) mgl32.Vec3 {
	if sum.Len() > flatness*area {
		return sum
	}
	return mgl32.Vec3{}
}
