package gltf

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"

	"vrrender/scenes"
)

type imageJSON struct {
	Name       string            `json:"name"`
	URI        string            `json:"uri"`
	BufferView optional[integer] `json:"bufferView"`
}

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

type sourcedImage struct {
	source imageSource
	image  *scenes.Image
}
