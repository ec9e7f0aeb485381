package app

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"vrrender/internal/diagnose/bug"
	"vrrender/internal/display"
	"vrrender/internal/gpu"
)

// patience is how long an interrupted loop has to come back from its display and save the outputs itself.
const patience = 300 * time.Millisecond

// These are the whole process's, as the interrupt is.
var (
	outcome atomic.Pointer[error]
	// running is never a step's.
	running atomic.Pointer[outputs]
)

// Abandon saves what it can of a command that will not end, and returns its result: nil if it had only to tidy up.
func Abandon() error {
	if err := outcome.Load(); err != nil {
		return *err
	}
	o := running.Load()
	// Between two displays, the first one's last frame is at hand.
	if o != nil && o.kept.Load() != nil && !slices.ContainsFunc(o.config.outputs(), mayBlock) {
		return o.write()
	}
	err := errors.New("interrupted before its work was done, so outputs may be missing")
	if o != nil && o.config.Stats != "" && !mayBlock(o.config.Stats) {
		err = errors.Join(err, o.writeRecorded())
	}
	return err
}

func mayBlock(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// rescue is a display that lets go of the loop's state for as long as a call to it lasts.
// A frozen runtime or window system never returns, and another goroutine must then save the outputs.
type rescue struct {
	display.Display
	state  sync.Mutex
	closed bool
	// isStep leaves the outcome to the command that this run is part of.
	isStep bool
}

func newRescue(d display.Display, isStep bool) *rescue {
	r := &rescue{Display: d, isStep: isStep}
	r.state.Lock()
	return r
}

// guard returns a function that saves just once. If ctx ends and the loop does not call it, guard does.
func (r *rescue) guard(ctx context.Context, save func() error) func() error {
	once := sync.OnceValue(func() error {
		err := bug.Catch(save)
		if !r.isStep {
			outcome.Store(&err)
		}
		return err
	})
	context.AfterFunc(ctx, func() {
		time.Sleep(patience)
		r.state.Lock()
		defer r.state.Unlock()
		if !r.closed {
			_ = once() // it is the outcome
		}
	})
	return once
}

func (r *rescue) Configure(live display.Live) error {
	r.state.Unlock()
	defer r.state.Lock()
	return r.Display.Configure(live)
}

func (r *rescue) Begin() (*display.Frame, error) {
	r.state.Unlock()
	defer r.state.Lock()
	return r.Display.Begin()
}

func (r *rescue) Picture() (*gpu.Target, error) {
	r.state.Unlock()
	defer r.state.Lock()
	return r.Display.Picture()
}

func (r *rescue) Panel() (*display.Panel, error) {
	r.state.Unlock()
	defer r.state.Lock()
	return r.Display.Panel()
}

func (r *rescue) End() error {
	r.state.Unlock()
	defer r.state.Lock()
	return r.Display.End()
}

func (r *rescue) Close() {
	r.closed = true
	r.state.Unlock()
	r.Display.Close()
}
