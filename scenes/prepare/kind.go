package prepare

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/shaders"
)

// Kind is what decides which passes draw an instance, and with which pipeline.
type Kind struct {
	MaterialKind
	Topology         scenes.Topology
	Moving, Mirrored bool
}

// MaterialKind is the material's part of that.
type MaterialKind struct {
	Alpha                                               scenes.AlphaMode
	Emissive, Unlit, SpecularOrClearcoat, Transmits     bool
	Sheen, Iridescent, Anisotropic, Translucent, Volume bool
	DoubleSided                                         bool
	// Dense says that it can be seen through, but that parts of it may be opaque enough to cast a shadow.
	Dense bool
}

func kindOf(instance *scenes.Instance, material MaterialKind) Kind {
	return Kind{material, instance.Mesh.Topology, instance.Motion != nil, mirrors(instance.Transform)}
}

func materialKindOf(m *scenes.Material) MaterialKind {
	k := MaterialKind{Alpha: m.Alpha, Unlit: m.Unlit, DoubleSided: m.DoubleSided}
	if !m.Unlit {
		k.Emissive, k.SpecularOrClearcoat, k.Transmits = m.Emissive != mgl32.Vec3{} || m.MayGlow, m.Specular != nil || m.Clearcoat != nil, m.Transmission != nil
		k.Sheen, k.Iridescent, k.Anisotropic, k.Translucent = m.Sheen != nil, m.Iridescence != nil, m.Anisotropy != nil, m.DiffuseTransmission != nil
		k.Volume = m.Volume != nil && (k.Transmits || k.Translucent)
	}
	// A cached shadow would not follow an animation.
	k.Dense = (k.Alpha == scenes.Blended || k.Transmits) && !m.Animated && mostOpacity(m, k) >= shaders.CastingOpacity
	return k
}

// mostOpacity is the greatest that shadow_cutout.frag may find, whatever the textures hold.
func mostOpacity(m *scenes.Material, k MaterialKind) float32 {
	opacity := float32(1)
	if k.Alpha == scenes.Blended {
		opacity = m.BaseColour[3]
	}
	if k.Transmits && m.Transmission.ShareTexture.Image == nil {
		opacity *= 1 - m.Transmission.Share*(1-m.Metallic)
	}
	return opacity
}

func mirrors(transform mgl32.Mat4) bool {
	return axis(&transform, 0).cross(axis(&transform, 1)).dot(axis(&transform, 2)) < 0
}

// rank puts what moves last, where one copy can rewrite it, and solid instances before those with holes, which they may hide.
func (k Kind) rank() uint32 {
	rank := flag(k.Moving)<<4 | uint32(k.Alpha)<<2 | uint32(k.Topology)
	for _, on := range [...]bool{
		k.Emissive, k.Unlit, k.SpecularOrClearcoat, k.Transmits, k.Sheen, k.Iridescent, k.Anisotropic, k.Translucent, k.Volume, k.Dense, k.DoubleSided, k.Mirrored,
	} {
		rank = rank<<1 | flag(on)
	}
	return rank
}

// Cutout says that its alpha makes holes in it.
func (k Kind) Cutout() bool { return k.Alpha == scenes.Masked }

// Blends says that it is drawn by order-independent transparency. Glass is not, whatever its alpha.
func (k Kind) Blends() bool { return k.Alpha == scenes.Blended && !k.Transmits }

// SeeThrough says that what is behind it shows.
func (k Kind) SeeThrough() bool { return k.Blends() || k.Transmits }

// Solid says the opposite, and so that it goes in the G-buffer.
func (k Kind) Solid() bool { return !k.SeeThrough() }

// ForwardShaded says that it is solid, but that the G-buffer cannot hold all of its material.
func (k Kind) ForwardShaded() bool {
	return k.Solid() && (k.Unlit || k.SpecularOrClearcoat || k.Sheen || k.Iridescent || k.Anisotropic || k.Translucent)
}

// StopsRays says that it is in the trees, and so blocks lamps and bounced light, and shows in reflections.
// An unlit blend does not, being most often a flame or a halo around a lamp.
func (k Kind) StopsRays() bool { return k.CastsShadow() && (k.Solid() || !k.Unlit) }

// TintsSun says that it lets a part of the sun through. An unlit blend lets it all through.
func (k Kind) TintsSun() bool { return k.SeeThrough() && !k.Unlit && k.Topology == scenes.Triangles }

// CastsShadow says that it is drawn into the sun's maps.
func (k Kind) CastsShadow() bool { return (k.Solid() || k.Dense) && k.Topology == scenes.Triangles }
