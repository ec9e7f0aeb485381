package scenes

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// IsLoneProduct reports whether the scene is a thing with no ground or surroundings of its own, and neither a building nor a flat sheet.
func (s *Scene) IsLoneProduct() bool {
	whole := s.Bounds()
	things, setting := s.sortOut(speck*whole.Span(), whole.Span())
	if !slices.ContainsFunc(things, func(i *Instance) bool { return i.Mesh.Topology == Triangles }) || s.Focus() != whole {
		return false
	}
	if _, isBuilding := s.buildingIn(whole); isBuilding || s.flatFront(visibility.Forward) != (mgl32.Vec3{}) {
		return false
	}
	// A base that is not much wider than what it carries is part of the product.
	ground, standing := visibility.BoxAround(), visibility.BoxAround()
	for _, box := range boxesOf(things) {
		standing = standing.Union(box)
	}
	for _, box := range boxesOf(setting) {
		if box.Min.Y() <= standing.Min.Y() {
			ground = ground.Union(box)
		}
	}
	return ground.Empty() || breadthOf(ground) < 1.5*breadthOf(standing)
}

func breadthOf(box visibility.Box) float32 {
	return mgl32.Vec2{box.Max.X() - box.Min.X(), box.Max.Z() - box.Min.Z()}.Len()
}

// AddFloor puts a grey disc under the scene, as its last instance. It has a top alone, so it hides nothing from below.
func (s *Scene) AddFloor() {
	// The gap keeps it from fighting with a flat underside.
	const radius, gap = 1.5, 2e-4
	whole := s.Bounds()
	centre, span := whole.Centre(), whole.Span()
	s.Instances = append(s.Instances, Instance{
		Mesh: disc(), Backdrop: true,
		Material:  &Material{BaseColour: mgl32.Vec4{0.3, 0.3, 0.3, 1}, Roughness: 1, NormalScale: 1, OcclusionStrength: 1},
		Transform: mgl32.Translate3D(centre.X(), s.lowestPoint()-gap*span, centre.Z()).Mul4(mgl32.Scale3D(radius*span, radius*span, radius*span)),
	})
}

// Floor is the instance that AddFloor made.
func (s *Scene) Floor() (instance int, found bool) {
	last := len(s.Instances) - 1
	return last, last >= 0 && s.Instances[last].Backdrop
}

// lowestPoint looks at the vertices of what stands still, since the box of a mesh that has been turned reaches lower.
func (s *Scene) lowestPoint() float32 {
	lowest := float32(math.MaxFloat32)
	for n := range s.Instances {
		switch instance := &s.Instances[n]; {
		case instance.Bounds().Min.Y() >= lowest:
		case instance.Motion != nil:
			lowest = instance.Bounds().Min.Y()
		default:
			up := instance.Transform.Row(1)
			for _, index := range instance.Mesh.Indices {
				lowest = min(lowest, up.Dot(instance.Mesh.Positions[index].Vec4(1)))
			}
		}
	}
	return lowest
}

func disc() *Mesh {
	const sides = 96
	m := &Mesh{Positions: []mgl32.Vec3{{}}, Normals: slices.Repeat([]mgl32.Vec3{visibility.Up}, 1+sides)}
	for n := range uint32(sides) {
		sine, cosine := math.Sincos(2 * math.Pi * float64(n) / sides)
		m.Positions, m.Indices = append(m.Positions, mgl32.Vec3{float32(sine), 0, float32(cosine)}), append(m.Indices, 0, 1+n, 1+(n+1)%sides)
	}
	m.Bounds = visibility.BoxAround(m.Positions...)
	return m
}
