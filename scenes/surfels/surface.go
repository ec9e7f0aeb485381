package surfels

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/parallel"
	"vrrender/scenes"
	"vrrender/visibility"
)

// surface is an instance made of triangles that stand still.
type surface struct {
	*scenes.Instance
	// areas has the mesh's area up to the end of each triangle.
	areas []float32
}

// surfacesOf also returns the box around all else.
func surfacesOf(ctx context.Context, instances []scenes.Instance) (surfaces []surface, rest visibility.Box, err error) {
	rest, areas := visibility.BoxAround(), map[*scenes.Mesh][]float32{}
	var distinct []surface
	for n := range instances {
		instance := &instances[n]
		if mesh := instance.Mesh; instance.Motion != nil || mesh.Topology != scenes.Triangles {
			rest = rest.Union(instance.Bounds())
		} else if count := len(mesh.Indices) / 3; count > 0 {
			if areas[mesh] == nil {
				areas[mesh] = make([]float32, count)
				distinct = append(distinct, surface{instance, areas[mesh]})
			}
			surfaces = append(surfaces, surface{instance, areas[mesh]})
		}
	}
	return surfaces, rest, parallel.Each(ctx, len(distinct), func(n int) error { return distinct[n].sumAreas(ctx) })
}

func (s surface) sumAreas(ctx context.Context) error {
	const share = 1 << 16
	err := parallel.Each(ctx, (len(s.areas)+share-1)/share, func(part int) error {
		for n := part * share; n < min(part*share+share, len(s.areas)); n++ {
			s.areas[n] = triangleOf(s.Mesh, n).cross().Len()
		}
		return nil
	})
	sum := 0.0
	for n, doubled := range s.areas {
		sum += float64(doubled) / 2
		s.areas[n] = float32(sum)
	}
	return err
}

type triangle [3]mgl32.Vec3

func triangleOf(mesh *scenes.Mesh, n int) triangle {
	return triangle{mesh.Positions[mesh.Indices[3*n]], mesh.Positions[mesh.Indices[3*n+1]], mesh.Positions[mesh.Indices[3*n+2]]}
}

// triangle is in the world, and counter-clockwise from its front.
func (s surface) triangle(n int, mirrored bool) triangle {
	t, m := triangleOf(s.Mesh, n), &s.Transform
	for n, p := range t {
		t[n] = mgl32.Vec3{m[0]*p[0] + m[4]*p[1] + m[8]*p[2] + m[12], m[1]*p[0] + m[5]*p[1] + m[9]*p[2] + m[13], m[2]*p[0] + m[6]*p[1] + m[10]*p[2] + m[14]}
	}
	if mirrored {
		t[1], t[2] = t[2], t[1]
	}
	return t
}

func (t triangle) cross() mgl32.Vec3  { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])) }
func (t triangle) centre() mgl32.Vec3 { return t[0].Add(t[1]).Add(t[2]).Mul(1.0 / 3) }

// sides is 2 if the light on the back can be seen too.
func (s surface) sides() int {
	showsBack := func(m *scenes.Material) bool { return m.DoubleSided || m.DiffuseTransmission != nil }
	if showsBack(s.Material) || slices.ContainsFunc(s.Variants, showsBack) {
		return 2
	}
	return 1
}
