package gltf

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// hall generates a .glb with the triangles and primitives of so many Sponzas, none of them shared.
func hall(sponzas int) []byte {
	const side, primitivesEach = 37, 103 // of 2,592 triangles
	var vertices []float32
	var indices []uint16
	for i := range uint16(side * side) {
		x, z := float32(i%side), float32(i/side)
		vertices = append(vertices, x, 0, z, 0, 1, 0, x, z)
		if i%side > 0 && i > side {
			indices = append(indices, i, i-side, i-1, i-1, i-side, i-side-1)
		}
	}
	vertexData, indexData := pack(vertices), pack(indices)
	var data []byte
	var views, accessors, meshes, nodes []string
	for i := range sponzas * primitivesEach {
		views = append(views,
			fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d,"byteStride":32}`, len(data), len(vertexData)),
			fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d}`, len(data)+len(vertexData), len(indexData)))
		data = append(append(data, vertexData...), indexData...)
		for n, kind := range []string{"VEC3", "VEC3", "VEC2"} {
			accessors = append(accessors, fmt.Sprintf(`{"bufferView":%d,"byteOffset":%d,"componentType":5126,"type":%q,"count":%d}`, 2*i, 12*n, kind, side*side))
		}
		accessors = append(accessors, fmt.Sprintf(`{"bufferView":%d,"componentType":5123,"type":"SCALAR","count":%d}`, 2*i+1, len(indices)))
		meshes = append(meshes, fmt.Sprintf(`{"primitives":[{"attributes":{"POSITION":%d,"NORMAL":%d,"TEXCOORD_0":%d},"indices":%d}]}`, 4*i, 4*i+1, 4*i+2, 4*i+3))
		nodes = append(nodes, fmt.Sprintf(`{"mesh":%d,"translation":[0,%[1]d,0]}`, i))
	}
	return triangle.with(properties{
		"bufferViews": list(views...), "accessors": list(accessors...), "meshes": list(meshes...), "nodes": list(nodes...),
		"scenes": `[{"nodes":` + list(numbered(len(nodes), "%d")...) + `}]`,
	}).glb(data)
}

func BenchmarkLoadGrowth(b *testing.B) {
	for _, sponzas := range []int{1, 3, 10} {
		b.Run(fmt.Sprint(sponzas), func(b *testing.B) {
			path := writeFile(b, b.TempDir(), "hall.glb", hall(sponzas))
			b.ReportAllocs()
			triangles := 0
			for b.Loop() {
				triangles = countTriangles(must(Load(path, func(message string) { b.Error(message) })))
			}
			b.ReportMetric(float64(triangles), "triangles")
		})
	}
}

func BenchmarkLoadCrowd(b *testing.B) {
	path := writeFile(b, b.TempDir(), "crowd.glb", crowd(100_000, 1))
	b.ReportAllocs()
	for b.Loop() {
		must(Load(path, func(message string) { b.Error(message) }))
	}
}

func TestGeometryIsHeldOnceAndWhatIsNotDrawnIsNeverRead(t *testing.T) {
	const vertices = 3 << 17
	positions, normals := slices.Repeat(corners, vertices/3), slices.Repeat([]mgl32.Vec3{{0, 0, 1}}, vertices)
	data := slices.Concat(pack(positions), pack(normals), pack(scenes.InOrder(vertices)))
	path := writeFile(t, t.TempDir(), "large.glb", triangle.withPrimitives(`{"attributes":{"POSITION":0,"NORMAL":1},"indices":2}`).with(properties{
		"bufferViews": fmt.Sprintf(`[{"buffer":0,"byteLength":%d}]`, len(data)),
		"accessors": fmt.Sprintf(`[{"bufferView":0,"componentType":5126,"type":"VEC3","count":%[1]d},
			{"bufferView":0,"byteOffset":%d,"componentType":5126,"type":"VEC3","count":%[1]d},
			{"bufferView":0,"byteOffset":%[3]d,"componentType":5125,"type":"SCALAR","count":%[1]d}]`, vertices, 12*vertices, 24*vertices),
	}).glb(slices.Repeat(data, 2)))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	scene := must(Load(path, func(message string) { t.Error(message) }))
	runtime.ReadMemStats(&after)
	if allocated := int(after.TotalAlloc - before.TotalAlloc); allocated > len(data)*5/4 {
		t.Errorf("it allocated %d bytes for %d of geometry", allocated, len(data))
	}
	wantEqual(t, "the positions are the file's", slices.Equal(scene.Instances[0].Mesh.Positions, positions), true)
}

