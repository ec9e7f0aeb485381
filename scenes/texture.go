package scenes

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// Texture is an image as a material uses it. The zero value is no texture.
type Texture struct {
	Image   *Image
	Sampler Sampler
	UVSet   int
	// Transform, if set, maps (u, v, 1) to where the image is read.
	Transform *mgl32.Mat3
	// Turn is the radians from the mesh's tangent, toward its bitangent, to the tangent that a normal map is meant for.
	Turn float32
}

// Image is a picture that is decoded only on its way to the GPU, so that a
// scene never holds all of its pixels at once.
type Image struct {
	Name          string
	Width, Height int
	// Decode fills a picture of the image's size. Any goroutine may call it, again and again.
	Decode func(into *image.NRGBA) error
	// Encoded is nil unless its file is compressed for GPUs already.
	Encoded *Encoded
}

// Encoded is the mipmaps of a KTX2 file.
type Encoded struct {
	Levels int
	// Transcode writes the levels from first on, one after another, as BC7 or else RGBA. They must just fill the bytes.
	Transcode func(first int, bc7 bool, into []byte) error
}

// Wrap says what lies outside a texture.
type Wrap uint8

// The wrap modes of glTF.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Sampler says how a texture is read. Its zero value repeats and filters smoothly.
type Sampler struct {
	WrapU, WrapV Wrap
	// Nearest magnifies to the nearest texel.
	Nearest bool
	Minify  Minification
}

// Minification is glTF's minFilter. Its zero value is LINEAR_MIPMAP_LINEAR.
type Minification struct {
	// Nearest takes the nearest texel of a level.
	Nearest bool
	Mipmaps Mipmaps
}

// Mipmaps says which levels of a texture are read.
type Mipmaps uint8

// The two nearest, the nearest, or the finest alone.
const (
	BlendedMipmaps Mipmaps = iota
	NearestMipmap
	NoMipmaps
)
