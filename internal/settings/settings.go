// Package settings holds all that the user can change while the program runs.
// One table, in fields.go, drives the flags, the settings file and the panel.
package settings

import (
	"vrrender/internal/display"
	"vrrender/internal/viewer/motion"
	"vrrender/renderer"
)

// Settings own no GPU object, and can be copied and compared.
type Settings struct {
	Render  renderer.Settings
	Scale   Scale
	Mirror  display.Mirrored
	Motion  motion.Options
	Headset display.Preferences
	// Floor stands a lone product on one.
	Floor bool
	// ForceMono shows both eyes the same view, which tells stereo faults from others.
	ForceMono bool
}

// Scale is a factor on the recommended size of an eye. Under Auto the factor is 1, to start from.
type Scale struct {
	Auto   bool
	Factor float64
}

// Defaults are the settings for a headset.
func Defaults() Settings {
	return Settings{
		Render:  renderer.Defaults(),
		Floor:   true,
		Scale:   Scale{Factor: 1},
		Motion:  motion.Defaults(),
		Headset: display.Preferences{EyeTracking: true, SubmitDepth: true},
	}
}
