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

// openSceneFile looks before anything is read, as a file of another kind may be huge.
func openSceneFile(path string) (*content, error) {
	file, err := openFile(path)
	if err != nil {
		return nil, err
	}
	start := bytes.TrimSpace(bytes.TrimPrefix(file.head, []byte(byteOrderMark)))
	if len(start) > 0 && start[0] != '{' && !isGLB(file.head) {
		return nil, errors.Join(errors.New("not glTF: it starts with neither a GLB header nor a JSON object in UTF-8"), file.Close())
	}
	return file, nil
}

func isGLB(data []byte) bool { return bytes.HasPrefix(data, []byte(glbMagic)) }

// parseContainer reads either form of the file. Only GLB has a binary chunk.
func parseContainer(file *content) (doc *document, binaryChunk *buffer, err error) {
	var text []byte
	if isGLB(file.head) {
		text, binaryChunk, err = splitGLB(file)
	} else {
		text, err = file.readAll()
	}
	if err != nil {
		return nil, nil, err
	}
	if bytes.Count(text, []byte(",")) > maxJSONValues {
		return nil, nil, fmt.Errorf("the JSON has more than the limit of %d values", maxJSONValues)
	}
	doc = new(document)
	return doc, binaryChunk, unmarshal(bytes.TrimPrefix(text, []byte(byteOrderMark)), doc)
}

func splitGLB(file *content) (text []byte, binaryChunk *buffer, err error) {
	if len(file.head) < glbHeaderSize {
		return nil, nil, errors.New("the GLB header is truncated")
	}
	if version := binary.LittleEndian.Uint32(file.head[4:]); version != 2 {
		return nil, nil, fmt.Errorf("GLB version %d is not supported, only 2", version)
	}
	length := int(binary.LittleEndian.Uint32(file.head[8:]))
	if length > file.size() {
		return nil, nil, truncated(file.size(), length)
	}
	kind, chunk, rest, err := cutChunk(file.part(glbHeaderSize, max(length, glbHeaderSize)))
	if err != nil {
		return nil, nil, fmt.Errorf("GLB chunk 0: %w", err)
	}
	if kind != jsonChunkType {
		return nil, nil, fmt.Errorf("GLB chunk 0 has type %q instead of JSON", kind)
	}
	text, err = chunk.readAll()
	text = bytes.TrimRight(text, "\x00") // some exporters pad with zeros instead of spaces
	if err != nil || rest.size() < chunkHeaderSize {
		return text, nil, err
	}
	if kind, chunk, _, err = cutChunk(rest); err != nil {
		return nil, nil, fmt.Errorf("GLB chunk 1: %w", err)
	}
	if kind != binaryChunkType { // chunks of other types are to be ignored
		return text, nil, nil
	}
	return text, newBuffer(chunk), nil
}

func cutChunk(from *content) (kind string, chunk, rest *content, err error) {
	if from.size() < chunkHeaderSize {
		return "", nil, nil, truncated(from.size(), chunkHeaderSize)
	}
	header, err := from.part(0, chunkHeaderSize).readAll()
	if err != nil {
		return "", nil, nil, err
	}
	end := chunkHeaderSize + int(binary.LittleEndian.Uint32(header))
	if end > from.size() {
		return "", nil, nil, truncated(from.size(), end)
	}
	return string(header[4:]), from.part(chunkHeaderSize, end), from.part(end, from.size()), nil
}

func truncated(size, declared int) error {
	return fmt.Errorf("truncated: it has %d of %d bytes", size, declared)
}
