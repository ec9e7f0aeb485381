package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

type attributesJSON struct {
	Position optional[integer] `json:"POSITION"`
	Normal   optional[integer] `json:"NORMAL"`
	Tangent  optional[integer] `json:"TANGENT"`
	// A primitive points these at the sets that its material reads.
	UV0      optional[integer] `json:"TEXCOORD_0"`
	UV1      optional[integer] `json:"TEXCOORD_1"`
	Colour   optional[integer] `json:"COLOR_0"`
	Joints0  optional[integer] `json:"JOINTS_0"`
	Joints1  optional[integer] `json:"JOINTS_1"`
	Weights0 optional[integer] `json:"WEIGHTS_0"`
	Weights1 optional[integer] `json:"WEIGHTS_1"`
}

// named lists the attributes that are read from one of the file's.
func (g *geometry) named(name string) (found []*optional[integer]) {
	for field, value := range reflect.ValueOf(&g.attributes).Elem().Fields() {
		if field.Tag.Get("json") == name && !strings.HasPrefix(name, uvPrefix) {
			found = append(found, value.Addr().Interface().(*optional[integer]))
		}
	}
	for i, uvs := range g.attributes.uvs() {
		if uvName(g.uvSets[i]) == name {
			found = append(found, uvs)
		}
	}
	return found
}

// vertices returns a mesh without indices, whose slices other meshes may share.
func (r *reader) vertices(at place, shape *geometry) (*scenes.Mesh, error) {
	a := &shape.attributes
	positions, err := r.positions.find(a.Position)
	if err != nil {
		return nil, within("POSITION", err)
	}
	var errs [6]error
	mesh, count := &scenes.Mesh{Positions: positions}, len(positions)
	mesh.Normals, errs[0] = attribute(at, "NORMAL", r.normals, a.Normal, count)
	mesh.Tangents, errs[1] = attribute(at, "TANGENT", r.tangents, a.Tangent, count)
	mesh.UVs[0], errs[2] = attribute(at, uvName(shape.uvSets[0]), r.uvs, a.UV0, count)
	mesh.UVs[1], errs[3] = attribute(at, uvName(shape.uvSets[1]), r.uvs, a.UV1, count)
	mesh.Colours, errs[4] = attribute(at, "COLOR_0", r.colours, a.Colour, count)
	mesh.Influences, errs[5] = r.influences(at, a, count)
	return mesh, cmp.Or(errs[:]...)
}

// attribute gives a value for each of count positions, or nil.
func attribute[V vector](at place, name string, from table[accessorJSON, []V], index optional[integer], count int) ([]V, error) {
	values, err := from.find(index)
	if err == nil && values != nil && len(values) != count {
		err = fmt.Errorf("accessors[%d] has %d elements for %d positions", index.value, len(values), count)
		if len(values) > count {
			return values[:count], at.forgive(within(name, err), "the first are used")
		}
	}
	if err != nil {
		return nil, at.forgive(within(name, err), leftOut)
	}
	return values, nil
}

func (r *reader) readPositions(_ place, a accessorJSON) ([]mgl32.Vec3, error) {
	return readFinite[mgl32.Vec3](r, a, "VEC3")
}

func (r *reader) readOffsets(at place, a accessorJSON) ([]mgl32.Vec3, error) {
	return readMended(r, at, a, "VEC3", mgl32.Vec3{}, "such offsets are 0")
}

// readTriples and readQuads leave what is not finite to their callers.
func (r *reader) readTriples(_ place, a accessorJSON) ([]mgl32.Vec3, error) {
	return readVectors[mgl32.Vec3](r, a, "VEC3")
}

func (r *reader) readQuads(_ place, a accessorJSON) ([]mgl32.Vec4, error) {
	return readVectors[mgl32.Vec4](r, a, "VEC4")
}

func (r *reader) readUVs(at place, a accessorJSON) ([]mgl32.Vec2, error) {
	uvs, err := readMended(r, at, a, "VEC2", mgl32.Vec2{}, "such UVs are 0")
	if a.ComponentType != float && !a.Normalized && !r.uses(quantisation) { // which scales them by a texture's transform
		normaliseIntegers(at, numbersOf(uvs), a.ComponentType)
	}
	return uvs, err
}

// normaliseIntegers scales those that should have been marked as normalized, unless none is above 1.
func normaliseIntegers(at place, numbers []float32, kind componentType) {
	if !slices.ContainsFunc(numbers, func(number float32) bool { return number > 1 }) {
		return
	}
	at.mend("its whole numbers are not marked as normalized", "they are read as if they were")
	for i, number := range numbers {
		numbers[i] = kind.number(uint32(int64(number)), true)
	}
}

// readNormals restores unit length, which quantised normals only approach. It leaves zeros
// where there is no direction, for [scenes.Mesh.MendNormals].
func (r *reader) readNormals(at place, a accessorJSON) ([]mgl32.Vec3, error) {
	normals, err := readFirst[mgl32.Vec3](r, at, a, "VEC3")
	if !slices.ContainsFunc(normals, func(n mgl32.Vec3) bool { return !(math.Abs(float64(n[0]*n[0]+n[1]*n[1]+n[2]*n[2])-1) <= 1e-5) }) {
		return normals, err
	}
	normals, lost, flaw := slices.Clone(normals), 0, error(nil)
	for i := range normals {
		if normalise(normals[i][:]) {
			continue
		}
		if normals[i], lost = (mgl32.Vec3{}), lost+1; flaw == nil {
			flaw = fmt.Errorf("element %d has no direction", i)
		}
	}
	if lost == len(normals) {
		return nil, errors.New("no normal has a direction")
	}
	return normals, at.forgive(flaw, "such normals follow their triangles")
}

// readTangents fails if any tangent has no direction, so that all are generated.
func (r *reader) readTangents(_ place, a accessorJSON) ([]mgl32.Vec4, error) {
	tangents, err := readFinite[mgl32.Vec4](r, a, "VEC4")
	if err != nil {
		return nil, err
	}
	tangents = slices.Clone(tangents)
	for i := range tangents {
		if !normalise(tangents[i][:3]) {
			return nil, fmt.Errorf("element %d has no direction", i)
		}
		tangents[i][3] = float32(math.Copysign(1, float64(tangents[i][3])))
	}
	return tangents, nil
}

func (r *reader) readColours(at place, a accessorJSON) ([]mgl32.Vec4, error) {
	wantedType, opaque := "VEC4", a.Type == "VEC3"
	if opaque {
		wantedType = a.Type
	}
	colours, err := readMended(r, at, a, wantedType, mgl32.Vec4{1, 1, 1, 1}, "such colours are white")
	colours = slices.Clone(colours)
	opaque = opaque || !slices.ContainsFunc(colours, func(colour mgl32.Vec4) bool { return colour[3] != 1 }) // even beside colours to 255
	if areBytes(colours) {
		normaliseIntegers(at, numbersOf(colours), unsignedByte)
	} else if a.ComponentType != float {
		normaliseIntegers(at, numbersOf(colours), a.ComponentType)
	}
	for i := range colours {
		saturateEach(colours[i][:])
		if opaque {
			colours[i][3] = 1
		}
	}
	return colours, err
}

// areBytes tells colours from 0 to 255 from those that are merely too bright.
func areBytes(colours []mgl32.Vec4) bool {
	const brightest = 16
	numbers := numbersOf(colours)
	return !slices.ContainsFunc(numbers, func(n float32) bool { return n != float32(uint8(n)) }) &&
		slices.ContainsFunc(numbers, func(n float32) bool { return n > brightest })
}
