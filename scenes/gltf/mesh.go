package gltf

import (
	"fmt"
	"slices"

	"vrrender/scenes"
	"vrrender/visibility"
)

type meshJSON struct {
	Primitives array `json:"primitives"`
}

type primitiveJSON struct {
	Attributes attributesJSON    `json:"attributes"`
	Indices    optional[integer] `json:"indices"`
	Material   optional[integer] `json:"material"`
	Mode       optional[integer] `json:"mode"`
	Targets    []struct{}        `json:"targets"`

	Extensions primitiveExtensionsJSON `json:"extensions"`
}

// geometry is all that decides a primitive's mesh, so equal ones share it.
type geometry struct {
	attributes attributesJSON
	indices    optional[integer]
	mode       integer
	// normalMapUVs is the UV set that tangents follow, if any are needed.
	normalMapUVs optional[int]
}

// What the budget is charged for a vertex with every attribute, and for an index.
const (
	vertexBytes = 72
	indexBytes  = 4
)

// mesh returns an instance, not yet placed, for each primitive that is drawn.
func (r *reader) mesh(mesh meshJSON) ([]scenes.Instance, error) {
	var parts []scenes.Instance
	for index := range integer(len(mesh.Primitives)) {
		err := useEntry("primitives", mesh.Primitives, index, func(primitive primitiveJSON) error {
			if err := r.decompress(&primitive, mesh.Primitives[index]); err != nil {
				return err
			}
			part, err := r.primitive(primitive)
			if part.Mesh != nil {
				parts = append(parts, part)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return parts, nil
}

// primitive leaves Mesh nil if there is nothing to draw.
func (r *reader) primitive(p primitiveJSON) (part scenes.Instance, err error) {
	shape := geometry{attributes: p.Attributes, indices: p.Indices, mode: p.Mode.or(modeTriangles)}
	switch {
	case shape.mode > modeTriangleFan:
		return part, fmt.Errorf("mode %d is unknown", shape.mode)
	case shape.mode == modePoints:
		r.warnOnce("points are not drawn")
		return part, nil
	case shape.mode <= modeLineStrip:
		r.warnOnce("lines are not drawn")
		return part, nil
	case !p.Attributes.Position.present:
		r.warnOnce("primitives without positions are not drawn")
		return part, nil
	case len(p.Targets) > 0:
		r.warnOnce("morph targets are not applied")
	}

	part.Material = r.defaultMaterial
	if p.Material.present {
		if part.Material, err = r.materials.get(p.Material.value); err != nil {
			return part, err
		}
	}
	if normalMap := part.Material.NormalTexture; normalMap.Image != nil {
		shape.normalMapUVs = optional[int]{normalMap.UVSet, true}
	} else {
		shape.attributes.Tangent = optional[integer]{}
	}

	var built bool
	if part.Mesh, built = r.geometries[shape]; !built {
		part.Mesh, err = r.build(shape)
		r.geometries[shape] = part.Mesh
	}
	return part, err
}

// build gives nil for geometry without a whole triangle.
func (r *reader) build(shape geometry) (*scenes.Mesh, error) {
	mesh, err := r.vertices(shape.attributes)
	if err != nil {
		return nil, err
	}
	mesh.Indices, err = r.triangles(shape, len(mesh.Positions))
	if err != nil || len(mesh.Indices) == 0 {
		return nil, err
	}
	// Shared vertices are charged to each mesh too, since the GPU holds each apart.
	vertexCount := len(mesh.Indices)
	if mesh.Normals != nil {
		vertexCount = min(vertexCount, len(mesh.Positions))
	}
	if err := r.budget.spend(vertexCount * vertexBytes); err != nil {
		return nil, err
	}
	if mesh.Normals == nil {
		mesh.GenerateFlatNormals()
	} else {
		mesh.DropUnusedVertices()
	}
	if shape.normalMapUVs.present && mesh.Tangents == nil {
		mesh.GenerateTangents(shape.normalMapUVs.value)
	}
	mesh.Bounds = visibility.BoxAround(mesh.Positions...)
	return mesh, nil
}

func (r *reader) triangles(shape geometry, vertexCount int) ([]uint32, error) {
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
	if err := r.budget.spend(3 * triangleCount(shape.mode, len(indices)) * indexBytes); err != nil {
		return nil, err
	}
	return triangleList(shape.mode, indices), nil
}
