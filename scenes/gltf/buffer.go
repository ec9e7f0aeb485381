package gltf

import (
	"errors"
	"fmt"
)

type bufferJSON struct {
	URI        string  `json:"uri"`
	ByteLength integer `json:"byteLength"`
}

type viewJSON struct {
	Buffer     optional[integer] `json:"buffer"`
	ByteOffset optional[integer] `json:"byteOffset"`
	ByteLength integer           `json:"byteLength"`
	ByteStride optional[integer] `json:"byteStride"`

	Extensions viewExtensionsJSON `json:"extensions"`
}

func (*bufferJSON) needs(string) bool { return true }
func (*viewJSON) needs(string) bool   { return true }

// view is a part of a buffer. Its stride is 0 where elements are packed.
type view struct {
	data   []byte
	stride int
}

const maxStride = 252

// bufferPart is as much of a buffer as its entry declares. It is read only where views ask,
// so that what is not drawn is never in memory, and the rest can be freed bit by bit.
type bufferPart struct {
	*content
	length int
}

func (r *reader) readView(from bufferPart, first, end int) ([]byte, error) {
	if end-first <= smallView {
		return r.smallViews.read(from.content, first, end, r.budget)
	}
	if err := r.budget.spend(end - first); err != nil {
		return nil, err
	}
	return from.part(first, end).readAll()
}

func (r *reader) buffer(at place, b bufferJSON) (part bufferPart, err error) {
	switch part.length = int(b.ByteLength); {
	case isDataURI(b.URI):
		var data []byte
		data, err = decodeDataURI(b.URI)
		part.content = openBytes(data)
	case b.URI != "":
		if part.content, err = r.bufferFile(at, b); err != nil {
			err = fmt.Errorf("%q: %w", b.URI, err)
		}
	case r.binaryChunk != nil:
		part.content = r.binaryChunk
	default:
		err = errors.New("it has no uri, and the file has no binary chunk")
	}
	if err == nil && part.size() < part.length {
		err = truncated(part.size(), part.length)
	}
	return part, err
}

// bufferFile opens a file once, however many buffers name it.
func (r *reader) bufferFile(at place, b bufferJSON) (*content, error) {
	path, err := r.locate(at, b.URI)
	if err != nil {
		return nil, err
	}
	return r.bufferFiles.get(path, func() (*content, error) { return r.folder.openBuffer(path, int(b.ByteLength)) })
}

func (r *reader) view(at place, v viewJSON) (view, error) {
	if compressed := v.Extensions.meshopt(); compressed != nil {
		return r.meshoptView(at, v, compressed)
	}
	from, err := r.buffers.require("buffer", v.Buffer)
	if err != nil {
		return view{}, err
	}
	end := int(v.ByteOffset.value + v.ByteLength)
	if end > from.length {
		return view{}, fmt.Errorf("it ends at byte %d of a buffer of %d", end, from.length)
	}
	if v.ByteStride.value > maxStride {
		return view{}, fmt.Errorf("byteStride %d is over %d", v.ByteStride.value, maxStride)
	}
	data, err := r.readView(from, int(v.ByteOffset.value), end)
	return view{data, int(v.ByteStride.value)}, err
}
