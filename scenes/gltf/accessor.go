package gltf

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/parallel"
)

type accessorJSON struct {
	BufferView    optional[integer] `json:"bufferView"`
	ByteOffset    optional[integer] `json:"byteOffset"`
	ComponentType componentType     `json:"componentType"`
	Normalized    bool              `json:"normalized"`
	Count         integer           `json:"count"`
	Type          string            `json:"type"`
	Sparse        *sparseJSON       `json:"sparse"`
	// decoded, unless nil, has the packed elements of one that is not the file's. undecoded says why it has none.
	decoded   []byte
	undecoded error
}

func (*accessorJSON) needs(property string) bool { return property != "normalized" }

type sparseJSON struct {
	Count   integer        `json:"count"`
	Indices sparsePartJSON `json:"indices"`
	Values  sparsePartJSON `json:"values"`
}

type sparsePartJSON struct {
	BufferView    optional[integer] `json:"bufferView"`
	ByteOffset    optional[integer] `json:"byteOffset"`
	ComponentType componentType     `json:"componentType"` // of indices only
}

var componentCounts = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

// elements is a run of equal elements that is known to lie within its data.
type elements struct {
	data   []byte
	stride int
}

func (e elements) at(index int) []byte { return e.data[index*e.stride:] }

func (r *reader) elements(viewIndex optional[integer], offset, count integer, size int) (elements, error) {
	if count == 0 { // an empty part's view may never have been written
		return elements{}, nil
	}
	view, err := r.views.require("bufferView", viewIndex)
	if err != nil {
		return elements{}, err
	}
	stride := cmp.Or(view.stride, size)
	if stride < size {
		return elements{}, fmt.Errorf("its elements of %d bytes overlap at a byteStride of %d", size, stride)
	}
	end := int(offset) + int(count-1)*stride + size
	if end > len(view.data) {
		return elements{}, fmt.Errorf("its %d elements end at byte %d of a buffer view of %d", count, end, len(view.data))
	}
	return elements{view.data[offset:end], stride}, nil
}

func (r *reader) denseElements(a accessorJSON, size int) (elements, error) {
	switch {
	case a.undecoded != nil:
		return elements{}, a.undecoded
	case a.decoded != nil:
		return elements{a.decoded[:int(a.Count)*size], size}, nil
	case a.BufferView.present:
		return r.elements(a.BufferView, a.ByteOffset.value, a.Count, size)
	}
	return elements{data: make([]byte, size)}, nil // every element is these zeros
}

const elementsPerCore = 1 << 16

// readAccessor returns an accessor's elements, each decoded from the start of some bytes.
// With inPlace, elements that are packed as T is are returned where they lie, and must not be changed.
func readAccessor[T uint32 | vector](r *reader, a accessorJSON, inPlace bool, decode func(from []byte, into *T)) (values []T, err error) {
	size := a.ComponentType.size() * componentCounts[a.Type]
	if size == 0 {
		return nil, fmt.Errorf("componentType %d is unknown", a.ComponentType)
	}
	if a.Sparse != nil && a.Sparse.Count == 0 { // which some exporters write for none
		a.Sparse = nil
	}
	dense, err := r.denseElements(a, size)
	if err != nil {
		return nil, err
	}
	if err := r.budget.spend(int(a.Count) * sizeOf[T]()); err != nil {
		return nil, err
	}
	if values, ok := packedAs[T](dense, size); ok && inPlace && a.Sparse == nil {
		return values, nil
	}
	values = make([]T, a.Count)
	parallel.NewLoop(elementsPerCore, func(first, end int) {
		for i := first; i < end; i++ {
			decode(dense.at(i), &values[i])
		}
	}).Run(0, len(values))
	if a.Sparse != nil {
		err := r.substitute(a, size, func(index uint32, from []byte) { decode(from, &values[index]) })
		if err != nil {
			return nil, fmt.Errorf("sparse: %w", err)
		}
	}
	return values, nil
}

