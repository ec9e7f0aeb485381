package window

import (
	"image"
	"math"
	"sync"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

const controls = "drag to look; WASD or arrows move; Q/E or Ctrl/Space sink and rise; Shift hurries; the wheel sets the pace; R returns; Tab opens the panel; Esc quits"

const (
	verticalFOV  = 65 * math.Pi / 180
	turnPerPixel = 0.2 * math.Pi / 180
	// crossingTime is the seconds it takes, at first, to cross the scene.
	crossingTime = 10
	hurry        = 4
	pacePerNotch = 1.25
	mostNotches  = 25
)

// camera flies where keys and mouse send it. It moves on at each event as well
// as each frame, so a tap counts for as long as it lasted, however slow the frames.
type camera struct {
	mutex      sync.Mutex
	at         time.Time
	position   mgl32.Vec3
	yaw, pitch float32
	start      scenes.Viewpoint
	held       keySet
	// The wheel's notches scale the pace, which is in metres a second.
	pace    float32
	notches float64
}

// place starts the camera afresh, in a scene that is span metres across.
func (c *camera) place(now time.Time, start scenes.Viewpoint, span float32) {
	c.after(now, func() {
		c.start, c.pace, c.notches = start, span/crossingTime, 0
		c.returnToStart()
	})
}

func (c *camera) returnToStart() {
	c.position = c.start.Position
	c.yaw, c.pitch = visibility.Heading(c.start.LookAt.Sub(c.start.Position))
}

func (c *camera) press(now time.Time, key glfw.Key, down bool) {
	c.after(now, func() {
		c.held.set(key, down)
		if key == returnKey && down {
			c.returnToStart()
		}
	})
}

func (c *camera) changePace(now time.Time, notches float64) {
	c.after(now, func() { c.notches = min(max(c.notches+notches, -mostNotches), mostNotches) })
}

// turn follows a drag, of so many pixels right and down.
func (c *camera) turn(now time.Time, drag mgl32.Vec2) {
	c.after(now, func() {
		c.yaw -= drag.X() * turnPerPixel
		c.pitch = mgl32.Clamp(c.pitch-drag.Y()*turnPerPixel, -math.Pi/2, math.Pi/2)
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
	const up = verticalFOV / 2
	right := float32(math.Atan(math.Tan(up) * float64(size.X) / float64(size.Y)))
	eye := visibility.Eye{Pose: visibility.Facing(mgl32.Vec3{}, 0, 0), FOV: visibility.FOV{Left: -right, Right: right, Up: up, Down: -up}}
	c.after(now, func() { view = eye.View(c.pose()) })
	return view
}

// after flies on until now, and then does something with the camera locked.
func (c *camera) after(now time.Time, do func()) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if now.After(c.at) { // the two threads may read the clock in one order and arrive in the other
		c.position = c.position.Add(c.velocity().Mul(float32(now.Sub(c.at).Seconds())))
		c.at = now
	}
	do()
}

func (c *camera) pose() visibility.Pose { return visibility.Facing(c.position, c.yaw, c.pitch) }

func (c *camera) velocity() mgl32.Vec3 {
	keys := c.held.asks()
	direction := c.pose().Orientation.Rotate(mgl32.Vec3{keys.Move.X(), 0, keys.Move.Z()}).Add(visibility.Up.Mul(keys.Move.Y()))

	speed := c.pace * float32(math.Pow(pacePerNotch, c.notches))
	if keys.Hurry {
		speed *= hurry
	}
	return direction.Mul(speed / max(direction.Len(), 1))
}
