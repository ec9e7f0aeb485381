package window

import (
	"image"
	"math"
	"sync"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/viewer/motion"
	"vrrender/scenes"
	"vrrender/scenes/raycast"
	"vrrender/visibility"
)

const controls = "drag to look or orbit; the wheel zooms; WASD or arrows move; F walks or flies; R returns; Tab opens the panel; H lists the keys; Esc quits"

const (
	verticalFOV  = 65 * math.Pi / 180
	turnPerPixel = 0.2 * math.Pi / 180
	// crossingTime is the seconds it takes, at first, to cross the scene.
	crossingTime = 10
	hurry        = 4
	pacePerNotch = 1.25
	mostNotches  = 25
)

// camera goes where keys and mouse send it. It moves on at each event as well
// as each frame, so a tap counts for as long as it lasted, however slow the frames.
type camera struct {
	mutex      sync.Mutex
	at         time.Time
	position   mgl32.Vec3
	yaw, pitch float32
	orbit
	start             scenes.Viewpoint
	startRadius, span float32
	held              keySet
	// The wheel's notches scale the pace.
	notches float64
	// covered is how many pixels at the left of the window lie under the panel.
	covered int

	// walkingPace is in metres a second, and zero unless it walks.
	walkingPace float32
	// stride waits for a frame, since only that thread may cast rays at the ground.
	stride  mgl32.Vec3
	ground  *raycast.Index
	walker  motion.Walker
	stepped time.Time
}

// place starts the camera afresh, in a scene that is span metres across.
func (c *camera) place(now time.Time, start scenes.Viewpoint, span, radius float32) {
	c.after(now, func() {
		c.start, c.startRadius, c.span, c.notches = start, radius, span, 0
		c.goTo(start, radius)
	})
}

func (c *camera) goTo(at scenes.Viewpoint, radius float32) {
	c.position, c.orbit, c.stride = at.Position, orbit{radius: radius}, mgl32.Vec3{}
	c.yaw, c.pitch = visibility.Heading(at.LookAt.Sub(at.Position))
}

func (c *camera) press(now time.Time, key glfw.Key, down bool) {
	c.after(now, func() {
		c.held.set(key, down)
		if key == returnKey && down {
			c.goTo(c.start, c.startRadius)
		}
	})
}

func (c *camera) scroll(now time.Time, notches float64) {
	c.after(now, func() {
		if c.radius > 0 {
			c.zoom(notches)
		} else {
			c.notches = min(max(c.notches+notches, -mostNotches), mostNotches)
		}
	})
}

// turn follows a drag, of so many pixels right and down.
func (c *camera) turn(now time.Time, drag mgl32.Vec2) {
	c.after(now, func() {
		if c.radius > 0 {
			drag = drag.Mul(orbitPerLook)
		}
		before := c.ahead()
		c.yaw -= drag.X() * turnPerPixel
		c.pitch = mgl32.Clamp(c.pitch-drag.Y()*turnPerPixel, -math.Pi/2, math.Pi/2)
		c.position = c.position.Add(before.Sub(c.ahead()).Mul(c.radius))
	})
}

func (c *camera) viewpoint(now time.Time) (v scenes.Viewpoint) {
	c.after(now, func() {
		// Far from the origin, rounding would turn a short step ahead.
		ahead := visibility.Forward.Mul(max(1, c.position.Len()))
		v = scenes.Viewpoint{Position: c.position, LookAt: c.pose().Apply(ahead)}
	})
	return v
}

// view is what the camera sees now, in a picture of the given shape.
func (c *camera) view(now time.Time, size image.Point) (view visibility.View) {
	c.after(now, func() {
		eye := visibility.Eye{Pose: visibility.Facing(mgl32.Vec3{}, 0, 0), FOV: c.lens(size)}
		if c.walks() && c.ground != nil {
			c.position = c.walker.Step(c.ground, c.position, c.stride, now.Sub(c.stepped))
		}
		c.stride, c.stepped, view = mgl32.Vec3{}, now, eye.View(c.pose())
	})
	return view
}

// lens shifts an orbit's pivot to the middle of what the panel leaves, if that is enough to see a model in.
func (c *camera) lens(size image.Point) visibility.FOV {
	if c.radius > 0 && 3*c.covered <= 2*size.X {
		return offAxisFOV(size, c.covered)
	}
	return FOV(size)
}

// FOV is what a window of some size sees while its lens is not shifted.
func FOV(size image.Point) visibility.FOV { return offAxisFOV(size, 0) }

// offAxisFOV has its axis in the middle of what lies to the right of so many pixels.
func offAxisFOV(size image.Point, shift int) visibility.FOV {
	const up = verticalFOV / 2
	edge := func(halfPixels int) float32 {
		return float32(math.Atan(math.Tan(up) * float64(halfPixels) / float64(size.Y)))
	}
	return visibility.FOV{Left: -edge(size.X + shift), Right: edge(size.X - shift), Up: up, Down: -up}
}

// after moves on until now, and then does something with the camera locked.
func (c *camera) after(now time.Time, do func()) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if now.After(c.at) { // the two threads may read the clock in one order and arrive in the other
		seconds := now.Sub(c.at).Seconds()
		if step := c.velocity().Mul(float32(seconds)); c.walks() && step.Y() == 0 {
			c.stride = c.stride.Add(step)
		} else {
			c.position = c.position.Add(step)
		}
		c.glideOn(seconds)
		c.at = now
	}
	do()
}

func (c *camera) pose() visibility.Pose { return visibility.Facing(c.position, c.yaw, c.pitch) }

func (c *camera) walks() bool { return c.walkingPace > 0 && c.radius == 0 }

func (c *camera) velocity() mgl32.Vec3 {
	keys := c.held.asks()
	facing, pace := c.pose(), c.span/crossingTime
	if c.walks() {
		facing, pace = visibility.Facing(c.position, c.yaw, 0), c.walkingPace
	}
	direction := facing.Orientation.Rotate(mgl32.Vec3{keys.Move.X(), 0, keys.Move.Z()}).Add(visibility.Up.Mul(keys.Move.Y()))

	speed := pace * float32(math.Pow(pacePerNotch, c.notches))
	if keys.Hurry {
		speed *= hurry
	}
	return direction.Mul(speed / max(direction.Len(), 1))
}
