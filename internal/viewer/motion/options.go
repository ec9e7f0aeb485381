package motion

// Turning is how the stick turns the viewer.
type Turning int

// The ways to turn.
const (
	Snap Turning = iota
	Smooth
)

func (t Turning) String() string { return [...]string{"snap", "smooth"}[t] }

// Fastest is the highest speed, which crosses a continent in a minute.
const Fastest = 100_000

// Options are the user's choices about moving.
type Options struct {
	// Speed is in the wearer's own metres a second.
	Speed   float64
	Turning Turning
	// SnapAngle is in degrees, and TurnSpeed in degrees a second.
	SnapAngle, TurnSpeed float64
	// Vignette is how far the view narrows while moving, from 0 to 1.
	Vignette float64
	// WorldScale is how many times its true size the scene looks.
	WorldScale float64

	Fly, Seated, LeftHanded, Haptics bool
	// Hints labels the controls.
	Hints bool
}

// Defaults are the gentlest on the stomach.
func Defaults() Options {
	return Options{Speed: 1.5, SnapAngle: 30, TurnSpeed: 90, Vignette: 0.6, WorldScale: 1, Haptics: true, Hints: true}
}
