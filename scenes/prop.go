package scenes

import "github.com/go-gl/mathgl/mgl32"

// MaxProps is the most props in a frame.
const MaxProps = 128

// Prop is a tapered capsule in world space, drawn for one frame among the
// scene's own things: part of a controller, or of what it points with.
type Prop struct {
	From, To             mgl32.Vec3
	FromRadius, ToRadius float32
	// Colour is linear, and runs from 0 to 1 as displayed, whatever the exposure.
	Colour mgl32.Vec3
}
