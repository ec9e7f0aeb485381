package window

import (
	"slices"
	"sync"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/viewer/input"
)

const (
	// mostWaiting is how many presses and releases may wait for a frame.
	mostWaiting = 16
	// The presses of a double click are at most so long and so many pixels apart.
	doubleTime, doublePixels = 400 * time.Millisecond, 5
)

// mouseState is what one frame is told of the mouse.
type mouseState struct {
	input.Pointer
	// drag is the pixels moved with a button down, and pan with the middle one. If grabbed is set, a new drag begins after them.
	drag, pan                  mgl32.Vec2
	grabbed, dragging, doubled bool
}

// mouse hands each press and release to a frame of its own, so that no click is too quick to be seen.
type mouse struct {
	mutex                 sync.Mutex
	inside, right, middle bool
	// These are of the left button's last press.
	clickedAt time.Time
	clickedOn mgl32.Vec2
	now       mouseState
	waiting   []mouseState
}

func (m *mouse) dragging() bool { return m.now.Pressed || m.right || m.middle }

func (m *mouse) move(to mgl32.Vec2) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.middle {
		m.now.pan = m.now.pan.Add(to.Sub(m.now.At))
	} else if m.dragging() {
		m.now.drag = m.now.drag.Add(to.Sub(m.now.At))
	}
	m.now.At = to
}

func (m *mouse) cross(inside bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.inside = inside
}

func (m *mouse) scroll(notches float32) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.now.Scroll += notches
}

func (m *mouse) press(now time.Time, button glfw.MouseButton, down bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	wasDragging := m.dragging()
	switch button {
	case glfw.MouseButtonLeft:
		if m.now.Pressed = down; down {
			m.now.doubled = now.Sub(m.clickedAt) < doubleTime && m.now.At.Sub(m.clickedOn).Len() <= doublePixels
			if m.clickedAt, m.clickedOn = now, m.now.At; m.now.doubled {
				m.clickedAt = time.Time{} // a third begins another pair
			}
		}
	case glfw.MouseButtonMiddle:
		m.middle = down
	case glfw.MouseButtonRight:
		m.right = down
	default:
		return
	}
	m.now.grabbed = m.now.grabbed || down && !wasDragging
	if len(m.waiting) < mostWaiting {
		m.waiting = append(m.waiting, m.cut())
	}
}

// take returns the state for the next frame.
func (m *mouse) take() mouseState {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if len(m.waiting) == 0 {
		return m.cut()
	}
	oldest := m.waiting[0]
	m.waiting = slices.Delete(m.waiting, 0, 1)
	return oldest
}

// cut returns the present state, and starts the sums afresh.
func (m *mouse) cut() mouseState {
	state := m.now
	state.Present, state.dragging = m.inside || m.dragging(), m.dragging()
	m.now = mouseState{Pointer: input.Pointer{At: state.At, Pressed: state.Pressed}}
	return state
}