// substitute calls replace for each element that a sparse accessor overrides.
func (r *reader) substitute(a accessorJSON, size int, replace func(index uint32, from []byte)) error {
	sparse, indexType := a.Sparse, a.Sparse.Indices.ComponentType
	if sparse.Count > a.Count {
		return fmt.Errorf("it replaces %d of %d elements", sparse.Count, a.Count)
	}
	if !indexType.isUnsigned() {
		return fmt.Errorf("indices: componentType %d is not an unsigned integer", indexType)
	}
	indices, err := r.elements(sparse.Indices.BufferView, sparse.Indices.ByteOffset.value, sparse.Count, indexType.size())
	if err != nil {
		return fmt.Errorf("indices: %w", err)
	}
	values, err := r.elements(sparse.Values.BufferView, sparse.Values.ByteOffset.value, sparse.Count, size)
	if err != nil {
		return fmt.Errorf("values: %w", err)
	}
	for i := range int(sparse.Count) {
		index := indexType.bits(indices.at(i))
		if integer(index) >= a.Count {
			return fmt.Errorf("index %d is out of range for %d elements", index, a.Count)
		}
		replace(index, values.at(i))
	}
	return nil
}

func (r *reader) readIndices(_ place, a accessorJSON) ([]uint32, error) {
	if a.Type != "SCALAR" || !a.ComponentType.isUnsigned() {
		return nil, fmt.Errorf("type %q with componentType %d is not an unsigned SCALAR", a.Type, a.ComponentType)
	}
	return readAccessor(r, a, true, func(from []byte, into *uint32) { *into = a.ComponentType.bits(from) })
}

type scalar [1]float32

type vector interface {
	scalar | mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4 | mgl32.Mat4
}

// readVectors reads vectors of the given type, which V may be longer or shorter than. Other accessors may share their memory.
func readVectors[V vector](r *reader, a accessorJSON, wantedType string) ([]V, error) {
	if a.Type != wantedType {
		return nil, fmt.Errorf("its type is %q instead of %s", a.Type, wantedType)
	}
	kind, count, size := a.ComponentType, min(componentCounts[a.Type], len(*new(V))), a.ComponentType.size()
	decode := func(from []byte, into *V) {
		for i := range count {
			(*into)[i] = kind.number(kind.bits(from[i*size:]), a.Normalized)
		}
	}
	if kind == float { // by far the commonest, and worth a loop without branches
		decode = func(from []byte, into *V) {
			for i := range count {
				(*into)[i] = math.Float32frombits(binary.LittleEndian.Uint32(from[4*i:]))
			}
		}
	}
	return readAccessor(r, a, kind == float, decode)
}

// checkFinite names the first vector that is not.
func checkFinite[V vector](vectors []V) error {
	for i, value := range numbersOf(vectors) {
		if !isFinite(value) {
			return fmt.Errorf("element %d is not finite", i/len(vectors[0]))
		}
	}
	return nil
}

// readFinite is readVectors where nothing could stand in for a number.
func readFinite[V vector](r *reader, a accessorJSON, wantedType string) ([]V, error) {
	vectors, err := readVectors[V](r, a, wantedType)
	return vectors, cmp.Or(err, checkFinite(vectors))
}

// readFirst is readVectors that takes the first components of a longer type.
func readFirst[V vector](r *reader, at place, a accessorJSON, wantedType string) ([]V, error) {
	if strings.HasPrefix(a.Type, "VEC") && componentCounts[a.Type] > componentCounts[wantedType] {
		at.mend(fmt.Sprintf("its type is %s instead of %s", a.Type, wantedType), "its first components are used")
		wantedType = a.Type
	}
	return readVectors[V](r, a, wantedType)
}

// readMended is readFirst that replaces each vector that is not finite.
func readMended[V vector](r *reader, at place, a accessorJSON, wantedType string, standIn V, remedy string) ([]V, error) {
	vectors, err := readFirst[V](r, at, a, wantedType)
	if flaw := checkFinite(vectors); flaw != nil {
		at.mend(flaw.Error(), remedy)
		vectors = slices.Clone(vectors)
		for i, value := range numbersOf(vectors) {
			if !isFinite(value) {
				vectors[i/len(standIn)] = standIn
			}
		}
	}
	return vectors, err
}
