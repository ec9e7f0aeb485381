// Package scenes holds what is drawn: meshes, materials and lights in glTF's
// units and axes. A scene owns no GPU object, so it outlives a device.
package scenes

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes/sky"
	"vrrender/visibility"
)

// Scene is a flat list of things in world space. Instances that point at one
// mesh, material or image share its GPU memory.
type Scene struct {
	Instances []Instance
	Lights    []Light
	// Sky surrounds and lights the scene, or is nil for a clear day that follows the sun.
	Sky *sky.Panorama
	// Start is where a visit begins, or nil to let Viewpoint choose.
	Start *Viewpoint
	// Files are those that the scene's own file refers to.
	Files []string
}

// Instance is one placement of a mesh.
type Instance struct {
	Mesh     *Mesh
	Material *Material
	// Transform may scale unevenly, and mirror.
	Transform mgl32.Mat4
}

// Bounds is the instance's box in world space.
func (i Instance) Bounds() visibility.Box { return i.Mesh.Bounds.Transformed(i.Transform) }

// Mesh is a non-empty list of counter-clockwise triangles. Each attribute is
// nil or has one finite value for each position; Normals is never nil.
type Mesh struct {
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3
	// Tangents have the bitangent's sign in W. A normal map needs them.
	Tangents []mgl32.Vec4
	UVs      [2][]mgl32.Vec2
	// Colours are linear, and multiply the base colour.
	Colours []mgl32.Vec4
	Indices []uint32
	Bounds  visibility.Box
}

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
}

// Texture is an image as a material uses it. The zero value is no texture.
type Texture struct {
	Image   *Image
	Sampler Sampler
	UVSet   int
}

// Image is a picture that is decoded only on its way to the GPU, so that a
// scene never holds all of its pixels at once.
type Image struct {
	Name          string
	Width, Height int
	// Decode fills a picture of the image's size. Any goroutine may call it, again and again.
	Decode func(into *image.NRGBA) error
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

// LightKind is one of the lights of KHR_lights_punctual.
type LightKind uint8

// The kinds of light.
const (
	Sun LightKind = iota
	Point
	Spot
)

// Light is a punctual light in world space.
type Light struct {
	Kind LightKind
	// Intensity is colour times lux for a sun, and times candela for the others.
	Intensity mgl32.Vec3
	Position  mgl32.Vec3
	// Direction is the unit vector along which a sun or a spot shines.
	Direction mgl32.Vec3
	// Range is where the light ends, or 0 for nowhere.
	Range float32
	// InnerCone and OuterCone are the half angles between which a spot fades.
	InnerCone, OuterCone float32
}

// Viewpoint is a place for the head, and a point that it faces.
type Viewpoint struct {
	Position, LookAt mgl32.Vec3
}

// Merge adds everything in other. The first scene to name a start keeps it.
func (s *Scene) Merge(other *Scene) {
	s.Instances = append(s.Instances, other.Instances...)
	s.Lights = append(s.Lights, other.Lights...)
	s.Files = append(s.Files, other.Files...)
	if s.Start == nil {
		s.Start = other.Start
	}
}

// Bounds is the box around every instance.
func (s *Scene) Bounds() visibility.Box {
	box := visibility.BoxAround()
	for _, instance := range s.Instances {
		box = box.Union(instance.Bounds())
	}
	return box
}
