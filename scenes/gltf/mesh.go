package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"vrrender/scenes"
	"vrrender/visibility"
)

type meshJSON struct {
	Name       string    `json:"name"`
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

func (*primitiveJSON) needs(property string) bool {
	return slices.Contains([]string{"attributes", "attributes.POSITION", "indices", "extensions." + dracoExtension}, property)
}

type primitiveExtensionsJSON struct {
	Draco    *struct{}    `json:"KHR_draco_mesh_compression"`
	Variants mappingsJSON `json:"KHR_materials_variants"`
}

// geometry is all that decides a primitive's mesh, so equal ones share it.
type geometry struct {
	attributes attributesJSON
	// uvSets are the file's numbers for the mesh's UVs.
	uvSets  [uvSlots]integer
	indices optional[integer]
	mode    integer
	targets string // as text, since slices cannot be compared
	draco   string // likewise
	// normalMapUVs is the UV set and the transform that tangents follow, if any are needed.
	normalMapUVs optional[scenes.Texture]
}

// model is a file's mesh: an instance, not yet placed, for each primitive that is drawn.
type model struct {
	name string
	// material is that of the first primitive.
	material optional[integer]
	parts    []scenes.Instance
	bounds   visibility.Box
	// weights has the default for each morph target.
	weights []float32
	// joints is how many its skin must have.
	joints int
}

// vertexBytes is what the budget is charged for one of a mesh's vertices.
func vertexBytes(mesh *scenes.Mesh) int {
	const attributes = 72
	return attributes + influenceBytes*min(len(mesh.Influences), 1) + offsetBytes*len(mesh.Targets)
}

func (r *reader) mesh(at place, mesh meshJSON) (*model, error) {
	parts, primitives := make([]scenes.Instance, len(mesh.Primitives)), at.inner("primitives")
	var material optional[integer]
	err := onAllCores(len(parts), 1, func(i int) error {
		at := primitives.at(integer(i))
		return useEntry(at, mesh.Primitives, func(p primitiveJSON) (err error) {
			if parts[i], err = r.primitive(at, p, mesh.Primitives[i]); i == 0 {
				material = p.Material
			}
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	m, targets := &model{name: mesh.Name, material: material, parts: parts[:0], bounds: visibility.BoxAround()}, 0
	for _, part := range parts {
		if part.Mesh != nil {
			m.parts, m.bounds, targets = append(m.parts, part), m.bounds.Union(part.Mesh.Bounds), max(targets, len(part.Mesh.Targets))
			m.joints = max(m.joints, jointsNeeded(part.Mesh))
		}
	}
	m.weights = make([]float32, targets)
	return m, cmp.Or(m.evenTargets(at), overrideWeights(at, m.weights, mesh.Weights))
}

// primitive leaves Mesh nil if there is nothing to draw.
func (r *reader) primitive(at place, p primitiveJSON, text []byte) (part scenes.Instance, err error) {
	shape := geometry{attributes: p.Attributes, indices: p.Indices, mode: p.Mode.or(modeTriangles), targets: fmt.Sprint(p.Targets)}
	var compressed dracoPrimitiveJSON
	if p.Extensions.Draco != nil {
		if err := parse(at, text, &compressed); err != nil {
			return part, err
		}
		shape.indices, shape.mode, shape.draco = optional[integer]{}, modeTriangles, fmt.Sprint(compressed)
	}
	switch {
	case isMinusOne(text): // parse has told of it
		return part, nil
	case shape.mode > modeTriangleFan:
		at.mend(fmt.Sprintf("mode %d is unknown", shape.mode), leftOut)
		return part, nil
	case !p.Attributes.Position.present:
		at.mend("it has no positions", leftOut)
		return part, nil
	}

	needs, err := r.assignMaterials(at, &p, &part, topology(shape.mode) == scenes.Triangles || p.Attributes.Normal.present)
	if err != nil {
		return part, err
	}
	if err := shape.chooseUVs(at, needs.uvSets, text); err != nil {
		return part, err
	}
	if shape.normalMapUVs = needs.normalMapUVs; !shape.normalMapUVs.present {
		shape.attributes.Tangent = optional[integer]{}
	}

	part.Mesh, err = r.geometries.get(shape, func() (_ *scenes.Mesh, err error) {
		from := r
		if shape.draco != "" {
			if from, err = r.decompress(at, compressed, &shape); err != nil {
				return nil, fmt.Errorf("%s: %w", dracoExtension, err)
			}
		}
		return from.build(at, shape, p.Targets)
	})
	return part, err
}

// build gives nil for geometry without a whole triangle, line or point.
func (r *reader) build(at place, shape geometry, targets []targetJSON) (*scenes.Mesh, error) {
	mesh, err := r.vertices(at, &shape)
	if err != nil {
		return nil, err
	}
	if mesh.Targets, err = r.targets(at, targets, mesh); err != nil {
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
		mesh.MendNormals()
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
