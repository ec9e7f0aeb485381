// Package shape is the vocabulary in which the built-in scenes are drawn.
package shape

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

// Finish is a material, and the metres after which its textures repeat.
type Finish struct {
	scenes.Material
	Repeat float32
}

// Plain is a finish with no texture.
func Plain(colour Vec3, metallic, roughness float32) *Finish {
	return &Finish{Repeat: 1, Material: scenes.Material{
		BaseColour: colour.Vec4(1), Metallic: metallic, Roughness: roughness,
		NormalScale: 1, OcclusionStrength: 1,
	}}
}

// Model is a thing to be placed many times: one mesh for each of its finishes.
type Model struct{ parts []part }

type part struct {
	mesh   *scenes.Mesh
	finish *Finish
}

// In returns a pen that adds to the model in the given finish.
func (m *Model) In(f *Finish) Pen {
	index := slices.IndexFunc(m.parts, func(p part) bool { return p.finish == f })
	if index < 0 {
		index = len(m.parts)
		m.parts = append(m.parts, part{&scenes.Mesh{}, f})
	}
	return Pen{m.parts[index], mgl32.Ident4(), Vec3{1, 1, 1}}
}

// Done completes the meshes once everything is drawn.
func (m *Model) Done() *Model {
	for _, p := range m.parts {
		p.mesh.Bounds = visibility.BoxAround(p.mesh.Positions...)
		if p.finish.NormalTexture.Image != nil {
			if err := p.mesh.GenerateTangents(scenes.Texture{}); err != nil {
				panic(err) // a built-in mesh is small and sound
			}
		}
	}
	return m
}

// Place adds an instance of each part to a scene.
func (m *Model) Place(scene *scenes.Scene, transform Mat4) {
	for _, p := range m.parts {
		scene.Instances = append(scene.Instances,
			scenes.Instance{Mesh: p.mesh, Material: &p.finish.Material, Transform: transform})
	}
}

// Pen draws shapes into one part of a model. Its frame is rigid.
type Pen struct {
	part
	frame Mat4
	tint  Vec3
}

// At moves the pen within its own frame.
func (p Pen) At(x, y, z float32) Pen { return p.Turned(Move(x, y, z)) }

// Turned applies a rigid transform within the pen's own frame.
func (p Pen) Turned(by Mat4) Pen {
	p.frame = p.frame.Mul4(by)
	return p
}

// Shaded darkens what is drawn, so that neighbours of one finish differ.
func (p Pen) Shaded(shade float32) Pen { return p.Tinted(p.tint.Mul(shade)) }

// Tinted multiplies the finish by a linear colour.
func (p Pen) Tinted(tint Vec3) Pen {
	p.tint = tint
	return p
}

// Vertex has its texture coordinates in metres.
type Vertex struct {
	Position, Normal Vec3
	UV               Vec2
}

// Grid draws a sheet of quads. From the front, columns run right and rows run up.
func (p Pen) Grid(columns, rows int, at func(column, row int) Vertex) {
	mesh, rotation, origin := p.mesh, p.frame.Mat3(), p.frame.Col(3).Vec3()
	first, stride := len(mesh.Positions), columns+1
	for row := range rows + 1 {
		for column := range stride {
			v := at(column, row)
			mesh.Positions = append(mesh.Positions, rotation.Mul3x1(v.Position).Add(origin))
			mesh.Normals = append(mesh.Normals, rotation.Mul3x1(v.Normal).Normalize())
			mesh.UVs[0] = append(mesh.UVs[0], v.UV.Mul(1/p.finish.Repeat))
			mesh.Colours = append(mesh.Colours, p.tint.Vec4(1))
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
