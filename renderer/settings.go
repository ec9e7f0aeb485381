package renderer

import (
	"vrrender/foveation"
	"vrrender/passes"
)

// Culling says which instances are left undrawn.
type Culling int

// The kinds of culling.
const (
	CullNothing Culling = iota
	// CullFrustum leaves out what neither eye's frustum touches.
	CullFrustum
)

func (c Culling) String() string { return [...]string{"off", "frustum"}[c] }

// Settings say how frames are drawn. They own no GPU object.
type Settings struct {
	Culling   Culling
	Mask      bool
	Foveation foveation.Level
	Show      passes.Show
}

// Defaults are the settings for a headset.
func Defaults() Settings {
	return Settings{Culling: CullFrustum, Mask: true, Foveation: foveation.Medium}
}

// FramesToSettle is how many frames a still view takes to stop changing.
func (s Settings) FramesToSettle() int { return 1 }
