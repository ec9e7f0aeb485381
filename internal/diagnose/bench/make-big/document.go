package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

// document is a .glb being made. Every node is a root.
type document struct {
	// arrays has the JSON of each top-level array's entries.
	arrays map[string][]string
	data   []byte
	random *rand.Rand
}

func newDocument() *document {
	return &document{arrays: map[string][]string{}, random: rand.New(rand.NewPCG(1, 1))}
}

func (d *document) add(array, entry string) (index int) {
	d.arrays[array] = append(d.arrays[array], entry)
	return len(d.arrays[array]) - 1
}

func list(entries []string) string { return "[" + strings.Join(entries, ",") + "]" }

func numbers(values ...float32) string {
	var entries []string
	for _, value := range values {
		entries = append(entries, strconv.FormatFloat(float64(value), 'g', -1, 64))
	}
	return list(entries)
}

func view[T byte | uint32 | float32](d *document, values []T) int {
	start := len(d.data)
	d.data, _ = binary.Append(d.data, binary.LittleEndian, values) // it fails only on a type of no fixed size
	index := d.add("bufferViews", fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d}`, start, len(d.data)-start))
	d.data = append(d.data, make([]byte, -len(d.data)&3)...)
	return index
}

// accessor takes elements of so many numbers each, and states their limits as exporters do.
func accessor[T uint32 | float32](d *document, width int, values []T) int {
	componentType := 5126
	if T(1)/2 == 0 {
		componentType = 5125
	}
	low, high := slices.Repeat([]float32{math.MaxFloat32}, width), slices.Repeat([]float32{-math.MaxFloat32}, width)
	for n, value := range values {
		low[n%width], high[n%width] = min(low[n%width], float32(value)), max(high[n%width], float32(value))
	}
	return d.add("accessors", fmt.Sprintf(`{"bufferView":%d,"componentType":%d,"count":%d,"type":%q,"min":%s,"max":%s}`,
		view(d, values), componentType, len(values)/width, [...]string{1: "SCALAR", "VEC2", "VEC3"}[width], numbers(low...), numbers(high...)))
}

func (d *document) material(colour mgl32.Vec3, more string) int {
	return d.add("materials", fmt.Sprintf(`{"pbrMetallicRoughness":{"baseColorFactor":[%.3g,%.3g,%.3g,1],"metallicFactor":0,"roughnessFactor":0.7%s}}`,
		colour[0], colour[1], colour[2], more))
}

func (d *document) texture(file []byte, mimeType string) int {
	source := d.add("images", fmt.Sprintf(`{"bufferView":%d,"mimeType":%q}`, view(d, file), mimeType))
	return d.add("textures", fmt.Sprintf(`{"source":%d}`, source))
}

type shape struct {
	positions, normals, uvs []float32
	indices                 []uint32
}

func (d *document) mesh(s shape, material int) int {
	attributes := fmt.Sprintf(`"POSITION":%d,"NORMAL":%d`, accessor(d, 3, s.positions), accessor(d, 3, s.normals))
	if s.uvs != nil {
		attributes += fmt.Sprintf(`,"TEXCOORD_0":%d`, accessor(d, 2, s.uvs))
	}
	return d.add("meshes", fmt.Sprintf(`{"primitives":[{"attributes":{%s},"indices":%d,"material":%d}]}`, attributes, accessor(d, 1, s.indices), material))
}

func (d *document) node(mesh int, at, scale mgl32.Vec3) int {
	return d.add("nodes", fmt.Sprintf(`{"mesh":%d,"translation":%s,"scale":%s}`, mesh, numbers(at[:]...), numbers(scale[:]...)))
}

func (d *document) within(box visibility.Box) (point mgl32.Vec3) {
	for axis := range point {
		point[axis] = box.Min[axis] + d.random.Float32()*(box.Max[axis]-box.Min[axis])
	}
	return point
}

func (d *document) write(w io.Writer) error {
	roots := make([]string, len(d.arrays["nodes"]))
	for n := range roots {
		roots[n] = strconv.Itoa(n)
	}
	d.add("scenes", `{"nodes":`+list(roots)+`}`)
	d.add("buffers", fmt.Sprintf(`{"byteLength":%d}`, len(d.data)))
	text := []byte(`{"asset":{"version":"2.0"},"scene":0`)
	for _, name := range slices.Sorted(maps.Keys(d.arrays)) {
		text = fmt.Appendf(text, ",%q:%s", name, list(d.arrays[name]))
	}
	text = append(text, '}')
	text = append(text, bytes.Repeat([]byte{' '}, -len(text)&3)...)
	length := 28 + len(text) + len(d.data)
	if length > math.MaxUint32 {
		return errors.New("a .glb cannot hold over 4 GiB: give a smaller N")
	}
	word := func(value int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(value)) }
	head := slices.Concat([]byte("glTF"), word(2), word(length), word(len(text)), []byte("JSON"), text, word(len(d.data)), []byte("BIN\x00"))
	_, err := io.Copy(w, io.MultiReader(bytes.NewReader(head), bytes.NewReader(d.data)))
	return err
}
