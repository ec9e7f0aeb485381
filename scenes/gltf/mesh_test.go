package gltf

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

func TestComponentTypes(t *testing.T) {
	for _, test := range []struct {
		name, accessor string
		data           any
		want           []mgl32.Vec2
	}{
		{"float", `"componentType":5126`, []float32{0.5, -2, 3, 4, 5, 6}, []mgl32.Vec2{{0.5, -2}, {3, 4}, {5, 6}}},
		{"byte", `"componentType":5120`, []int8{-128, 127, 0, 1, 2, 3}, []mgl32.Vec2{{-128, 127}, {0, 1}, {2, 3}}},
		{"unsigned short", `"componentType":5123`, []uint16{65535, 256, 0, 1, 2, 3}, []mgl32.Vec2{{65535, 256}, {0, 1}, {2, 3}}},
		{
			"normalised byte", `"componentType":5120,"normalized":true`,
			[]int8{-128, -127, 127, 0, 0, 0},
			[]mgl32.Vec2{{-1, -1}, {1, 0}, {}},
		},
		{
			"normalised unsigned byte", `"componentType":5121,"normalized":true`,
			[]uint8{255, 51, 0, 0, 0, 0},
			[]mgl32.Vec2{{1, 0.2}, {}, {}},
		},
		{
			"normalised short", `"componentType":5122,"normalized":true`,
			[]int16{-32768, -32767, 32767, 0, 0, 0},
			[]mgl32.Vec2{{-1, -1}, {1, 0}, {}},
		},
		{
			"normalised unsigned short", `"componentType":5123,"normalized":true`,
			[]uint16{65535, 13107, 0, 0, 0, 0},
			[]mgl32.Vec2{{1, 0.2}, {}, {}},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			mesh := triangle.withAccessor(`"type":"VEC2","count":3,`+test.accessor, test.data).
				withPrimitives(`{"attributes":{"POSITION":0,"TEXCOORD_1":1}}`).with(properties{"extensionsUsed": `["KHR_mesh_quantization"]`}).scene(t).Instances[0].Mesh
			wantSlice(t, "the first UVs", mesh.UVs[0], nil)
			wantSlice(t, "the second UVs", mesh.UVs[1], test.want)
		})
	}
}

func TestColoursAreClampedAndOpaqueWithoutAlpha(t *testing.T) {
	mesh := triangle.withAccessor(`"type":"VEC3","count":3,"componentType":5126`, []mgl32.Vec3{{2, -1, 0.5}, {}, {}}).
		withPrimitives(`{"attributes":{"POSITION":0,"COLOR_0":1}}`).scene(t).Instances[0].Mesh
	wantEqual(t, "the colour", mesh.Colours[0], mgl32.Vec4{1, 0, 0.5, 1})
}

func TestNormalsGetUnitLength(t *testing.T) {
	mesh := triangle.withAccessor(`"type":"VEC3","count":3,"componentType":5126`, []mgl32.Vec3{{3, 0, 4}, {0, 1e30, 0}, {1e-30, 0, 0}}).
		withPrimitives(`{"attributes":{"POSITION":0,"NORMAL":1}}`).scene(t).Instances[0].Mesh
	wantSlice(t, "the normals", mesh.Normals, []mgl32.Vec3{{0.6, 0, 0.8}, {0, 1, 0}, {1, 0, 0}})
}

func TestSparseAccessors(t *testing.T) {
	const accessor = `[{%s"componentType":5126,"type":"VEC3","count":3,"sparse":{"count":1,
		"indices":{"bufferView":1,"byteOffset":2,"componentType":5123},"values":{"bufferView":2}}}]`
	file := triangle.withBuffer(corners, []uint16{9, 2}, mgl32.Vec3{7, 8, 9})
	for base, want := range map[string][]mgl32.Vec3{
		`"bufferView":0,`: {{}, {1, 0, 0}, {7, 8, 9}},
		``:                {{}, {}, {7, 8, 9}},
	} {
		scene := file.with(properties{"accessors": fmt.Sprintf(accessor, base)}).scene(t)
		wantSlice(t, "the positions", scene.Instances[0].Mesh.Positions, want)
	}
}

func TestTopologies(t *testing.T) {
	for mode, want := range map[integer][]uint32{
		modeLines:         {5, 6, 7, 8},
		modeLineStrip:     {5, 6, 6, 7, 7, 8, 8, 9},
		modeLineLoop:      {5, 6, 6, 7, 7, 8, 8, 9, 9, 5},
		modeTriangles:     {5, 6, 7},
		modeTriangleStrip: {5, 6, 7, 6, 8, 7, 7, 8, 9},
		modeTriangleFan:   {6, 7, 5, 7, 8, 5, 8, 9, 5},
	} {
		wantSlice(t, fmt.Sprint("the indices of mode ", mode), cornerList(mode, []uint32{5, 6, 7, 8, 9}), want)
		wantSlice(t, "the corners of one index", cornerList(mode, []uint32{5}), nil)
	}
}

