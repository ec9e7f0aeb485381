package window

/*
#include <stdint.h>

// The glfw package links this in. Its own wrapper returns the address of a
// variable that the garbage collector is by then free to reuse.
int32_t glfwCreateWindowSurface(uintptr_t instance, void *window, const void *allocator, uint64_t *surface);
*/
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"log"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"vrrender/internal/gpu"
	"vrrender/internal/native/vk"
	"vrrender/internal/viewer/input"
)

// native is the operating system's window. The main thread hears its events, and any may read the outcome.
type native struct {
	handle *glfw.Window
	// extensions are those that a Vulkan instance needs to draw to it.
	extensions []string

	width, height     atomic.Int32
	refreshRate       atomic.Int32
	minimised, closed atomic.Bool
	// touched says that a key or a button has gone down.
	touched atomic.Bool
	// commands are those that no frame has yet been told of.
	commands chan input.Command
	mouse    mouse
	// dropped is the files of the latest drop, until they are taken.
	dropped atomic.Pointer[[]string]
}

// keyListener hears, on the main thread, of each key that goes down or up.
type keyListener func(now time.Time, key glfw.Key, down bool)

// openNative opens a window, which stays hidden until [native.setVisible].
func openNative(size image.Point, press keyListener) (*native, error) {
	n := &native{commands: make(chan input.Command, mostWaiting)}
	err := onDesktop(func() error { return catchGLFW(func() error { return n.create(size, press) }) })
	if err == nil && len(n.extensions) == 0 {
		err = errors.New("no Vulkan driver can draw to a window: install your graphics card's current driver")
	}
	if err != nil {
		n.close()
		return nil, err
	}
	return n, nil
}

func (n *native) create(size image.Point, press keyListener) (err error) {
	if err := glfw.Init(); err != nil {
		return err
	}
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI) // panics if Init has failed in silence
	outliveDesktop()
	glfw.WindowHint(glfw.Visible, glfw.False)
	if n.handle, err = glfw.CreateWindow(size.X, size.Y, "vrrender", nil, nil); n.handle == nil {
		return cmp.Or(err, errRefused)
	}
	openWindows++
	if glfw.VulkanSupported() {
		n.extensions = n.handle.GetRequiredInstanceExtensions()
	}
	n.resized(n.handle.GetFramebufferSize())
	n.moved(n.handle.GetPos())
	n.listen(press)
	return nil
}

var errRefused = errors.New("the window system refused")

// catchGLFW makes one line of a failure, which the glfw package may return, log or panic with.
func catchGLFW(call func() error) (err error) {
	var logged strings.Builder
	output, flags := log.Writer(), log.Flags()
	log.SetOutput(&logged)
	log.SetFlags(0)
	defer func() {
		log.SetOutput(output)
		log.SetFlags(flags)
		switch failure := recover().(type) {
		case nil:
		case *glfw.Error:
			err = failure
		default:
			panic(failure)
		}
		if err != nil {
			reason, _, _ := strings.Cut(strings.TrimPrefix(logged.String(), "PlatformError: "), "\n")
			err = fmt.Errorf("cannot open a window: run on a desktop, or use --offscreen (%s)", cmp.Or(reason, err.Error()))
		}
	}()
	return call()
}

func (n *native) listen(press keyListener) {
	n.handle.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) { n.resized(width, height) })
	n.handle.SetPosCallback(func(_ *glfw.Window, x, y int) { n.moved(x, y) })
	n.handle.SetIconifyCallback(func(_ *glfw.Window, minimised bool) { n.minimised.Store(minimised) })
	n.handle.SetCloseCallback(func(*glfw.Window) { n.closed.Store(true) })
	n.handle.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, modifiers glfw.ModifierKey) {
		n.touched.Store(true)
		switch command := commandKeys[key]; {
		case action == glfw.Repeat:
		case command != input.NoCommand:
			if action == glfw.Press && modifiers&glfw.ModAlt == 0 && len(n.commands) < cap(n.commands) { // Alt+Tab is the desktop's
				n.commands <- command
			}
		default:
			press(time.Now(), key, action == glfw.Press)
		}
	})
	n.handle.SetDropCallback(func(_ *glfw.Window, paths []string) { n.dropped.Store(&paths) })
	n.handle.SetScrollCallback(func(_ *glfw.Window, _, notches float64) { n.mouse.scroll(float32(notches)) })
	n.handle.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { n.mouse.move(mgl32.Vec2{float32(x), float32(y)}) })
	n.handle.SetCursorEnterCallback(func(_ *glfw.Window, inside bool) { n.mouse.cross(inside) })
	n.handle.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		n.touched.Store(true)
		n.mouse.press(time.Now(), button, action == glfw.Press)
	})
}

// takeCommand returns each once, in the order of their keys.
func (n *native) takeCommand() input.Command {
	if len(n.commands) == 0 {
		return input.NoCommand
	}
	return <-n.commands
}

func (n *native) takeDropped() []string {
	if paths := n.dropped.Swap(nil); paths != nil {
		return *paths
	}
	return nil
}

func (n *native) setVisible(visible bool) error {
	return onDesktop(func() error {
		if visible {
			n.handle.Show()
		} else {
			n.handle.Hide()
		}
		return nil
	})
}

// extend adds what a device needs to draw to the window.
func (n *native) extend(options gpu.Options) gpu.Options {
	options.InstanceExtensions = slices.Concat(options.InstanceExtensions, n.extensions)
	options.DeviceExtensions = slices.Concat(options.DeviceExtensions, []string{vk.KHRSwapchainExtensionName})
	return options
}

func (n *native) resized(width, height int) {
	n.width.Store(int32(width))
	n.height.Store(int32(height))
}

// moved notes the rate of the monitor under the window's middle.
func (n *native) moved(x, y int) {
	middle := image.Pt(n.handle.GetSize()).Div(2).Add(image.Pt(x, y))
	for _, monitor := range glfw.GetMonitors() {
		if mode := monitor.GetVideoMode(); mode != nil && middle.Sub(image.Pt(monitor.GetPos())).In(image.Rect(0, 0, mode.Width, mode.Height)) {
			n.refreshRate.Store(int32(mode.RefreshRate))
		}
	}
}

// period is the monitor's. Virtual ones report no rate.
func (n *native) period() time.Duration {
	const usualRate = 60
	if rate := n.refreshRate.Load(); rate > 0 {
		return time.Second / time.Duration(rate)
	}
	return time.Second / usualRate
}

// size is in pixels, and is zero while there is nothing to see.
func (n *native) size() image.Point {
	size := image.Pt(int(n.width.Load()), int(n.height.Load()))
	if n.minimised.Load() || size.X == 0 || size.Y == 0 {
		return image.Point{}
	}
	return size
}

func (n *native) createSurface(instance vk.Instance) (vk.SurfaceKHR, error) {
	var surface C.uint64_t
	err := onDesktop(func() error {
		if result := vk.Result(C.glfwCreateWindowSurface(C.uintptr_t(instance), n.handle.Handle(), nil, &surface)); result != vk.Success {
			return fmt.Errorf("cannot draw to the window: update your graphics driver (%w)", result)
		}
		return nil
	})
	return vk.SurfaceKHR(surface), err
}

func (n *native) close() {
	_ = onDesktop(func() error { // it fails only if there is nothing left to close
		if n.handle != nil {
			n.handle.Destroy()
			openWindows--
		}
		if openWindows == 0 {
			glfw.Terminate()
		}
		return nil
	})
}
