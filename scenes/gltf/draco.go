package gltf

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"vrrender/scenes/gltf/internal/codec"
)

const dracoExtension = "KHR_draco_mesh_compression"

// dracoPrimitiveJSON is a primitive as Draco sees it, with attributes of any name.
type dracoPrimitiveJSON struct {
	Attributes map[string]integer `json:"attributes"`
	Extensions struct {
		Draco struct {
			BufferView optional[integer]  `json:"bufferView"`
			Attributes map[string]integer `json:"attributes"`
		} `json:"KHR_draco_mesh_compression"`
	} `json:"extensions"`
}

type primitiveExtensionsJSON struct {
	Draco *struct{} `json:"KHR_draco_mesh_compression"`
}

var dracoTypes = map[componentType]codec.DracoType{
	signedByte: codec.Int8, unsignedByte: codec.Uint8, signedShort: codec.Int16,
	unsignedShort: codec.Uint16, unsignedInt: codec.Uint32, float: codec.Float32,
}

// decompress points a Draco primitive, parsed from text, at new accessors that hold its
// decoded data. Exporters share the file's own accessors between streams, and miscount them.
func (r *reader) decompress(p *primitiveJSON, text []byte) (err error) {
	if p.Extensions.Draco == nil {
		return nil
	}
	var compressed dracoPrimitiveJSON
	if err := unmarshal(text, &compressed); err != nil {
		return err
	}
	key := fmt.Sprint(compressed)
	if r.dracoChanges[key] == nil {
		if r.dracoChanges[key], err = r.decodeDraco(compressed); err != nil {
			return fmt.Errorf("%s: %w", dracoExtension, err)
		}
	}
	return unmarshal(r.dracoChanges[key], p)
}

// decodeDraco returns the properties of the primitive that change, as JSON.
func (r *reader) decodeDraco(p dracoPrimitiveJSON) ([]byte, error) {
	draco := p.Extensions.Draco
	stream, err := r.views.require("bufferView", draco.BufferView)
	if err != nil {
		return nil, err
	}
	if err := r.budget.spend(len(stream.data)); err != nil {
		return nil, err
	}
	var names []string
	var accessors []accessorJSON
	var wanted []codec.DracoAttribute
	for _, name := range slices.Sorted(maps.Keys(p.Attributes)) {
		id, isCompressed := draco.Attributes[name]
		if !isCompressed {
			continue
		}
		err := useEntry("accessors", r.doc.Accessors, p.Attributes[name], func(a accessorJSON) error {
			kind, components := dracoTypes[a.ComponentType], componentCounts[a.Type]
			if kind == 0 || components == 0 {
				return fmt.Errorf("type %q with componentType %d is not that of an attribute", a.Type, a.ComponentType)
			}
			names, accessors = append(names, name), append(accessors, a)
			wanted = append(wanted, codec.DracoAttribute{ID: int(id), Type: kind, Components: components})
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	mesh, err := codec.Draco(stream.data, wanted, r.budget.spend)
	if err != nil {
		return nil, err
	}
	attributes := maps.Clone(p.Attributes)
	for i, name := range names {
		attributes[name] = r.addAccessor(accessors[i], mesh.VertexCount, mesh.Attributes[i])
	}
	return json.Marshal(struct {
		Attributes map[string]integer `json:"attributes"`
		Indices    integer            `json:"indices"`
		Mode       integer            `json:"mode"`
	}{
		attributes,
		r.addAccessor(accessorJSON{ComponentType: unsignedInt, Type: "SCALAR"}, mesh.IndexCount, mesh.Indices),
		modeTriangles,
	})
}

// addAccessor extends the document with packed elements of the same kind as another accessor's.
func (r *reader) addAccessor(like accessorJSON, count int, data []byte) integer {
	r.doc.Accessors = append(r.doc.Accessors, fmt.Appendf(nil,
		`{"bufferView":%d,"count":%d,"type":%q,"componentType":%d,"normalized":%t}`,
		r.views.add(view{data: data}), count, like.Type, like.ComponentType, like.Normalized))
	return integer(len(r.doc.Accessors) - 1)
}
