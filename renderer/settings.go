package renderer

import (
	"vrrender/foveation"
	"vrrender/passes"
	"vrrender/shaders"
)

// AntiAliasing chooses how edges are smoothed.
type AntiAliasing int

// The kinds of anti-aliasing.
const (
	NoAntiAliasing AntiAliasing = iota
	// TAA blends jittered frames, and widens highlights that are smaller than a pixel.
	TAA
)

func (a AntiAliasing) String() string { return [...]string{"off", "taa"}[a] }

// Exposure is automatic unless it is fixed at an EV100.
type Exposure struct {
	Fixed bool
	EV    float64
}

// Settings say how frames are drawn. They own no GPU object.
type Settings struct {
	Culling   passes.Culling
	Mask      bool
	Foveation foveation.Level
	// CustomRings, unless zero, replace those of any level but Off.
	CustomRings foveation.Rings
	// LOD draws far things with fewer triangles.
	LOD bool
	// CompressTextures keeps large textures in BC7.
	CompressTextures bool
	// Insets foveate by drawing fewer pixels, and not by the shading rate alone.
	Insets bool

	Shadows, CacheShadows bool
	// GI is bounced light.
	GI, Reflections, LampShadows bool
	// LightRounds, unless zero, ends the work on bounced light early.
	LightRounds      int
	AmbientOcclusion bool
	Bloom            bool
	AntiAliasing     AntiAliasing
	Exposure         Exposure

	Show passes.Show
}

// Defaults are the settings for a headset.
func Defaults() Settings {
	return Settings{
		Culling: passes.CullOcclusion, Mask: true, Foveation: foveation.Medium, Insets: true, LOD: true, CompressTextures: true,
		Shadows: true, CacheShadows: true, GI: true, Reflections: true, LampShadows: true,
		AmbientOcclusion: true, Bloom: true, AntiAliasing: TAA,
	}
}

// Rings are the angles that foveation goes by.
func (s Settings) Rings() foveation.Rings {
	if s.Foveation != foveation.Off && s.CustomRings.On() {
		return s.CustomRings
	}
	return s.Foveation.Rings()
}

// WantsInsets says that the periphery may have fewer pixels.
func (s Settings) WantsInsets() bool { return s.Insets && s.Foveation != foveation.Off }

func (s Settings) bounces() bool { return s.GI && s.Show.IsLit() }

func (s Settings) traces() bool {
	return (s.GI || s.Reflections || s.LampShadows) && s.Show.IsLit()
}

// FramesToSettle is how many frames a still view takes to stop changing, once the light has.
func (s Settings) FramesToSettle() int {
	switch {
	case !s.Show.IsLit():
		return 1
	case s.AntiAliasing == TAA:
		return passes.JitterPhases
	case !s.Exposure.Fixed:
		return shaders.FramesToOpen
	default:
		return 1
	}
}
