package scenes

import "github.com/go-gl/mathgl/mgl32"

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
	// Animated says that the scene's animations set its numbers and its textures' transforms. Its kind stays, and only if it MayGlow can a dark one light up.
	Animated, MayGlow bool
	// These are nil for the common material, which is the cheapest to draw.
	Specular     *Specular
	Clearcoat    *Clearcoat
	Transmission *Transmission
	// Volume matters only with one of the transmissions.
	Volume              *Volume
	DiffuseTransmission *DiffuseTransmission
	Sheen               *Sheen
	Iridescence         *Iridescence
	Anisotropy          *Anisotropy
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

// Volume fills a closed mesh with a medium that bends and absorbs light, as KHR_materials_volume and KHR_materials_dispersion do.
type Volume struct {
	Thickness        float32 // in the mesh's own space
	ThicknessTexture Texture // in green
	// White light has AttenuationColour after AttenuationDistance, in the file's metres. A distance of zero absorbs nothing.
	AttenuationColour   mgl32.Vec3
	AttenuationDistance float32
	IOR                 float32
	Dispersion          float32 // 20 over the Abbe number
}

// DiffuseTransmission is the share of diffuse light that leaves by the other side, as in KHR_materials_diffuse_transmission.
type DiffuseTransmission struct {
	Share         float32
	Colour        mgl32.Vec3
	ShareTexture  Texture // in alpha
	ColourTexture Texture // sRGB
}

// Sheen is the nap of KHR_materials_sheen.
type Sheen struct {
	Colour           mgl32.Vec3
	Roughness        float32
	ColourTexture    Texture // sRGB
	RoughnessTexture Texture // in alpha
}

// Iridescence is the thin film of KHR_materials_iridescence.
type Iridescence struct {
	Strength, IOR      float32
	Thinnest, Thickest float32 // in nanometres
	StrengthTexture    Texture // in red
	ThicknessTexture   Texture // in green, from the thinnest to the thickest
}

// Anisotropy stretches highlights, as KHR_materials_anisotropy does. Its mesh needs tangents.
type Anisotropy struct {
	Strength float32
	Rotation float32 // in radians, from the tangent toward the bitangent
	Texture  Texture // a direction in red and green, and strength in blue
}
