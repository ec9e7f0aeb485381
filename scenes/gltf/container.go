package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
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
		Variants struct {
			Variants array `json:"variants"`
		} `json:"KHR_materials_variants"`
	} `json:"extensions"`
	Scene optional[integer] `json:"scene"`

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

func (*document) needs(property string) bool {
	name, _, _ := strings.Cut(property, ".")
	return slices.Contains([]string{"asset", "extensionsRequired", "nodes", "meshes", "accessors", "bufferViews", "buffers"}, name)
}

const (
	byteOrderMark = "\uFEFF"

	glbMagic        = "glTF"
	glbHeaderSize   = 12 // magic, version, length
	chunkHeaderSize = 8  // length, type
	jsonChunkType   = "JSON"
	binaryChunkType = "BIN\x00"
)

func isGLB(data []byte) bool { return bytes.HasPrefix(data, []byte(glbMagic)) }

// parseContainer reads either form of the file. Only GLB has a binary chunk.
func (r *reader) parseContainer(file *content) (err error) {
	var text []byte
	switch start := bytes.TrimSpace(bytes.TrimPrefix(file.head, []byte(byteOrderMark))); {
	case isGLB(file.head):
		text, r.binaryChunk, err = splitGLB(file)
	case len(start) == 0 || start[0] == '{':
		text, err = file.readAll()
	default: // before anything is read, as a file of another kind may be huge
		err = errors.New("not glTF: it starts with neither a GLB header nor a JSON object in UTF-8")
	}
	if err != nil {
		return err
	}
	if r.binaryChunk != nil {
		r.budget.refund(r.binaryChunk.size()) // reading the scene's own file once is free
	}
	if bytes.Count(text, []byte(",")) > maxJSONValues {
		return fmt.Errorf("the JSON has more than the limit of %d values", maxJSONValues)
	}
	whole := r.place("", 0)
	text, r.doc = bytes.TrimPrefix(text, []byte(byteOrderMark)), new(document)
	err = parse(whole, text, r.doc)
	if broken, ok := errors.AsType[syntaxError](err); ok && broken.atNonNumber {
		r.doc = new(document)
		mended, count := withoutNonNumbers(text)
		if err = parse(whole, mended, r.doc); err == nil {
			r.warnings.nonNumbers = nonNumbers{count, broken.Error() + "; NaN and Infinity are read as null"}
		}
	}
	return err
}

func splitGLB(file *content) (text []byte, binaryChunk *content, err error) {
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
	return text, chunk, nil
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
