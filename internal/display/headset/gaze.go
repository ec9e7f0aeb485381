package headset

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/native/xr"
	"vrrender/visibility"
)

// Each move of a view's gaze refills the rate map, so small ones are left out. These are in radians.
const (
	// cantNoise is the wobble of an eye's pose on the head.
	cantNoise = 0.002
	// gazeStep, two degrees, is far inside the sharp region.
	gazeStep = 0.035
)

// blink is how long a gaze is held after the tracker loses it.
const blink = 400 * time.Millisecond

// sighting is where the eye tracker says that the wearer looks, in the head's space.
type sighting struct {
	found     bool
	direction mgl32.Vec3
}

// aimGaze points the views' gaze where the wearer looks, or else straight ahead.
func (t *tracker) aimGaze(seen sighting, at xr.Time) {
	direction, step := visibility.Forward, float32(cantNoise)
	if seen.found {
		direction, step, t.holdGazeUntil = seen.direction, gazeStep, at+xr.Time(blink)
	}
	holds := !seen.found && at < t.holdGazeUntil
	for eye := range t.views {
		view, toEye := &t.views[eye], pose(t.onHead[eye].Pose).Orientation.Conjugate()
		view.Ahead = toEye.Rotate(visibility.Forward)
		if inEye := toEye.Rotate(direction); !holds && inEye.Sub(view.Gaze).Len() > step {
			view.Gaze = inEye
		}
	}
}
