package cli

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// describePanic fits a panic on one line. Call it from the function that recovered.
func describePanic(cause string) string {
	return fmt.Sprintf("internal error at %s: %s; this is a bug, so please report it with the command that you ran",
		panicSite(), strings.ReplaceAll(cause, "\n", " "))
}

// panicSite is the innermost line outside Go's runtime, which is all that is kept of the stack.
func panicSite() string {
	const recoveryFrames = 4 // Callers, panicSite, describePanic and the function that recovered
	stack := make([]uintptr, 16)
	frames := runtime.CallersFrames(stack[:runtime.Callers(recoveryFrames, stack)])
	for {
		frame, more := frames.Next()
		if !more || !strings.Contains(frame.Function, "runtime.") {
			return fmt.Sprintf("%s/%s:%d", path.Base(path.Dir(frame.File)), path.Base(frame.File), frame.Line)
		}
	}
}
