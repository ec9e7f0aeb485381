package window

import (
	"errors"
	"runtime"
	"sync/atomic"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// eventWait, in seconds, is the longest that waiting for events holds up a call.
const eventWait = 0.02

var (
	mainCalls = make(chan func())
	serving   atomic.Bool
	// openWindows belongs to the main thread. GLFW is initialised while there are any.
	openWindows int
)

// Only during initialisation is the main goroutine sure to be on the main thread.
func init() { runtime.LockOSThread() }

// Main calls run on another goroutine, and serves windows until it returns.
// Call it from main. It touches no display unless a window is opened.
func Main(run func()) {
	serving.Store(true)
	defer serving.Store(false)
	done := make(chan struct{})
	go func() {
		defer close(done)
		run()
	}()
	always := make(chan struct{})
	close(always)
	for {
		var events chan struct{}
		if openWindows > 0 {
			events = always
		}
		select {
		case <-done:
			return
		case call := <-mainCalls:
			call()
		case <-events:
			glfw.WaitEventsTimeout(eventWait)
		}
	}
}

// onMain makes a call on the main thread, which most of GLFW demands.
func onMain(call func() error) error {
	if !serving.Load() {
		return errors.New("no window can open outside window.Main")
	}
	result := make(chan error)
	mainCalls <- func() { result <- call() }
	return <-result
}
