package motion

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes/raycast"
	"vrrender/visibility"
)

const (
	highestStep = 0.4
	// crown is how far the head reaches above the eyes.
	crown = 0.15
	// sole is the thickness of what may lie on a floor and not count as over it.
	sole = 0.03
	// levelEnough is the cosine of the steepest slope to stand on, about 37°.
	levelEnough = 0.8
	// settleTime is the seconds in which the feet close all but 1/e of the gap to the floor.
	settleTime = 0.1
	// fastestFall is in metres a second.
	fastestFall = 4
	// closeEnough is a gap that can be closed at once, unseen.
	closeEnough = 0.001
)

// ground keeps a walker's feet on the scene's surfaces.
type ground struct {
	index *raycast.Index
	// gap is how far the feet have yet to rise in the world.
	gap float32
	// stoop is how much higher still the floor is, where rising to it would put the head in a ceiling.
	stoop float32
	// adrift says that the feet have been put anywhere, perhaps under the floor that the eyes are over.
	adrift bool
}

func (g ground) cast(origin, direction mgl32.Vec3, reach float32) (raycast.Hit, bool) {
	if g.index == nil {
		return raycast.Hit{}, false
	}
	return g.index.Cast(origin, direction, reach)
}

func isLevel(hit raycast.Hit) bool { return hit.Normal.Y() >= levelEnough }

// headroomLacking is by how much, in the world, the wearer is too tall to stand at a place. What is within some metres of the feet does not count.
func (g ground) headroomLacking(feet mgl32.Vec3, ignored float32, r *room) float32 {
	from := ignored * r.metre
	needed := r.eyeHeight() + crown*r.metre - from
	if ceiling, found := g.cast(feet.Add(visibility.Up.Mul(from)), visibility.Up, max(needed, 0)); found {
		return needed - ceiling.Distance
	}
	return 0
}

// feel finds the floor after a stride by stick or key. Real steps do not
// count, or leaning over a balcony would be a fall.
func (g *ground) feel(r *room) {
	// On stairs the feet lag, so the next step is measured from the one they are rising to.
	above := max(g.gap+g.stoop, 0) + (highestStep+closeEnough)*r.metre
	hit, found := g.cast(r.feet().Add(visibility.Up.Mul(above)), visibility.Up.Mul(-1), math.MaxFloat32)
	if g.adrift && (!found || hit.Distance > 2*above) {
		above = r.eyeHeight()
		hit, found = g.cast(r.eyes(), visibility.Up.Mul(-1), math.MaxFloat32)
	}
	if g.adrift = false; found && isLevel(hit) {
		rise := above - hit.Distance
		g.stoop = min(g.headroomLacking(hit.Position, highestStep, r), max(rise, 0))
		g.gap = rise - g.stoop
	} else {
		g.gap = max(g.gap, 0)
	}
}

// leave forgets the floor that the feet were making for.
func (g *ground) leave() { g.gap, g.stoop, g.adrift = 0, 0, false }

// drift does so for feet that may be on none.
func (g *ground) drift() { g.gap, g.stoop, g.adrift = 0, 0, true }

// walk takes a level stride in the world, and reports whether a wall took most of it.
func (g *ground) walk(r *room, stride mgl32.Vec3) (stopped bool) {
	if g.adrift {
		g.feel(r)
	}
	allowed := g.slide(r, stride)
	r.origin = r.origin.Add(allowed)
	g.feel(r)
	return allowed.Len() < stride.Len()/3
}

// settle eases the feet toward the floor, and reports whether they are falling further than a step.
func (g *ground) settle(r *room, seconds float32) bool {
	rise := g.gap
	if mgl32.Abs(rise) > closeEnough*r.metre {
		rise *= 1 - float32(math.Exp(float64(-seconds/settleTime)))
		rise = max(rise, -fastestFall*r.metre*seconds)
	}
	r.origin[1] += rise
	g.gap -= rise
	return g.gap < -highestStep*r.metre
}