func TestNormalisingNormalsLeavesThePositionsThatShareTheirBytes(t *testing.T) {
	points := []mgl32.Vec3{{2, 0, 0}, {0, 3, 0}, {0, 0, 4}}
	mesh := triangle.withBuffer(points).withPrimitives(`{"attributes":{"POSITION":0,"NORMAL":0}}`).scene(t).Instances[0].Mesh
	wantSlice(t, "positions", mesh.Positions, points)
	wantSlice(t, "normals", mesh.Normals, []mgl32.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})
}

func TestTheFirstOfManyFaultsIsTheOneNamed(t *testing.T) {
	const count, firstBad = 5000, 1023 // the last that one core takes, so that others come to theirs sooner
	meshes := numbered(count, `{"primitives":[{"attributes":{"POSITION":%d}}]}`)
	copy(meshes, slices.Repeat(meshes[:1], firstBad))
	nodes := numbered(count, `{"mesh":%d}`)
	_, err := read(triangle.with(properties{"meshes": list(meshes...), "nodes": list(nodes...), "scenes": `[{"nodes":` + list(numbered(count, "%d")...) + `}]`}).text(), "", nil)
	wantMention(t, fmt.Sprint(err), "nodes[1023]: meshes[1023]: primitives[0]: POSITION: accessors[1023] does not exist")
}

func TestViewsAtAndAcrossThePagesEdgesHaveTheirOwnBytes(t *testing.T) {
	for _, offset := range []int{pageSize - 36, pageSize - 12, pageSize, pageSize + 1} {
		file := triangle.with(properties{"bufferViews": fmt.Sprintf(`[{"buffer":0,"byteOffset":%d,"byteLength":36}]`, offset)})
		scene := must(read(file.glb(append(make([]byte, offset), pack(corners)...)), "", nil))
		wantSlice(t, fmt.Sprint("positions at ", offset), scene.Instances[0].Mesh.Positions, corners)
	}
}

func TestEqualSmallViewsShareMemoryAndOthersKeepTheirBytes(t *testing.T) {
	const count = 2 * heldPages
	data, views := make([]byte, count*pageSize), newSmallViews()
	for n := range data {
		data[n] = byte(n/pageSize%3 + n%pageSize)
	}
	file, firstOfKind := openBytes(data), map[[2]int]*byte{}
	for _, offset := range []int{0, 8} { // by the second round, half of the pages have gone
		for n := range count {
			first, kind := n*pageSize+offset, [2]int{n % 3, offset}
			got := must(views.read(file, first, first+40, new(budget)))
			wantSlice(t, fmt.Sprint("the view at ", first), got, data[first:][:40])
			firstOfKind[kind] = cmp.Or(firstOfKind[kind], &got[0])
			wantEqual(t, fmt.Sprint("the memory of the view at ", first), &got[0], firstOfKind[kind])
		}
	}
	held := slices.DeleteFunc(slices.Collect(maps.Values(views.pages)), func(page *result[[]byte]) bool { return page == nil })
	wantEqual(t, "the pages held", len(held), heldPages)
}

func TestViewsOfOneRangeAreChargedLessThanDistinctOnes(t *testing.T) {
	const count = 2 * baseBudget / smallView
	data := make([]byte, smallView+count)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it never fails
	readEach := func(step int) (err error) {
		file, views, b := openBytes(data), newSmallViews(), new(budget)
		for n := 0; n < count && err == nil; n++ {
			_, err = views.read(file, n*step, n*step+smallView, b)
		}
		return err
	}
	wantEqual(t, "the error for one range", readEach(0), nil)
	wantMention(t, fmt.Sprint(readEach(1)), "over the limit")
}
