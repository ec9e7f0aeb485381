package scenes

import (
	"flag"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"
)

// The seed makes every run alike, unless -rapid.seed gives another.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

func TestFlatNormalsFaceEachTriangle(t *testing.T) {
	for _, size := range []float32{1, 1e-30, 1e30} {
		fold := Mesh{
			Positions: []mgl32.Vec3{{}, {size, 0, 0}, {0, size, 0}, {0, 0, size}},
			Tangents:  make([]mgl32.Vec4, 4),
			Indices:   []uint32{0, 1, 2, 0, 2, 3},
		}
		fold.GenerateFlatNormals()
		for corner, vertex := range fold.Indices {
			if got, want := fold.Normals[vertex], []mgl32.Vec3{{0, 0, 1}, {1, 0, 0}}[corner/3]; got != want {
				t.Errorf("size %g: corner %d has normal %v, want %v", size, corner, got, want)
			}
		}
		if fold.Tangents != nil {
			t.Error("the old tangents remain")
		}
	}
}

func generateTangents(t interface{ Fatal(...any) }, m *Mesh, normalMap Texture) {
	if err := m.GenerateTangents(normalMap); err != nil {
		t.Fatal(err)
	}
}

// Two triangles face +Z and share the edge x = 0. The image is upright on the
// right one and mirrored on the left.
func TestTangentsSplitAtAMirror(t *testing.T) {
	mesh := Mesh{
		Positions: []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}},
		Normals:   slices.Repeat([]mgl32.Vec3{{0, 0, 1}}, 4),
		UVs:       [2][]mgl32.Vec2{1: {{0, 1}, {1, 1}, {0, 0}, {1, 1}}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}
	generateTangents(t, &mesh, Texture{UVSet: 1})
	if len(mesh.Positions) != 6 {
		t.Errorf("got %d vertices, want 6", len(mesh.Positions))
	}
	for corner, vertex := range mesh.Indices {
		got, want := mesh.Tangents[vertex], []mgl32.Vec4{{1, 0, 0, 1}, {-1, 0, 0, -1}}[corner/3]
		if got.Sub(want).Len() > 1e-6 {
			t.Errorf("corner %d has tangent %v, want %v", corner, got, want)
		}
	}
}

// anyMesh has few distinct coordinates, so that degenerate triangles are common.
func anyMesh(t *rapid.T) Mesh {
	number := func() float32 { return rapid.SampledFrom([]float32{0, 1, -1, 0.3, 1e-30, 1e30}).Draw(t, "number") }
	normal := rapid.SampledFrom([]mgl32.Vec3{{1, 0, 0}, {0, -1, 0}, {0, 0.6, 0.8}})
	var mesh Mesh
	count := rapid.Uint32Range(1, 8).Draw(t, "vertices")
	for vertex := range count {
		mesh.Positions = append(mesh.Positions, mgl32.Vec3{number(), number(), number()})
		mesh.Normals = append(mesh.Normals, normal.Draw(t, "normal"))
		mesh.UVs[0] = append(mesh.UVs[0], mgl32.Vec2{number(), number()})
		mesh.Colours = append(mesh.Colours, mgl32.Vec4{float32(vertex)})
	}
	corners := 3 * rapid.IntRange(1, 6).Draw(t, "triangles")
	mesh.Indices = rapid.SliceOfN(rapid.Uint32Range(0, count-1), corners, corners).Draw(t, "indices")
	return mesh
}

func TestEditsKeepTheTrianglesAndSharedSlices(t *testing.T) {
	type corner struct {
		position mgl32.Vec3
		uv       mgl32.Vec2
		colour   mgl32.Vec4
	}
	corners := func(m Mesh) (all []corner) {
		for _, vertex := range m.Indices {
			all = append(all, corner{m.Positions[vertex], m.UVs[0][vertex], m.Colours[vertex]})
		}
		return all
	}
	rapid.Check(t, func(t *rapid.T) {
		original := anyMesh(t)
		want := corners(original)
		flat, tangential, compact := original, original, original
		flat.GenerateFlatNormals()
		generateTangents(t, &tangential, Texture{})
		compact.DropUnusedVertices()
		for _, mesh := range []Mesh{original, flat, tangential, compact} {
			if got := corners(mesh); !slices.Equal(got, want) {
				t.Fatalf("the corners are %v, want %v", got, want)
			}
		}
		if used := slices.Compact(slices.Sorted(slices.Values(original.Indices))); len(compact.Positions) != len(used) {
			t.Fatalf("%d vertices remain, want %d", len(compact.Positions), len(used))
		}
	})
}

func TestTangentsAreAlwaysAtRightAnglesToNormals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		mesh := anyMesh(t)
		if rapid.Bool().Draw(t, "flat") {
			mesh.GenerateFlatNormals()
		}
		generateTangents(t, &mesh, Texture{UVSet: rapid.IntRange(0, 1).Draw(t, "UV set")})
		for vertex, normal := range mesh.Normals {
			tangent := mesh.Tangents[vertex]
			bitangent := normal.Cross(tangent.Vec3()).Mul(tangent.W())
			if !(math.Abs(float64(bitangent.Len()-1)) < 1e-4 && mgl32.Abs(normal.Dot(tangent.Vec3())) < 1e-4) {
				t.Fatalf("normal %v has tangent %v", normal, tangent)
			}
		}
	})
}

func TestSplitVerticesKeepTheirInfluencesAndTargets(t *testing.T) {
	positions := []mgl32.Vec3{{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}}
	shared := []MorphTarget{{Positions: positions}}
	for name, split := range map[string]func(*Mesh){"flat": (*Mesh).GenerateFlatNormals, "mirrored": func(m *Mesh) { generateTangents(t, m, Texture{}) }} {
		mesh := &Mesh{
			Positions: positions, Normals: slices.Repeat([]mgl32.Vec3{{0, 0, 1}}, 4), Indices: []uint32{0, 2, 1, 0, 1, 3},
			UVs: [2][]mgl32.Vec2{{{0, 1}, {0, 0}, {1, 1}, {1, 1}}}, Targets: shared,
		}
		for joint := range uint16(4) {
			mesh.Influences = append(mesh.Influences, Influences{Joints: [8]uint16{joint}})
		}
		if split(mesh); len(mesh.Positions) != 6 || len(shared[0].Positions) != 4 {
			t.Fatalf("%s: there are %d vertices, and %d in a target that others share", name, len(mesh.Positions), len(shared[0].Positions))
		}
		for i, position := range mesh.Positions {
			if mesh.Targets[0].Positions[i] != position || positions[mesh.Influences[i].Joints[0]] != position {
				t.Errorf("%s: vertex %d has another's target or influences", name, i)
			}
		}
	}
}
