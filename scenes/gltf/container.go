package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

// document is the top level of a file's JSON.
type document struct {
	Asset              assetJSON `json:"asset"`
	ExtensionsUsed     []string  `json:"extensionsUsed"`
	ExtensionsRequired []string  `json:"extensionsRequired"`
	Extensions         struct {
		Punctual struct {
			Lights array `json:"lights"`
		} `json:"KHR_lights_punctual"`
	} `json:"extensions"`
	Scene integer `json:"scene"`

	Scenes      array `json:"scenes"`
	Nodes       array `json:"nodes"`
	Cameras     array `json:"cameras"`
	Meshes      array `json:"meshes"`
	Accessors   array `json:"accessors"`
	BufferViews array `json:"bufferViews"`
	Buffers     array `json:"buffers"`
	Materials   array `json:"materials"`
	Textures    array `json:"textures"`
	Samplers    array `json:"samplers"`
	Images      array `json:"images"`
	Animations  array `json:"animations"`
	Skins       array `json:"skins"`
}

const (
	byteOrderMark = "\uFEFF"

	glbMagic        = "glTF"
	glbHeaderSize   = 12 // magic, version, length
	chunkHeaderSize = 8  // length, type
	jsonChunkType   = "JSON"
	binaryChunkType = "BIN\x00"
)

// readSceneFile looks before it reads, as a file of another kind may be huge.
func readSceneFile(path string) ([]byte, error) {
	file, err := openFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	start := bytes.TrimSpace(bytes.TrimPrefix(file.head, []byte(byteOrderMark)))
	if len(start) > 0 && start[0] != '{' && !isGLB(file.head) {
		return nil, errors.New("not glTF: it starts with neither a GLB header nor a JSON object in UTF-8")
	}
	return file.readAll()
}

func isGLB(data []byte) bool { return bytes.HasPrefix(data, []byte(glbMagic)) }

// parseContainer reads either form of the file. Only GLB has a binary chunk.
func parseContainer(data []byte) (doc *document, binaryChunk []byte, err error) {
	text := data
	if isGLB(data) {
		if text, binaryChunk, err = splitGLB(data); err != nil {
			return nil, nil, err
		}
	}
	if bytes.Count(text, []byte(",")) > maxJSONValues {
		return nil, nil, fmt.Errorf("the JSON has more than the limit of %d values", maxJSONValues)
	}
	doc = new(document)
	return doc, binaryChunk, unmarshal(bytes.TrimPrefix(text, []byte(byteOrderMark)), doc)
}

func splitGLB(data []byte) (text, binaryChunk []byte, err error) {
	if len(data) < glbHeaderSize {
		return nil, nil, errors.New("the GLB header is truncated")
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("GLB version %d is not supported, only 2", version)
	}
	length := int(binary.LittleEndian.Uint32(data[8:]))
	if length > len(data) {
		return nil, nil, truncated(len(data), length)
	}
	chunks := data[glbHeaderSize:max(length, glbHeaderSize)]
	kind, text, rest, err := cutChunk(chunks)
	if err != nil {
		return nil, nil, fmt.Errorf("GLB chunk 0: %w", err)
	}
	if kind != jsonChunkType {
		return nil, nil, fmt.Errorf("GLB chunk 0 has type %q instead of JSON", kind)
	}
	text = bytes.TrimRight(text, "\x00") // some exporters pad with zeros instead of spaces
	if len(rest) < chunkHeaderSize {
		return text, nil, nil
	}
	kind, binaryChunk, _, err = cutChunk(rest)
	if err != nil {
		return nil, nil, fmt.Errorf("GLB chunk 1: %w", err)
	}
	if kind != binaryChunkType { // chunks of other types are to be ignored
		return text, nil, nil
	}
	return text, binaryChunk, nil
}

func cutChunk(data []byte) (kind string, content, rest []byte, err error) {
	if len(data) < chunkHeaderSize {
		return "", nil, nil, truncated(len(data), chunkHeaderSize)
	}
	end := chunkHeaderSize + int(binary.LittleEndian.Uint32(data))
	if end > len(data) {
		return "", nil, nil, truncated(len(data), end)
	}
	return string(data[4:chunkHeaderSize]), data[chunkHeaderSize:end], data[end:], nil
}

func truncated(size, declared int) error {
	return fmt.Errorf("truncated: it has %d of %d bytes", size, declared)
}
