package window

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"vrrender/visibility"
)

const (
	// An orbit turns faster than a look does, so that one drag across the window goes all the way round.
	orbitPerLook  = 2
	zoomPerNotch  = 0.85
	closestOrbit  = 2 * visibility.Near
	furthestOrbit = 1000 // spans
	// focusNearer is the share of the way to a focused point that is left, and glideTime the seconds in which all but 1/e of the move is made.
	focusNearer, glideTime = 0.6, 0.08
)

// orbit is a camera's turning about a point straight ahead of it.
type orbit struct {
	// radius is zero for a camera that turns on the spot.
	radius float32
	// glide is what is left of a move to a new pivot.
	glide mgl32.Vec3
}

func (c *camera) ahead() mgl32.Vec3 { return c.pose().Orientation.Rotate(visibility.Forward) }

// zoom goes toward the pivot.
func (c *camera) zoom(notches float64) {
	radius := mgl32.Clamp(c.radius*float32(math.Pow(zoomPerNotch, notches)), min(closestOrbit, c.radius), max(furthestOrbit*c.span, c.radius))
	c.position, c.radius = c.position.Add(c.ahead().Mul(c.radius-radius)), radius
}

// pan follows a drag in a window of some height, so that what is at the pivot's distance stays under the mouse.
func (c *camera) pan(now time.Time, drag mgl32.Vec2, height int) {
	c.after(now, func() {
		perPixel := c.radius * 2 * float32(math.Tan(verticalFOV/2)) / float32(height)
		c.position = c.position.Add(c.pose().Orientation.Rotate(mgl32.Vec3{-drag.X(), drag.Y(), 0}.Mul(perPixel)))
	})
}

// focus brings a point to the middle and nearer, and orbits it.
func (c *camera) focus(now time.Time, point mgl32.Vec3) {
	c.after(now, func() {
		c.radius = max(point.Sub(c.position).Len()*focusNearer, closestOrbit)
		c.glide = point.Sub(c.ahead().Mul(c.radius)).Sub(c.position)
	})
}

func (c *camera) glideOn(seconds float64) {
	step := c.glide
	if step.Len() > c.radius/1000 {
		step = step.Mul(1 - float32(math.Exp(-seconds/glideTime)))
	}
	c.position, c.glide = c.position.Add(step), c.glide.Sub(step)
}

// KeepClearOf has what is orbited show to the right of so many pixels, from the next frame on.
func (d *Display) KeepClearOf(pixels int) {
	d.camera.after(time.Time{}, func() { d.camera.covered = pixels })
}

// LeaveOrbit has the camera turn on the spot.
func (d *Display) LeaveOrbit() { d.camera.after(time.Now(), func() { d.camera.orbit = orbit{} }) }

// Focus brings a point to the middle of the window and nearer, and orbits it.
func (d *Display) Focus(point mgl32.Vec3) { d.camera.focus(time.Now(), point) }

// Orbits reports whether a drag turns the camera about a point ahead.
func (d *Display) Orbits() (orbits bool) {
	d.camera.after(time.Time{}, func() { orbits = d.camera.radius > 0 })
	return orbits
}
