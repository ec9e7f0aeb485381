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
	ByteOffset integer           `json:"byteOffset"`
	ByteLength integer           `json:"byteLength"`
	ByteStride integer           `json:"byteStride"`

	Extensions viewExtensionsJSON `json:"extensions"`
}

// view is a part of a buffer. Its stride is 0 where elements are packed.
type view struct {
	data   []byte
	stride int
}

const maxStride = 252

func (r *reader) buffer(buffer bufferJSON) (data []byte, err error) {
	switch {
	case isDataURI(buffer.URI):
		data, err = decodeDataURI(buffer.URI)
	case buffer.URI != "":
		if data, err = r.bufferFile(buffer); err != nil {
			err = fmt.Errorf("%q: %w", buffer.URI, err)
		}
	case r.binaryChunk != nil:
		data = r.binaryChunk
	default:
		err = errors.New("it has no uri, and the file has no binary chunk")
	}
	if err != nil {
		return nil, err
	}
	if len(data) < int(buffer.ByteLength) {
		return nil, truncated(len(data), int(buffer.ByteLength))
	}
	return data[:buffer.ByteLength], nil
}

// bufferFile reads a file once, however many buffers name it.
func (r *reader) bufferFile(buffer bufferJSON) ([]byte, error) {
	path, err := r.folder.locate(buffer.URI)
	if err != nil {
		return nil, err
	}
	if data, done := r.bufferFiles[path]; done {
		return data, nil
	}
	file, err := openFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	size := int(file.Size())
	if size < int(buffer.ByteLength) {
		return nil, truncated(size, int(buffer.ByteLength))
	}
	r.budget.earn(int(buffer.ByteLength))
	if err := r.budget.spend(size); err != nil {
		return nil, err
	}
	r.bufferFiles[path], err = file.readAll()
	return r.bufferFiles[path], err
}

func (r *reader) view(v viewJSON) (view, error) {
	if compressed := v.Extensions.meshopt(); compressed != nil {
		return r.meshoptView(v, compressed)
	}
	data, err := r.buffers.require("buffer", v.Buffer)
	if err != nil {
		return view{}, err
	}
	end := int(v.ByteOffset + v.ByteLength)
	if end > len(data) {
		return view{}, fmt.Errorf("it ends at byte %d of a buffer of %d", end, len(data))
	}
	if v.ByteStride > maxStride {
		return view{}, fmt.Errorf("byteStride %d is over %d", v.ByteStride, maxStride)
	}
	return view{data[v.ByteOffset:end], int(v.ByteStride)}, nil
}
