package scenes

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// AlphaMode says what a material's alpha means.
type AlphaMode uint8

// The alpha modes of glTF.
const (
	Opaque AlphaMode = iota
	Masked
	Blended
)

// Material is glTF's metallic-roughness material. Colours are linear, and each
// factor multiplies its texture.
type Material struct {
	BaseColour        mgl32.Vec4
	Metallic          float32
	Roughness         float32
	Emissive          mgl32.Vec3 // in candela per square metre
	NormalScale       float32
	OcclusionStrength float32
	Alpha             AlphaMode
	AlphaCutoff       float32
	DoubleSided       bool

	BaseColourTexture        Texture // sRGB
	MetallicRoughnessTexture Texture // roughness in green, metal in blue
	NormalTexture            Texture
	OcclusionTexture         Texture // in red
	EmissiveTexture          Texture // sRGB

	// Unlit shows the base colour as it is.
	Unlit bool
	// These are nil for the common material, which is the cheapest to draw.
	Specular     *Specular
	Clearcoat    *Clearcoat
	Transmission *Transmission
}

// Specular sets how a dielectric reflects, as KHR_materials_ior and KHR_materials_specular do.
type Specular struct {
	// F0 is the reflectance head on, from the index of refraction and the colour. It is 0.04 for the common material.
	F0 mgl32.Vec3
	// Weight scales the reflection at every angle.
	Weight        float32
	F0Texture     Texture // sRGB
	WeightTexture Texture // in alpha
}

// Clearcoat is the varnish of KHR_materials_clearcoat.
type Clearcoat struct {
	Strength, Roughness, NormalScale float32
	StrengthTexture                  Texture // in red
	RoughnessTexture                 Texture // in green
	NormalTexture                    Texture
}

// Transmission is the share of light that passes through a thin wall, as in KHR_materials_transmission.
type Transmission struct {
	Share        float32
	ShareTexture Texture // in red
}

// Texture is an image as a material uses it. The zero value is no texture.
type Texture struct {
	Image   *Image
	Sampler Sampler
	UVSet   int
	// Transform, if set, maps (u, v, 1) to where the image is read.
	Transform *mgl32.Mat3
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
	// Blocky magnifies to the nearest texel.
	Blocky bool
}
