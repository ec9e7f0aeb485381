package codec

import (
	"bytes"
	_ "embed" // for the library
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math/bits"

	"vrrender/scenes/internal/sandbox"
)

//go:embed wasm/basis.wasm
var basisBinary []byte

var basis = sandbox.NewLibrary(basisBinary, sandbox.Exports{Initialise: "_initialize", Allocate: "malloc"}, nil)

const ktx2Identifier = "\xABKTX 20\xBB\r\n\x1A\n"

func init() { image.RegisterFormat("ktx2", ktx2Identifier, decodeKTX2, decodeKTX2Config) }

// ktx2Header is the start of a file.
type ktx2Header struct {
	Identifier                          [len(ktx2Identifier)]byte
	VkFormat, TypeSize                  uint32
	Width, Height, Depth, Layers, Faces uint32
	Levels                              uint32
}

func decodeKTX2Config(file io.Reader) (image.Config, error) {
	var header ktx2Header
	switch err := binary.Read(file, binary.LittleEndian, &header); {
	case err != nil:
		return image.Config{}, err
	case header.VkFormat != 0:
		return image.Config{}, fmt.Errorf("KTX2 with vkFormat %d is neither ETC1S nor UASTC", header.VkFormat)
	case header.Depth != 0 || header.Layers > 1 || header.Faces != 1:
		return image.Config{}, errors.New("the KTX2 file is not a single 2D image")
	}
	return image.Config{ColorModel: color.NRGBAModel, Width: int(header.Width), Height: int(header.Height)}, nil
}

// decodeKTX2 transcodes the largest level. As with any format, the caller vets its size first.
func decodeKTX2(file io.Reader) (image.Image, error) {
	stream, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	config, err := decodeKTX2Config(bytes.NewReader(stream))
	if err != nil {
		return nil, err
	}
	picture := image.NewNRGBA(image.Rect(0, 0, config.Width, config.Height))
	return picture, TranscodeKTX2(stream, 0, 1, false, picture.Pix)
}

// KTX2Levels is how many mipmaps a file claims, up to what its size allows. It is zero for any other format.
func KTX2Levels(file io.Reader) int {
	var header ktx2Header
	if binary.Read(file, binary.LittleEndian, &header) != nil || string(header.Identifier[:]) != ktx2Identifier {
		return 0
	}
	return min(int(header.Levels), bits.Len32(max(header.Width, header.Height)))
}

// TranscodeKTX2 writes a run of levels, one after another, as BC7 or else RGBA. It fails unless they just fill the bytes.
func TranscodeKTX2(stream []byte, first, count int, bc7 bool, into []byte) error {
	asBC7 := 0
	if bc7 {
		asBC7 = 1
	}
	// Beside the output there may be UASTC blocks, of a byte a pixel, freed of Zstandard.
	return basis.Run(len(stream)+len(into)*(3+3*asBC7)/2, func(s *sandbox.Sandbox) {
		output := s.Allocate(len(into))
		s.Require(s.Call("transcode", s.Put(stream), len(stream), first, count, asBC7, output, len(into)) != 0, sandbox.ErrDamaged)
		copy(into, s.Bytes(output, len(into)))
	})
}
