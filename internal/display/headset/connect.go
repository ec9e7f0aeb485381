package headset

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"vrrender/internal/diagnose/bug"
	"vrrender/internal/display"
)

// A runtime that is slow to answer gets a message after answerNotice, and is left to it after answerLimit.
var answerNotice, answerLimit = 3 * time.Second, 10 * time.Second

var errInterrupted = errors.New("interrupted before the OpenXR runtime answered")

// silenceError is an [ErrUnplugged], since a runtime that is still starting is worth awaiting too.
type silenceError struct{}

func (silenceError) Error() string {
	return "the OpenXR runtime has not answered in " + answerLimit.String() + ": let it finish starting, or restart it"
}

func (silenceError) Unwrap() error { return ErrUnplugged }

// connect reaches the runtime and its headset.
func connect(ctx context.Context, options display.Options) (*instance, error) {
	if ctx.Err() != nil {
		return nil, errInterrupted
	}
	waiting, giveUp := context.WithCancelCause(context.Background())
	defer giveUp(nil)
	defer context.AfterFunc(ctx, func() { giveUp(errInterrupted) })()
	if !options.Patient {
		defer time.AfterFunc(answerLimit, func() { giveUp(silenceError{}) }).Stop()
	}
	defer time.AfterFunc(answerNotice, func() { options.Say("waiting for the OpenXR runtime") }).Stop()
	return consult(waiting, func() (*instance, error) {
		i, err := newInstance(options.GPU.Validation, options.Say)
		if err != nil {
			return nil, err
		}
		if err := i.findHeadset(); err != nil {
			i.close()
			return nil, advise(err)
		}
		if options.Stereo {
			i.views = i.stereo
		}
		return i, nil
	})
}

// consulting is closed when the work that has the process's one connection ends. It is nil if there is none.
var consulting atomic.Pointer[chan struct{}]

// consult waits, until ctx ends, for work that may block in the runtime. No call can be broken
// off, so abandoned work goes on, closes the instance that it made, and holds up the next.
func consult(ctx context.Context, work func() (*instance, error)) (*instance, error) {
	if earlier := consulting.Load(); earlier != nil {
		select {
		case <-*earlier:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
	var made *instance
	answer, done := make(chan error), make(chan struct{})
	consulting.Store(&done)
	go func() {
		defer close(done)
		defer consulting.Store(nil)
		err := bug.Catch(func() (err error) {
			made, err = work()
			return err
		})
		select {
		case answer <- err:
		case <-ctx.Done():
			if made != nil {
				made.close()
			}
		}
	}()
	select {
	case err := <-answer:
		return made, err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}
