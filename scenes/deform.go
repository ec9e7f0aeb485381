package scenes

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"vrrender/visibility"
)

// Morphed returns a mesh without targets, in the shape that one weight for each gives this one.
func (m *Mesh) Morphed(weights []float32) *Mesh {
	morphed := *m
	morphed.Targets = nil
	if !slices.ContainsFunc(weights, func(weight float32) bool { return weight != 0 }) {
		return &morphed
	}
	return morphed.withVertices(func(vertex int, position, normal, tangent mgl64.Vec3) (_, _, _ mgl64.Vec3) {
		add := func(to *mgl64.Vec3, offsets []mgl32.Vec3, weight float32) {
			if offsets != nil && weight != 0 {
				*to = to.Add(widen(offsets[vertex]).Mul(float64(weight)))
			}
		}
		for i, target := range m.Targets {
			add(&position, target.Positions, weights[i])
			add(&normal, target.Normals, weights[i])
			add(&tangent, target.Tangents, weights[i])
		}
		return position, normal, tangent
	})
}

// Skinned returns a mesh without influences or targets, in the shape that the joints give this one.
func (m *Mesh) Skinned(joints []mgl32.Mat4) *Mesh {
	skinned := *m
	skinned.Influences, skinned.Targets = nil, nil
	return skinned.withVertices(func(vertex int, position, normal, tangent mgl64.Vec3) (_, _, _ mgl64.Vec3) {
		var axes [4]mgl64.Vec3
		for i, weight := range m.Influences[vertex].Weights {
			for axis := 0; axis < len(axes) && weight != 0; axis++ {
				column := joints[m.Influences[vertex].Joints[i]].Col(axis).Vec3()
				axes[axis] = axes[axis].Add(widen(column).Mul(float64(weight)))
			}
		}
		x, y, z := axes[0], axes[1], axes[2]
		linear := mgl64.Mat3FromCols(x, y, z)
		return linear.Mul3x1(position).Add(axes[3]), cofactors(x, y, z).Mul3x1(normal), linear.Mul3x1(tangent)
	})
}

// Shifted returns the mesh with an offset added to each position.
func (m *Mesh) Shifted(offset mgl32.Vec3) *Mesh {
	shifted := *m
	shifted.Positions = make([]mgl32.Vec3, len(m.Positions))
	for i, position := range m.Positions {
		shifted.Positions[i] = position.Add(offset)
	}
	shifted.Bounds = visibility.BoxAround(shifted.Positions...)
	return &shifted
}

// withVertices returns a copy with each vertex changed. A direction that is lost stays as it was.
func (m *Mesh) withVertices(change func(vertex int, position, normal, tangent mgl64.Vec3) (_, _, _ mgl64.Vec3)) *Mesh {
	changed := *m
	changed.Positions, changed.Normals, changed.Tangents = slices.Clone(m.Positions), slices.Clone(m.Normals), slices.Clone(m.Tangents)
	for i := range m.Positions {
		var old mgl32.Vec4
		if m.Tangents != nil {
			old = m.Tangents[i]
		}
		position, normal, tangent := change(i, widen(m.Positions[i]), widen(m.Normals[i]), widen(old.Vec3()))
		changed.Positions[i], changed.Normals[i] = narrow(position), narrow(unitOr(normal, widen(m.Normals[i])))
		if m.Tangents != nil {
			changed.Tangents[i] = narrow(unitOr(tangent, widen(old.Vec3()))).Vec4(old.W())
		}
	}
	changed.Bounds = visibility.BoxAround(changed.Positions...)
	return &changed
}
