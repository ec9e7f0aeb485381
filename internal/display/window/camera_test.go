package window

import (
	"image"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/scenes"
	"vrrender/visibility"
)

func second(n int64) time.Time { return time.Unix(n, 0) }

// eastbound starts at the origin, faces +X, and moves a metre a second.
func eastbound() *camera {
	c := &camera{}
	c.place(second(0), scenes.Viewpoint{LookAt: visibility.Right}, crossingTime, 0)
	return c
}

func TestKeysCountForAsLongAsTheyAreHeld(t *testing.T) {
	for name, c := range map[string]struct {
		keys    []glfw.Key
		notches float64
		want    mgl32.Vec3
	}{
		"W":          {keys: []glfw.Key{glfw.KeyW}, want: mgl32.Vec3{1, 0, 0}},
		"S":          {keys: []glfw.Key{glfw.KeyS}, want: mgl32.Vec3{-1, 0, 0}},
		"A":          {keys: []glfw.Key{glfw.KeyA}, want: mgl32.Vec3{0, 0, -1}},
		"D":          {keys: []glfw.Key{glfw.KeyD}, want: mgl32.Vec3{0, 0, 1}},
		"Q":          {keys: []glfw.Key{glfw.KeyQ}, want: mgl32.Vec3{0, -1, 0}},
		"Space":      {keys: []glfw.Key{glfw.KeySpace}, want: mgl32.Vec3{0, 1, 0}},
		"W and Up":   {keys: []glfw.Key{glfw.KeyW, glfw.KeyUp}, want: mgl32.Vec3{1, 0, 0}},
		"opposites":  {keys: []glfw.Key{glfw.KeyUp, glfw.KeyDown}},
		"a diagonal": {keys: []glfw.Key{glfw.KeyUp, glfw.KeyRight}, want: mgl32.Vec3{1, 0, 1}.Normalize()},
		"Shift":      {keys: []glfw.Key{glfw.KeyW, glfw.KeyRightShift}, want: mgl32.Vec3{4, 0, 0}},
		"the wheel":  {keys: []glfw.Key{glfw.KeyW}, notches: -1, want: mgl32.Vec3{0.8, 0, 0}},
		"unknown":    {keys: []glfw.Key{glfw.KeyUnknown}},
	} {
		camera := eastbound()
		camera.scroll(second(1), c.notches)
		for _, key := range c.keys {
			camera.press(second(2), key, true)
		}
		for _, key := range c.keys {
			camera.press(second(3), key, false)
		}
		if got := camera.view(second(9), image.Pt(1, 1)).Pose.Position; got.Sub(c.want).Len() > 1e-5 {
			t.Errorf("%s: a second's press leads to %v, want %v", name, got, c.want)
		}
	}
}

func TestTheCameraCannotTurnUpsideDown(t *testing.T) {
	camera := eastbound()
	camera.turn(second(1), mgl32.Vec2{0, -700})
	got := camera.view(second(2), image.Pt(1, 1)).Pose.Orientation.Rotate(visibility.Forward)
	if got.Sub(visibility.Up).Len() > 1e-5 {
		t.Errorf("a long drag upward faces %v, want straight up", got)
	}
}

func TestOnlyAnOrbitWithRoomLooksPastThePanel(t *testing.T) {
	for _, c := range []struct {
		radius          float32
		width, wantedAt int
	}{{2, 1280, 902}, {0, 1280, 640}, {2, 700, 350}} {
		camera := eastbound()
		camera.radius, camera.covered = c.radius, 524
		view := camera.view(second(1), image.Pt(c.width, 720))
		ahead := mgl32.TransformCoordinate(visibility.Right, view.WorldToClip())
		left, right, up, down := view.FOV.Tangents()
		if at := (ahead.X() + 1) / 2 * float32(c.width); mgl32.Abs(at-float32(c.wantedAt)) > 0.1 || mgl32.Abs((right-left)/(up-down)*720-float32(c.width)) > 0.1 {
			t.Errorf("%+v: what is ahead shows at %v, through %+v", c, at, view.FOV)
		}
	}
}
