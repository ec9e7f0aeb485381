package window

import (
	"image"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

const controls = "drag to look; WASD or arrows move; Q/E or Ctrl/Space sink and rise; Shift hurries; the wheel sets the pace; Esc quits"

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
	held       [glfw.KeyLast + 1]bool
	// The wheel's notches scale the pace, which is in metres a second.
	pace    float32
	notches float64
}

func newCamera(start scenes.Viewpoint, span float32) *camera {
	c := &camera{position: start.Position, pace: span / crossingTime}
	c.yaw, c.pitch = visibility.Heading(start.LookAt.Sub(start.Position))
	return c
}

func (c *camera) press(now time.Time, key glfw.Key, down bool) {
	if key != glfw.KeyUnknown {
		c.after(now, func() { c.held[key] = down })
	}
}

func (c *camera) changePace(now time.Time, notches float64) {
	c.after(now, func() { c.notches = min(max(c.notches+notches, -mostNotches), mostNotches) })
}

// turn follows the mouse, by so many pixels right and down.
func (c *camera) turn(now time.Time, right, down float64) {
	c.after(now, func() {
		c.yaw -= float32(right * turnPerPixel)
		c.pitch = mgl32.Clamp(c.pitch-float32(down*turnPerPixel), -math.Pi/2, math.Pi/2)
	})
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
	forward := c.push(glfw.KeyW, glfw.KeyUp) - c.push(glfw.KeyS, glfw.KeyDown)
	right := c.push(glfw.KeyD, glfw.KeyRight) - c.push(glfw.KeyA, glfw.KeyLeft)
	up := c.push(glfw.KeyE, glfw.KeySpace) - c.push(glfw.KeyQ, glfw.KeyLeftControl, glfw.KeyRightControl)
	direction := c.pose().Orientation.Rotate(mgl32.Vec3{right, 0, -forward}).Add(visibility.Up.Mul(up))

	speed := c.pace * float32(math.Pow(pacePerNotch, c.notches))
	if c.push(glfw.KeyLeftShift, glfw.KeyRightShift) > 0 {
		speed *= hurry
	}
	return direction.Mul(speed / max(direction.Len(), 1))
}

// push is 1 while any of the keys is held, and otherwise 0.
func (c *camera) push(keys ...glfw.Key) float32 {
	if slices.ContainsFunc(keys, func(key glfw.Key) bool { return c.held[key] }) {
		return 1
	}
	return 0
}
