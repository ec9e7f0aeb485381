package atrium

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

type (
	vec2 = mgl32.Vec2
	vec3 = mgl32.Vec3
	mat4 = mgl32.Mat4
)

const (
	turn        = 2 * math.Pi
	goldenAngle = turn / (math.Phi * math.Phi)
)

var (
	up      = visibility.Up
	move    = mgl32.Translate3D
	aroundX = mgl32.HomogRotate3DX
	aroundY = mgl32.HomogRotate3DY
	aroundZ = mgl32.HomogRotate3DZ
)

// polar is the unit vector at an angle from +X towards +Y.
func polar(angle float32) vec2 {
	sin, cos := math.Sincos(float64(angle))
	return vec2{float32(cos), float32(sin)}
}

func fraction(step, steps int) float32 { return float32(step) / float32(steps) }

func lerp(from, to, t float32) float32 { return from + (to-from)*t }

// model is a thing to be placed many times: one mesh for each of its finishes.
type model struct{ parts []part }

type part struct {
	mesh   *scenes.Mesh
	finish *finish
}

// in returns a pen that adds to the model in the given finish.
func (m *model) in(f *finish) pen {
	index := slices.IndexFunc(m.parts, func(p part) bool { return p.finish == f })
	if index < 0 {
		index = len(m.parts)
		m.parts = append(m.parts, part{&scenes.Mesh{}, f})
	}
	return pen{m.parts[index], mgl32.Ident4(), 1}
}

// done completes the meshes once everything is drawn.
func (m *model) done() *model {
	for _, p := range m.parts {
		p.mesh.Bounds = visibility.BoxAround(p.mesh.Positions...)
		if p.finish.NormalTexture.Image != nil {
			p.mesh.GenerateTangents(0)
		}
	}
	return m
}

func (m *model) place(scene *scenes.Scene, transform mat4) {
	for _, p := range m.parts {
		scene.Instances = append(scene.Instances,
			scenes.Instance{Mesh: p.mesh, Material: &p.finish.Material, Transform: transform})
	}
}

// pen draws shapes into one part of a model. Its frame is rigid.
type pen struct {
	part
	frame mat4
	shade float32
}

func (p pen) at(x, y, z float32) pen { return p.turned(move(x, y, z)) }

func (p pen) turned(by mat4) pen {
	p.frame = p.frame.Mul4(by)
	return p
}

// shaded darkens what is drawn, so that neighbours of one finish differ.
func (p pen) shaded(shade float32) pen {
	p.shade = shade
	return p
}

// vertex has its texture coordinates in metres.
type vertex struct {
	position, normal vec3
	uv               vec2
}

// grid draws a sheet of quads. From the front, columns run right and rows run up.
func (p pen) grid(columns, rows int, at func(column, row int) vertex) {
	mesh, rotation, origin := p.mesh, p.frame.Mat3(), p.frame.Col(3).Vec3()
	first, stride := len(mesh.Positions), columns+1
	for row := range rows + 1 {
		for column := range stride {
			v := at(column, row)
			mesh.Positions = append(mesh.Positions, rotation.Mul3x1(v.position).Add(origin))
			mesh.Normals = append(mesh.Normals, rotation.Mul3x1(v.normal).Normalize())
			mesh.UVs[0] = append(mesh.UVs[0], v.uv.Mul(1/p.finish.repeat))
			mesh.Colours = append(mesh.Colours, mgl32.Vec4{p.shade, p.shade, p.shade, 1})
		}
	}
	triangle := func(a, b, c int) {
		// A row shrinks to a point where it meets a lathe's axis.
		if at := mesh.Positions; at[a] != at[b] && at[b] != at[c] && at[c] != at[a] {
			mesh.Indices = append(mesh.Indices, uint32(a), uint32(b), uint32(c))
		}
	}
	for row := range rows {
		for column := range columns {
			corner := first + row*stride + column
			triangle(corner, corner+1, corner+stride+1)
			triangle(corner, corner+stride+1, corner+stride)
		}
	}
}
