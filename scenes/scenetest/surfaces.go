package scenetest

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

// AddSurface adds a grid of quads over the unit square of a shape. From the front, U runs right and V runs down.
func AddSurface(m *scenes.Mesh, columns, rows int, shape func(u, v float64) mgl32.Vec3) *scenes.Mesh {
	const step = 1e-3
	first, stride := uint32(len(m.Positions)), uint32(columns+1)
	for n := range (columns + 1) * (rows + 1) {
		u, v := float64(n%(columns+1))/float64(columns), float64(n/(columns+1))/float64(rows)
		normal := shape(u, v+step).Sub(shape(u, v-step)).Cross(shape(u+step, v).Sub(shape(u-step, v))).Normalize()
		m.Positions, m.Normals = append(m.Positions, shape(u, v)), append(m.Normals, normal)
		if a := first + uint32(n); u < 1 && v < 1 {
			m.Indices = append(m.Indices, a, a+stride, a+1, a+1, a+stride, a+stride+1)
		}
	}
	m.Bounds = visibility.BoxAround(m.Positions...)
	return m
}

// HillsHeight is a landscape with features of several sizes, none steep.
func HillsHeight(x, z float64) (height float64) {
	for octave := range 4 {
		waves := 5 * math.Pow(2, float64(octave))
		height += 0.3 / waves * math.Sin(waves*x+float64(octave)) * math.Cos(0.8*waves*z+1.7*x)
	}
	return height
}

// Hills is the square metre of that landscape at positive X and Z, in so many quads a side.
func Hills(quads int) *scenes.Mesh {
	return AddSurface(&scenes.Mesh{}, quads, quads, func(u, v float64) mgl32.Vec3 {
		return mgl32.Vec3{float32(u), float32(HillsHeight(u, v)), float32(v)}
	})
}

// AddPipe adds an upright one with open ends and 24 sides.
func AddPipe(m *scenes.Mesh, foot mgl32.Vec3, radius, height float64) *scenes.Mesh {
	return AddSurface(m, 24, 4, func(u, v float64) mgl32.Vec3 {
		return foot.Add(mgl32.Vec3{float32(radius * math.Cos(2*math.Pi*u)), float32(height * v), float32(radius * math.Sin(2*math.Pi*u))})
	})
}

// Block is a solid box with no material. Each face has six indices, and the first faces -X.
func Block(box visibility.Box) scenes.Instance {
	cube := &scenes.Mesh{}
	for side := range 6 {
		AddSurface(cube, 1, 1, func(u, v float64) (point mgl32.Vec3) {
			axis, sign := side/2, float32(side%2*2-1)
			point[axis], point[(axis+1)%3], point[(axis+2)%3] = sign, sign*float32(2*u-1), float32(1-2*v)
			return point
		})
	}
	return scenes.Instance{Mesh: cube, Transform: mgl32.Translate3D(box.Centre().Elem()).Mul4(mgl32.Scale3D(box.HalfSize().Elem()))}
}
