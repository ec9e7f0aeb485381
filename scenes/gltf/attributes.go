package gltf

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

type attributesJSON struct {
	Position optional[integer] `json:"POSITION"`
	Normal   optional[integer] `json:"NORMAL"`
	Tangent  optional[integer] `json:"TANGENT"`
	UV0      optional[integer] `json:"TEXCOORD_0"`
	UV1      optional[integer] `json:"TEXCOORD_1"`
	Colour   optional[integer] `json:"COLOR_0"`
	Joints0  optional[integer] `json:"JOINTS_0"`
	Joints1  optional[integer] `json:"JOINTS_1"`
	Weights0 optional[integer] `json:"WEIGHTS_0"`
	Weights1 optional[integer] `json:"WEIGHTS_1"`
}

// named gives nil for an attribute that is not read.
func (a *attributesJSON) named(name string) *optional[integer] {
	for field, value := range reflect.ValueOf(a).Elem().Fields() {
		if field.Tag.Get("json") == name {
			return value.Addr().Interface().(*optional[integer])
		}
	}
	return nil
}

// vertices returns a mesh without indices, whose slices other meshes may share.
func (r *reader) vertices(a attributesJSON) (*scenes.Mesh, error) {
	positions, err := r.positions.find(a.Position)
	if err != nil {
		return nil, fmt.Errorf("POSITION: %w", err)
	}
	mesh, count := &scenes.Mesh{Positions: positions}, len(positions)
	if mesh.Normals, err = attribute("NORMAL", r.normals, a.Normal, count); err != nil {
		return nil, err
	}
	if mesh.Tangents, err = attribute("TANGENT", r.tangents, a.Tangent, count); err != nil {
		return nil, err
	}
	if mesh.UVs[0], err = attribute("TEXCOORD_0", r.uvs, a.UV0, count); err != nil {
		return nil, err
	}
	if mesh.UVs[1], err = attribute("TEXCOORD_1", r.uvs, a.UV1, count); err != nil {
		return nil, err
	}
	if mesh.Colours, err = attribute("COLOR_0", r.colours, a.Colour, count); err != nil {
		return nil, err
	}
	mesh.Influences, err = r.influences(a, count)
	return mesh, err
}

func attribute[V vector](name string, from table[accessorJSON, []V], index optional[integer], count int) ([]V, error) {
	values, err := from.find(index)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if values != nil && len(values) != count {
		return nil, fmt.Errorf("%s: accessors[%d] has %d elements for %d positions", name, index.value, len(values), count)
	}
	return values, nil
}

func (r *reader) readPositions(a accessorJSON) ([]mgl32.Vec3, error) {
	return readVectors[mgl32.Vec3](r, a, "VEC3")
}

func (r *reader) readQuads(a accessorJSON) ([]mgl32.Vec4, error) {
	return readVectors[mgl32.Vec4](r, a, "VEC4")
}

func (r *reader) readUVs(a accessorJSON) ([]mgl32.Vec2, error) {
	return readVectors[mgl32.Vec2](r, a, "VEC2")
}

// readNormals restores unit length, which quantised normals only approach. Exporters
// leave zeros on degenerate triangles, and a shader would turn those into NaN.
func (r *reader) readNormals(a accessorJSON) ([]mgl32.Vec3, error) {
	normals, err := readVectors[mgl32.Vec3](r, a, "VEC3")
	if !slices.ContainsFunc(normals, func(n mgl32.Vec3) bool { return math.Abs(float64(n[0]*n[0]+n[1]*n[1]+n[2]*n[2])-1) > 1e-5 }) {
		return normals, err
	}
	normals = slices.Clone(normals)
	for i := range normals {
		if !normalise(normals[i][:]) {
			normals[i] = visibility.Up
		}
	}
	return normals, err
}

// readTangents gives nil if any tangent has no direction, so that all are generated.
func (r *reader) readTangents(a accessorJSON) ([]mgl32.Vec4, error) {
	tangents, err := editVectors[mgl32.Vec4](r, a, "VEC4")
	for i := range tangents {
		if !normalise(tangents[i][:3]) {
			return nil, nil
		}
		tangents[i][3] = float32(math.Copysign(1, float64(tangents[i][3])))
	}
	return tangents, err
}

func (r *reader) readColours(a accessorJSON) ([]mgl32.Vec4, error) {
	wantedType, opaque := "VEC4", a.Type == "VEC3"
	if opaque {
		wantedType = a.Type
	}
	colours, err := editVectors[mgl32.Vec4](r, a, wantedType)
	for i := range colours {
		saturateEach(colours[i][:])
		if opaque {
			colours[i][3] = 1
		}
	}
	return colours, err
}
