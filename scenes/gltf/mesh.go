package gltf

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

type meshJSON struct {
	Primitives array     `json:"primitives"`
	Weights    []float32 `json:"weights"`
}

type primitiveJSON struct {
	Attributes attributesJSON    `json:"attributes"`
	Indices    optional[integer] `json:"indices"`
	Material   optional[integer] `json:"material"`
	Mode       optional[integer] `json:"mode"`
	Targets    []targetJSON      `json:"targets"`

	Extensions primitiveExtensionsJSON `json:"extensions"`
}

// geometry is all that decides a primitive's mesh, so equal ones share it.
type geometry struct {
	attributes attributesJSON
	indices    optional[integer]
	mode       integer
	targets    string // as text, since slices cannot be compared
	draco      string // likewise
	// normalMapUVs is the UV set and the transform that tangents follow, if any are needed.
	normalMapUVs optional[scenes.Texture]
}

// model is a file's mesh: an instance, not yet placed, for each primitive that is drawn.
type model struct {
	parts  []scenes.Instance
	bounds visibility.Box
	// weights has the default for each morph target.
	weights []float32
}

// vertexBytes is what the budget is charged for one of a mesh's vertices.
func vertexBytes(mesh *scenes.Mesh) int {
	const attributes, target = 72, 24
	return attributes + influenceBytes*min(len(mesh.Influences), 1) + target*len(mesh.Targets)
}

func (r *reader) mesh(mesh meshJSON) (*model, error) {
	parts := make([]scenes.Instance, len(mesh.Primitives))
	err := onAllCores(len(parts), 1, func(i int) error {
		return useEntry("primitives", mesh.Primitives, integer(i), func(p primitiveJSON) (err error) {
			parts[i], err = r.primitive(p, mesh.Primitives[i])
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	m := &model{parts: parts[:0], bounds: visibility.BoxAround()}
	for i, part := range parts {
		if part.Mesh == nil {
			continue
		}
		if err := m.add(part); err != nil {
			return nil, fmt.Errorf("primitives[%d]: %w", i, err)
		}
	}
	return m, overrideWeights(m.weights, mesh.Weights)
}

func (m *model) add(part scenes.Instance) error {
	switch targets := len(part.Mesh.Targets); {
	case len(m.weights) == 0:
		m.weights = make([]float32, targets)
	case targets != 0 && targets != len(m.weights):
		return fmt.Errorf("it has %d morph targets where an earlier primitive has %d", targets, len(m.weights))
	}
	m.parts, m.bounds = append(m.parts, part), m.bounds.Union(part.Mesh.Bounds)
	return nil
}

// primitive leaves Mesh nil if there is nothing to draw.
func (r *reader) primitive(p primitiveJSON, text []byte) (part scenes.Instance, err error) {
	shape := geometry{attributes: p.Attributes, indices: p.Indices, mode: p.Mode.or(modeTriangles), targets: fmt.Sprint(p.Targets)}
	var compressed dracoPrimitiveJSON
	if p.Extensions.Draco != nil {
		if err := unmarshal(text, &compressed); err != nil {
			return part, err
		}
		shape.indices, shape.mode, shape.draco = optional[integer]{}, modeTriangles, fmt.Sprint(compressed)
	}
	switch {
	case shape.mode > modeTriangleFan:
		return part, fmt.Errorf("mode %d is unknown", shape.mode)
	case !p.Attributes.Position.present:
		r.warnOnce("primitives without positions are not drawn")
		return part, nil
	}

	part.Material = r.defaultMaterial
	if p.Material.present {
		if part.Material, err = r.materials.get(p.Material.value); err != nil {
			return part, err
		}
	}
	if topology(shape.mode) != scenes.Triangles && !p.Attributes.Normal.present {
		if part.Material, err = r.unlit(part.Material); err != nil {
			return part, err
		}
	}
	if shape.normalMapUVs = normalMapUVs(part.Material); !shape.normalMapUVs.present {
		shape.attributes.Tangent = optional[integer]{}
	}

	part.Mesh, err = r.geometries.get(shape, func() (_ *scenes.Mesh, err error) {
		from := r
		if shape.draco != "" {
			if from, err = r.decompress(compressed, &shape); err != nil {
				return nil, fmt.Errorf("%s: %w", dracoExtension, err)
			}
		}
		return from.build(shape, p.Targets)
	})
	return part, err
}

// build gives nil for geometry without a whole triangle, line or point.
func (r *reader) build(shape geometry, targets []targetJSON) (*scenes.Mesh, error) {
	mesh, err := r.vertices(shape.attributes)
	if err != nil {
		return nil, err
	}
	if mesh.Targets, err = r.targets(targets, mesh); err != nil {
		return nil, err
	}
	mesh.Topology = topology(shape.mode)
	mesh.Indices, err = r.cornerIndices(shape, len(mesh.Positions))
	if err != nil || len(mesh.Indices) == 0 {
		return nil, err
	}
	// Shared vertices are charged to each mesh too, since the GPU holds each apart.
	vertexCount := len(mesh.Indices)
	flat := mesh.Normals == nil && mesh.Topology == scenes.Triangles
	if !flat {
		vertexCount = min(vertexCount, len(mesh.Positions))
	}
	if err := r.budget.spend(vertexCount * vertexBytes(mesh)); err != nil {
		return nil, err
	}
	if flat {
		mesh.GenerateFlatNormals()
	} else {
		mesh.DropUnusedVertices()
	}
	if mesh.Normals == nil {
		mesh.Normals = slices.Repeat([]mgl32.Vec3{visibility.Up}, len(mesh.Positions))
	}
	if shape.normalMapUVs.present && mesh.Tangents == nil {
		whole := len(mesh.Positions)
		if err := mesh.GenerateTangents(shape.normalMapUVs.value); err != nil {
			return nil, err
		}
		if err := r.budget.spend((len(mesh.Positions) - whole) * vertexBytes(mesh)); err != nil { // for those that were split
			return nil, err
		}
	}
	mesh.Bounds = visibility.BoxAround()
	for i := range mesh.Positions {
		mesh.Bounds.Grow(&mesh.Positions[i])
	}
	return mesh, nil
}

func (r *reader) cornerIndices(shape geometry, vertexCount int) ([]uint32, error) {
	indices, err := r.indices.find(shape.indices)
	if err != nil {
		return nil, fmt.Errorf("indices: %w", err)
	}
	if !shape.indices.present {
		indices = scenes.InOrder(vertexCount)
	}
	if len(indices) == 0 {
		return nil, nil
	}
	if largest := slices.Max(indices); int(largest) >= vertexCount {
		return nil, fmt.Errorf("indices: accessors[%d]: index %d is out of range for %d vertices",
			shape.indices.value, largest, vertexCount)
	}
	if err := r.budget.spend(cornerCount(shape.mode, len(indices)) * indexBytes); err != nil {
		return nil, err
	}
	return cornerList(shape.mode, indices), nil
}
