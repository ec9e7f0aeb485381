// Package bug turns a panic into an error of one line, so that no user sees a stack trace.
package bug

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// Catch runs work, and returns its error or its panic. Each goroutine needs its own.
func Catch(work func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error: // passed on from another goroutine
			err = cause
		default:
			err = &Error{panicSite(), strings.ReplaceAll(fmt.Sprint(cause), "\n", " ")}
		}
	}()
	return work()
}

// Error is a panic that was caught.
type Error struct{ site, cause string }

func (e *Error) Error() string {
	return fmt.Sprintf("internal error at %s: %s; this is a bug, so please report it with the command that you ran", e.site, e.cause)
}

// panicSite is the innermost line outside Go's runtime, which is all that is kept of the stack.
func panicSite() string {
	const recoveryFrames = 3 // Callers, panicSite and the function that recovered
	stack := make([]uintptr, 16)
	frames := runtime.CallersFrames(stack[:runtime.Callers(recoveryFrames, stack)])
	for {
		frame, more := frames.Next()
		if !more || !strings.Contains(frame.Function, "runtime.") {
			return fmt.Sprintf("%s/%s:%d", path.Base(path.Dir(frame.File)), path.Base(frame.File), frame.Line)
		}
	}
}