func TestTangentsAreGeneratedOnlyWhereNeeded(t *testing.T) {
	const normalMap = `{"normalTexture":{"index":0,"texCoord":1}}`
	const turnedOver = `{"normalTexture":{"index":0,"texCoord":1,"extensions":{"KHR_texture_transform":{"scale":[-2,1]}}}}`
	supplied, generated := mgl32.Vec4{0, 1, 0, -1}, mgl32.Vec4{1, 0, 0, 1}
	file := triangle.withImage(dataURI(smallPNG)).
		withBuffer(corners, []mgl32.Vec3{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
			[]mgl32.Vec2{{0, 1}, {1, 1}, {0, 0}}, []mgl32.Vec4{supplied, supplied, supplied}).
		with(properties{"materials": list(normalMap, `{}`, turnedOver), "accessors": list(
			`{"bufferView":0,"componentType":5126,"type":"VEC3","count":3}`,
			`{"bufferView":1,"componentType":5126,"type":"VEC3","count":3}`,
			`{"bufferView":2,"componentType":5126,"type":"VEC2","count":3}`,
			`{"bufferView":3,"componentType":5126,"type":"VEC4","count":3}`)})
	for _, test := range []struct {
		name, attributes string
		material         int
		want             []mgl32.Vec4
	}{
		{"supplied", `"NORMAL":1,"TANGENT":3`, 0, []mgl32.Vec4{supplied, supplied, supplied}},
		{"missing", `"NORMAL":1`, 0, []mgl32.Vec4{generated, generated, generated}},
		{"supplied without normals", `"TANGENT":3`, 0, []mgl32.Vec4{generated, generated, generated}},
		{"transformed", `"NORMAL":1`, 2, slices.Repeat([]mgl32.Vec4{{-1, 0, 0, -1}}, 3)},
		{"no normal map", `"NORMAL":1`, 1, nil},
	} {
		primitive := fmt.Sprintf(`{"attributes":{"POSITION":0,"TEXCOORD_1":2,%s},"material":%d}`, test.attributes, test.material)
		mesh := file.withPrimitives(primitive).scene(t).Instances[0].Mesh
		wantSlice(t, test.name+": the tangents", mesh.Tangents, test.want)
	}
}

func TestEqualGeometrySharesOneMesh(t *testing.T) {
	instances := triangle.
		withPrimitives(`{"attributes":{"POSITION":0}}`, `{"attributes":{"POSITION":0},"material":0}`).
		with(properties{"materials": `[{}]`, "scenes": `[{"nodes":[0,1]}]`, "nodes": `[{"mesh":0},{"mesh":0}]`}).
		scene(t).Instances
	wantEqual(t, "the number of instances", len(instances), 4)
	for i, instance := range instances {
		wantEqual(t, "the mesh", instance.Mesh, instances[0].Mesh)
		wantEqual(t, "the material", instance.Material, instances[i%2].Material)
	}
}

// CAD exporters write one vertex array, and a primitive for each face of a part.
func TestPrimitivesKeepOnlyTheirOwnVertices(t *testing.T) {
	const count = 3000 // all vertices for every primitive would exceed the budget
	positions, indices := make([]mgl32.Vec3, 3*count), make([]uint16, 3*count)
	var accessors []string
	for i := range positions {
		positions[i], indices[i] = corners[i%3].Add(mgl32.Vec3{0, 0, float32(1 + i/3)}), uint16(i)
	}
	for i := range count {
		accessors = append(accessors, fmt.Sprintf(`{"bufferView":1,"byteOffset":%d,"componentType":5123,"type":"SCALAR","count":3}`, 6*i))
	}
	accessors = append(accessors, fmt.Sprintf(`{"bufferView":0,"componentType":5126,"type":"VEC3","count":%d}`, len(positions)))
	primitive := fmt.Sprintf(`{"attributes":{"POSITION":%d,"NORMAL":%[1]d},"indices":%%d}`, count)
	scene := triangle.withBuffer(positions, indices).withPrimitives(numbered(count, primitive)...).
		with(properties{"accessors": list(accessors...)}).scene(t)

	wantEqual(t, "the number of instances", len(scene.Instances), count)
	for i, instance := range scene.Instances {
		own := positions[3*i:][:3]
		wantSlice(t, "the positions", instance.Mesh.Positions, own)
		wantEqual(t, "the bounds", instance.Mesh.Bounds, visibility.BoxAround(own...))
	}
}

func TestACustomAttributeIsNotTakenForItsNamesake(t *testing.T) {
	mesh := triangle.withPrimitives(`{"attributes":{"POSITION":0,"_POSITION":7,"_COLOR_0":0}}`).scene(t).Instances[0].Mesh
	wantSlice(t, "the colours", mesh.Colours, nil)
}
