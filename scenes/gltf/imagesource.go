package gltf

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format

	_ "golang.org/x/image/bmp"  // registers the format, which converters pass on and browsers show
	_ "golang.org/x/image/webp" // registers the format

	"vrrender/scenes/gltf/internal/codec"
)

// imageSource opens an image's encoded bytes.
type imageSource func() (*content, error)

// maxPixelsPerByte is deflate's best ratio at one bit a pixel, which JPEG cannot reach.
const maxPixelsPerByte = 1032 * 8

// anySizeHolds is how many pixels a file of any size may have. These formats hold a plain colour in a few bytes.
var anySizeHolds = map[string]int64{"webp": 4096 * 4096, "ktx2": 4096 * 4096}

// imageDescription is what the two ends of a file tell. Images that share one are most likely copies, which exporters often write.
type imageDescription struct {
	size image.Point
	// levels is zero but for KTX2.
	levels int
	bytes  int64
	tail   [headSize]byte
}

func (open imageSource) describe() (d imageDescription, err error) {
	encoded, err := open()
	if err != nil {
		return d, err
	}
	defer encoded.Close()
	d.levels, d.bytes = codec.KTX2Levels(encoded.fromStart()), encoded.Size()
	_, _ = encoded.ReadAt(d.tail[:], max(d.bytes-headSize, 0)) // a short file leaves zeros
	d.size, err = declaredSize(encoded)
	return d, err
}

func (open imageSource) readAll() ([]byte, error) {
	encoded, err := open()
	if err != nil {
		return nil, err
	}
	defer encoded.Close()
	return encoded.readAll()
}

func (open imageSource) equals(other imageSource) bool {
	these, err := open.readAll()
	those, otherErr := other.readAll()
	return err == nil && otherErr == nil && bytes.Equal(these, those)
}

func (open imageSource) transcode(first, count int, bc7 bool, into []byte) error {
	stream, err := open.readAll()
	if err != nil {
		return err
	}
	return codec.TranscodeKTX2(stream, first, count, bc7, into)
}

// declaredSize returns what the header says, even if it then finds that impossible.
func declaredSize(encoded *content) (image.Point, error) {
	config, format, err := image.DecodeConfig(essentials(encoded))
	size := image.Pt(config.Width, config.Height)
	switch pixels := int64(size.X) * int64(size.Y); {
	case errors.Is(err, image.ErrFormat):
		return size, errors.New("not PNG, JPEG, WebP, KTX2 or BMP")
	case err != nil:
		return size, err
	case pixels == 0 || pixels > max(encoded.Size()*maxPixelsPerByte, anySizeHolds[format]):
		return size, fmt.Errorf("%d bytes cannot be a picture of %dx%d", encoded.Size(), size.X, size.Y)
	}
	return size, nil
}

func (open imageSource) decode(into *image.NRGBA) error {
	encoded, err := open()
	if err != nil {
		return err
	}
	defer encoded.Close()
	size, err := declaredSize(encoded) // again, as the file may have changed since the load
	if err != nil {
		return err
	}
	if wanted := into.Rect.Size(); size != wanted {
		return fmt.Errorf("it is %dx%d instead of %dx%d", size.X, size.Y, wanted.X, wanted.Y)
	}
	picture, format, err := image.Decode(essentials(encoded))
	if err != nil {
		return err
	}
	if _, lossless := picture.(*image.NRGBA); format == "webp" && !lossless {
		codec.CopyLossyWebP(into, picture)
	} else {
		copyPixels(into, picture)
	}
	return nil
}
