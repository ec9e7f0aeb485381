package prepare

import (
	"image"
	"slices"

	"vrrender/scenes"
)

const (
	smallestCompressed = 512 * 512
	// largestError is the mean squared error of 40 dB.
	largestError = 255 * 255 / 1e4
)

// Image is a picture on its way to the device, yet to be decoded.
type Image struct {
	Name string
	SRGB bool
	// Compress asks for a byte a texel, in place of four.
	Compress bool
	// Dropped is how many of its finest mipmaps are left out.
	Dropped int

	fullSize image.Point
	decode   func(texels []byte) error
	encoded  *scenes.Encoded
	// hasNormals says that red and alpha are a normal map's.
	hasNormals bool
	// Texels with less alpha than this are never seen.
	clearBelow byte
	cuts       []alphaCut
}

// Size is that of the finest level that is kept.
func (i *Image) Size() image.Point { return levelSize(i.fullSize, i.Dropped) }

func levelSize(size image.Point, level int) image.Point {
	return image.Pt(max(size.X>>level, 1), max(size.Y>>level, 1))
}

// HasClearTexels reports whether its alpha cuts or blends a material.
func (i *Image) HasClearTexels() bool { return i.clearBelow > 0 }

// DecodeBytes is the room that Decode needs.
func (i *Image) DecodeBytes() int { return 4 * i.fullSize.X * i.fullSize.Y }

// Decode writes the finest level that is kept at the start of texels, in four bytes each.
func (i *Image) Decode(texels []byte) error {
	err := i.decode(texels[:i.DecodeBytes()])
	if i.clearBelow > 0 && err == nil {
		bleed(texels, i.fullSize, i.clearBelow)
		for n := range i.cuts {
			i.cuts[n].measure(texels, i.fullSize, levelSize(i.fullSize, i.Dropped+1))
		}
	}
	for level := 0; level < i.Dropped && err == nil; level++ {
		halve(texels, levelSize(i.fullSize, level), i.SRGB)
	}
	return err
}

// OwnLevels counts the kept levels that its file has. It is zero if mipmaps must be made, as they are where clear texels may have darkened them.
func (i *Image) OwnLevels() int {
	if i.encoded == nil || i.clearBelow > 0 || i.encoded.Levels-i.Dropped < 2 {
		return 0
	}
	return i.encoded.Levels - i.Dropped
}

// Transcode writes those levels, one after another.
func (i *Image) Transcode(levels []byte) error {
	return i.encoded.Transcode(i.Dropped, i.Compress, levels)
}

// Plain returns the image as it is to be tried again: decoded, uncompressed, and with mipmaps to be made.
func (i Image) Plain() Image {
	i.Compress, i.encoded = false, nil
	return i
}

// Tolerates reports whether compression with these mean squared errors leaves it at 40 dB. Its colour and its
// alpha, or else the two maps that are packed in it, each must be. What was compressed in its file stays so.
func (i *Image) Tolerates(e [4]float64) bool {
	if i.hasNormals {
		return max(e[0]+e[3], e[1]+e[2])/2 <= largestError
	}
	return i.encoded != nil || max((e[0]+e[1]+e[2])/3, e[3]) <= largestError
}

// Bytes is about what it takes on the device, with its mipmaps.
func (i *Image) Bytes() int {
	size, bytesPerTexel := i.Size(), 4
	if i.Compress {
		size, bytesPerTexel = size.Add(image.Pt(3, 3)).Div(4).Mul(4), 1
	}
	return size.X * size.Y * bytesPerTexel * 4 / 3
}

// Fit drops the finest mipmaps of the largest images, until all of them fit in a number of bytes. It returns those left over.
func Fit(images []*Image, room int) int {
	area := func(i *Image) int { return i.Size().X * i.Size().Y }
	for _, i := range images {
		room -= i.Bytes()
	}
	for room < 0 && len(images) > 0 {
		largest := area(slices.MaxFunc(images, func(a, b *Image) int { return area(a) - area(b) }))
		if largest == 1 {
			break
		}
		for _, i := range images {
			if room < 0 && 2*area(i) > largest {
				room += i.Bytes()
				i.Dropped++
				room -= i.Bytes()
			}
		}
	}
	return room
}
