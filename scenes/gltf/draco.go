package gltf

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"vrrender/scenes/gltf/internal/codec"
)

const dracoExtension = "KHR_draco_mesh_compression"

// dracoPrimitiveJSON is a primitive as Draco sees it, with attributes of any name.
type dracoPrimitiveJSON struct {
	Attributes map[string]optional[integer] `json:"attributes"`
	Extensions struct {
		Draco struct {
			BufferView optional[integer]            `json:"bufferView"`
			Attributes map[string]optional[integer] `json:"attributes"`
		} `json:"KHR_draco_mesh_compression"`
	} `json:"extensions"`
}

func (*dracoPrimitiveJSON) needs(property string) bool {
	return strings.HasSuffix(property, "POSITION") || strings.HasSuffix(property, "attributes")
}

var dracoTypes = map[componentType]codec.DracoType{
	signedByte: codec.Int8, unsignedByte: codec.Uint8, signedShort: codec.Int16,
	unsignedShort: codec.Uint16, unsignedInt: codec.Uint32, float: codec.Float32,
}

// decompress points a shape at accessors that hold a Draco primitive's decoded data, and returns a reader that has them.
// Exporters share the file's own accessors between streams, and miscount them.
func (r *reader) decompress(at place, p dracoPrimitiveJSON, shape *geometry) (*reader, error) {
	draco := p.Extensions.Draco
	stream, err := r.views.require("bufferView", draco.BufferView)
	if err != nil {
		return nil, err
	}
	if err := r.budget.spend(len(stream.data)); err != nil {
		return nil, err
	}
	var accessors []accessorJSON
	var wanted []codec.DracoAttribute
	for _, name := range slices.Sorted(maps.Keys(p.Attributes)) {
		id, attributes := draco.Attributes[name], shape.named(name)
		attributes = slices.DeleteFunc(attributes, func(a *optional[integer]) bool { return !a.present })
		if !id.present || len(attributes) == 0 {
			continue
		}
		var decoded optional[integer]
		err := useEntry(r.place("accessors", attributes[0].value), r.doc.Accessors, func(a accessorJSON) error {
			kind, components := dracoTypes[a.ComponentType], componentCounts[a.Type]
			if kind == 0 || components == 0 {
				return fmt.Errorf("type %q with componentType %d is not that of an attribute", a.Type, a.ComponentType)
			}
			decoded = optional[integer]{extraIndex(integer(len(accessors))), true}
			accessors = append(accessors, accessorJSON{Type: a.Type, ComponentType: a.ComponentType, Normalized: a.Normalized})
			wanted = append(wanted, codec.DracoAttribute{ID: int(id.value), Type: kind, Components: components})
			return nil
		})
		if err = within(name, err); name != "POSITION" {
			err = at.forgive(err, leftOut)
		}
		if err != nil {
			return nil, err
		}
		for _, attribute := range attributes {
			*attribute = decoded
		}
	}
	mesh, err := codec.Draco(stream.data, wanted, r.budget.spend)
	if err != nil {
		return nil, err
	}
	for i := range accessors {
		accessors[i].Count, accessors[i].decoded, accessors[i].undecoded = integer(mesh.VertexCount), mesh.Attributes[i].Data, mesh.Attributes[i].Err
	}
	shape.indices = optional[integer]{extraIndex(0), true}
	own := *r
	own.indices.extra = []accessorJSON{{Type: "SCALAR", ComponentType: unsignedInt, Count: integer(mesh.IndexCount), decoded: mesh.Indices}}
	own.positions.extra, own.normals.extra, own.tangents.extra = accessors, accessors, accessors
	own.uvs.extra, own.colours.extra, own.joints.extra, own.weights.extra = accessors, accessors, accessors, accessors
	return &own, nil
}
