package input

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
)

// Ray is where a hand or the mouse points, in the world, and its button.
type Ray struct {
	// These hold only if Present. Direction is a unit vector, and Eye is where the user sees from.
	Origin, Direction, Eye mgl32.Vec3
	Present                bool
	// Pulled holds for the frame in which the button goes down, and Pressed from then on if the tool has claimed it.
	// Released holds for the frame in which such a press ends.
	Pulled, Pressed, Released bool
}

// Claim is what a tool wants of the ray.
type Claim struct {
	// Button takes a press that begins in this frame, which then neither teleports nor turns the view.
	Button bool
	// Reach is how long a beam a hand shows meanwhile, in the world. Zero is a short one.
	Reach float32
	// Hint says in a few words what the button would do.
	Hint string
}

// Tool is something that is done by pointing.
type Tool interface {
	// Use is called once in every frame. It may add to the overlay.
	Use(ray Ray, overlay *scenes.Overlay) Claim
}

// Button hands a trigger's or a mouse's presses to a tool.
type Button struct {
	// Held says that the press which is going on is the tool's.
	Held bool
}

// Offer runs a tool, which may be nil, for a frame in which the button has just been pulled, is down, or is neither.
func (b *Button) Offer(tool Tool, ray Ray, pulled, down bool, overlay *scenes.Overlay) (claim Claim) {
	ray.Pulled = pulled && ray.Present
	ray.Pressed, ray.Released = ray.Pulled || b.Held && down, b.Held && !down
	if tool != nil {
		claim = tool.Use(ray, overlay)
	}
	b.Held = ray.Pressed && (b.Held || claim.Button)
	return claim
}
