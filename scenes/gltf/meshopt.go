package gltf

import (
	"cmp"
	"fmt"

	"vrrender/scenes/gltf/internal/codec"
)

// viewExtensionsJSON holds meshopt compression under either of its names.
type viewExtensionsJSON struct {
	KHR *meshoptJSON `json:"KHR_meshopt_compression"`
	EXT *meshoptJSON `json:"EXT_meshopt_compression"`
}

func (e viewExtensionsJSON) meshopt() *meshoptJSON { return cmp.Or(e.KHR, e.EXT) }

type meshoptJSON struct {
	Buffer     optional[integer] `json:"buffer"`
	ByteOffset optional[integer] `json:"byteOffset"`
	ByteLength integer           `json:"byteLength"`
	ByteStride integer           `json:"byteStride"`
	Count      integer           `json:"count"`
	Mode       string            `json:"mode"`
	Filter     string            `json:"filter"`
}

// meshoptView leaves the view's own buffer unopened: that is a fallback, which may have no data.
func (r *reader) meshoptView(at place, v viewJSON, m *meshoptJSON) (decoded view, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("meshopt compression: %w", err)
		}
	}()
	stream, err := r.view(at, viewJSON{Buffer: m.Buffer, ByteOffset: m.ByteOffset, ByteLength: m.ByteLength})
	if err != nil {
		return view{}, err
	}
	if uint64(m.Count)*uint64(m.ByteStride) != uint64(v.ByteLength) {
		return view{}, fmt.Errorf("%d elements of %d bytes do not make a byteLength of %d", m.Count, m.ByteStride, v.ByteLength)
	}
	if stride := v.ByteStride.value; stride != 0 && stride != m.ByteStride {
		return view{}, fmt.Errorf("its byteStride of %d is not the view's %d", m.ByteStride, stride)
	}
	if err := r.budget.spend(len(stream.data) + int(v.ByteLength)); err != nil {
		return view{}, err
	}
	data, err := codec.Meshopt(stream.data, int(m.Count), int(m.ByteStride), m.Mode, cmp.Or(m.Filter, "NONE"))
	return view{data, int(v.ByteStride.value)}, err
}
