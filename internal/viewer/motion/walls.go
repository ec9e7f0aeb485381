package motion

import (
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

const (
	// girth is how near to a wall a stride may bring the body.
	girth = 0.25
	// waist is the height from which things are in the way. Tables and stairs stay below it.
	waist = 0.8
	// The view begins to fade with a surface so near to the head, and is gone when that would cut the eyes.
	fadeFrom, fadeTo = 0.11, 0.05
	// thickestWall is the furthest apart that the two sides of one are looked for.
	thickestWall = 1.2
)

// slide is collide-and-slide: it returns what walls leave of a level stride in the world.
func (g *ground) slide(r *room, stride mgl32.Vec3) mgl32.Vec3 {
	if g.index == nil || g.encloses(r.eyes(), r.metre) { // somebody who has stepped into a wall may leave it
		return stride
	}
	const corner = 3 // walls
	for range corner {
		excess := g.excess(r, stride)
		if excess.Len() < closeEnough*r.metre/10 {
			return stride
		}
		stride = stride.Sub(excess)
	}
	return mgl32.Vec3{}
}

// excess is the part of a stride that would take the body furthest into a wall. Feelers go ahead, and half-way to either side.
func (g *ground) excess(r *room, stride mgl32.Vec3) (most mgl32.Vec3) {
	length := stride.Len()
	if length == 0 {
		return most
	}
	ahead, radius := stride.Mul(1/length), girth*r.metre
	aside, floor := ahead.Cross(visibility.Up), r.feet().Add(visibility.Up.Mul(max(g.gap, 0)))
	low := min(waist*r.metre, r.eyeHeight())
	for _, height := range [...]float32{low, (low + r.eyeHeight()) / 2, r.eyeHeight()} {
		from := floor.Add(visibility.Up.Mul(height))
		for _, side := range [...]float32{0, -1, 1} {
			reach := 1.45 * radius
			if side == 0 {
				reach += length
			}
			hit, found := g.cast(from, ahead.Add(aside.Mul(side)), reach)
			if !found || mgl32.Abs(hit.Normal.Y()) >= levelEnough {
				continue
			}
			out := mgl32.Vec3{hit.Normal.X(), 0, hit.Normal.Z()}.Normalize()
			if beyond := -stride.Dot(out) - max(from.Sub(hit.Position).Dot(out)-radius, 0); beyond > most.Len() {
				most = out.Mul(-beyond)
			}
		}
	}
	return most
}

var axes = [...]mgl32.Vec3{visibility.Right, visibility.Up, visibility.Forward}

// encloses reports whether a point is between the inner sides of one wall or slab.
func (g *ground) encloses(point mgl32.Vec3, metre float32) bool {
	for _, axis := range axes {
		if one, found := g.cast(point, axis, thickestWall*metre); found && one.Back {
			other, found := g.cast(point, axis.Mul(-1), thickestWall*metre-one.Distance)
			if found && other.Back && other.Instance == one.Instance {
				return true
			}
		}
	}
	return false
}

// buried is how far the view should have faded, from 0 to 1.
func (g *ground) buried(r *room) float32 {
	eyes, nearest := r.eyes(), fadeFrom*r.metre
	if g.encloses(eyes, r.metre) {
		return 1
	}
	for _, axis := range axes {
		for _, way := range [...]float32{1, -1} {
			if hit, found := g.cast(eyes, axis.Mul(way), nearest); found {
				nearest = hit.Distance
			}
		}
	}
	return min((fadeFrom*r.metre-nearest)/((fadeFrom-fadeTo)*r.metre), 1)
}
