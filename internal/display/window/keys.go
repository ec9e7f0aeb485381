package window

import (
	"slices"
	"sync"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/viewer/input"
)

// returnKey goes back to the start, or recentres a headset.
const returnKey = glfw.KeyR

var commandKeys = map[glfw.Key]input.Command{
	glfw.KeyTab: input.TogglePanel, glfw.KeyF1: input.TogglePanel, glfw.KeyEscape: input.Escape,
	glfw.KeyF: input.ChangeGait, glfw.KeyO: input.OrbitWhole, glfw.KeyH: input.ShowKeys,
}

// keySet says which keys are down.
type keySet [glfw.KeyLast + 1]bool

func (s *keySet) set(key glfw.Key, down bool) {
	if key != glfw.KeyUnknown {
		s[key] = down
	}
}

// asks is the movement that the keys stand for.
func (s *keySet) asks() input.Keys {
	return input.Keys{
		Move: mgl32.Vec3{
			s.push(glfw.KeyD, glfw.KeyRight) - s.push(glfw.KeyA, glfw.KeyLeft),
			s.push(glfw.KeyE, glfw.KeySpace) - s.push(glfw.KeyQ, glfw.KeyLeftControl, glfw.KeyRightControl),
			s.push(glfw.KeyS, glfw.KeyDown) - s.push(glfw.KeyW, glfw.KeyUp),
		},
		Hurry: s.push(glfw.KeyLeftShift, glfw.KeyRightShift) > 0,
	}
}

// push is 1 while any of the keys is down, and otherwise 0.
func (s *keySet) push(keys ...glfw.Key) float32 {
	if slices.ContainsFunc(keys, func(key glfw.Key) bool { return s[key] }) {
		return 1
	}
	return 0
}

// keyboard gathers the keys for a viewer who moves once a frame. A tap between two frames counts for one.
type keyboard struct {
	mutex sync.Mutex
	// touched is the keys that have been down at any time since the last frame.
	held, touched keySet
	recentre      bool
}

func (k *keyboard) press(_ time.Time, key glfw.Key, down bool) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	k.held.set(key, down)
	if down {
		k.touched.set(key, true)
		k.recentre = k.recentre || key == returnKey
	}
}

func (k *keyboard) take() input.Keys {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	keys := k.touched.asks()
	keys.Recentre = k.recentre
	k.touched, k.recentre = k.held, false
	return keys
}
