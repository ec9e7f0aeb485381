package gltf

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"strings"
)

const (
	pngSignature       = "\x89PNG\r\n\x1a\n"
	jpegStart, jpegEnd = "\xff\xd8", "\xff\xd9"
)

// essentials reads a picture so that faults which spoil no texel pass. Go's decoders refuse them, and browsers do not.
func essentials(picture *content) io.Reader {
	switch {
	case bytes.HasPrefix(picture.head, []byte(jpegStart)):
		return io.MultiReader(picture.fromStart(), strings.NewReader(jpegEnd))
	case bytes.HasPrefix(picture.head, []byte(pngSignature)):
		return withoutMetadata(picture)
	}
	return picture.fromStart()
}

// withoutMetadata leaves out the chunks before a PNG's texels that no decoder needs, as editors leave their checksums stale.
func withoutMetadata(png *content) io.Reader {
	const maxChunks, checksumSize = 64, 4
	parts, at := []io.Reader{strings.NewReader(pngSignature)}, len(pngSignature)
	for range maxChunks {
		var header [8]byte // length, type
		_, err := png.ReadAt(header[:], int64(at))
		kind, end := string(header[4:]), at+len(header)+int(binary.BigEndian.Uint32(header[:]))+checksumSize
		if err != nil || kind == "IDAT" || end > png.size() {
			break
		}
		if slices.Contains([]string{"IHDR", "PLTE", "tRNS"}, kind) {
			parts = append(parts, png.part(at, end))
		}
		at = end
	}
	return io.MultiReader(append(parts, png.part(at, png.size()))...)
}
