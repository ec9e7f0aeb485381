package gltf

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // registers the format with image.Decode
	_ "image/png"  // likewise

	_ "golang.org/x/image/bmp"  // likewise: converters pass it on, and browsers show it
	_ "golang.org/x/image/webp" // likewise

	"vrrender/scenes"
	"vrrender/scenes/gltf/internal/codec"
)

type imageJSON struct {
	Name       string            `json:"name"`
	URI        string            `json:"uri"`
	BufferView optional[integer] `json:"bufferView"`
}

// imageSource opens an image's encoded bytes.
type imageSource func() (*content, error)

// maxPixelsPerByte is deflate's best ratio at one bit a pixel, which JPEG cannot reach.
const maxPixelsPerByte = 1032 * 8

// anySizeHolds is how many pixels a file of any size may have. These formats hold a plain colour in a few bytes.
var anySizeHolds = map[string]int64{"webp": 4096 * 4096, "ktx2": 4096 * 4096}

// image reads only the size.
func (r *reader) image(at place, i imageJSON) (*scenes.Image, error) {
	name := i.label(at.index)
	source, err := r.imageSource(at, i)
	if err != nil {
		return nil, err
	}
	about, err := source.describe()
	size, levels := about.size, about.levels
	if max(size.X, size.Y) > maxImageSide {
		return nil, refusal{fmt.Errorf("%q is %dx%d, over the limit of %d pixels a side", name, size.X, size.Y, maxImageSide)}
	}
	if err != nil {
		return nil, at.forgive(fmt.Errorf("cannot read the texture %q: %w", name, err), leftOut)
	}
	twin, found := r.firstImages[about]
	if found && source.equals(twin.source) {
		return twin.image, nil
	}
	decode := func(into *image.NRGBA) error {
		if err := source.decode(into); err != nil {
			return undecodable(name, err)
		}
		return nil
	}
	result := &scenes.Image{Name: name, Width: size.X, Height: size.Y, Decode: decode}
	if warnOnce := r.warnings.once; levels > 0 { // not r, which would keep the whole file
		result.Encoded = &scenes.Encoded{Levels: levels, Transcode: func(first int, bc7 bool, into []byte) error {
			err := source.transcode(first, levels-first, bc7, into)
			if err != nil {
				warnOnce(undecodable(name, err).Error())
			}
			return err
		}}
	}
	if !found {
		r.firstImages[about] = sourcedImage{source, result}
	}
	return result, nil
}

func undecodable(name string, err error) error {
	return fmt.Errorf("cannot decode the texture %q: %w", name, err)
}

func (i imageJSON) label(index integer) string {
	switch {
	case i.BufferView.present:
		return cmp.Or(i.Name, fmt.Sprintf("bufferViews[%d]", i.BufferView.value))
	case isDataURI(i.URI):
		return cmp.Or(i.Name, fmt.Sprintf("data URI of images[%d]", index))
	}
	return i.URI
}

// imageSource fails for faults of the scene file. Those of the image wait until it
// is opened. A source outlives the load, so it holds on to nothing but its own image.
func (r *reader) imageSource(at place, i imageJSON) (imageSource, error) {
	switch {
	case i.BufferView.present:
		view, err := r.views.get(i.BufferView.value)
		if err != nil {
			return nil, err
		}
		if err := r.budget.spend(len(view.data)); err != nil {
			return nil, err
		}
		data := bytes.Clone(view.data)
		return func() (*content, error) { return openBytes(data), nil }, nil
	case isDataURI(i.URI):
		data, err := decodeDataURI(i.URI)
		return func() (*content, error) { return openBytes(data), nil }, err
	case i.URI != "":
		path, err := r.locate(at, i.URI)
		if err == nil {
			return r.folder.openImage(path)
		}
		return func() (*content, error) { return nil, err }, nil
	}
	return nil, errors.New("it has neither a uri nor a bufferView")
}

// imageDescription is what the two ends of a file tell. Images that share one are most likely copies, which exporters often write.
type imageDescription struct {
	size image.Point
	// levels is zero but for KTX2.
	levels int
	bytes  int64
	tail   [headSize]byte
}

type sourcedImage struct {
	source imageSource
	image  *scenes.Image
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
