package scenes

import "github.com/go-gl/mathgl/mgl32"

// MaxProps is the most props in a frame.
const MaxProps = 192

// Overlay is what is drawn for one frame besides the scene. Its places are in the world.
// Its colours are linear, and run from 0 to 1 as displayed, whatever the exposure.
type Overlay struct {
	Props []Prop
	// Lines and labels lie over everything, keep their size to the eye, and are in no screenshot.
	Lines  []Line
	Labels []Label
}

// Clear empties it for the next frame, and keeps its memory.
func (o *Overlay) Clear() { o.Props, o.Lines, o.Labels = o.Props[:0], o.Lines[:0], o.Labels[:0] }

// Prop is a tapered capsule among the scene's own things: part of a controller, or of what it points with.
type Prop struct {
	From, To             mgl32.Vec3
	FromRadius, ToRadius float32
	Colour               mgl32.Vec3
	// OverScene says that the scene does not hide it, and InFront that a headset's panel does not either.
	OverScene, InFront bool
}

// Line is a thin stroke, or a dot if its ends are one.
type Line struct {
	From, To, Colour mgl32.Vec3
	// Faded runs from 0 to 1, where it is gone.
	Faded float32
}

// Label is text on a dark plate that faces the viewer.
type Label struct {
	// Text may have several lines. A tab parts a line into two columns, of which the first is highlighted.
	Text string
	At   mgl32.Vec3
	// Pivot is the point of the plate that is put there: from -1 to 1, rightward and upward. Beyond that it leaves a gap.
	Pivot mgl32.Vec2
	// Colour is the text's. Zero is white.
	Colour mgl32.Vec3
	// Faded runs from 0 to 1, where it is gone.
	Faded float32
}
