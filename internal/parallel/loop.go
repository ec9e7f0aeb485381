// Package parallel shares a loop among the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"vrrender/internal/diagnose/bug"
)

// Loop runs a body over ranges of indices, for one caller at a time. It allocates nothing once running, so a frame may use it.
type Loop struct {
	grain int
	body  func(first, end int)

	first, end, pieces  int
	untaken, unfinished atomic.Int64
	finished            sync.WaitGroup
	failure             atomic.Pointer[error]
}

// NewLoop takes a body that may run for several ranges at once, and how many indices are worth waking a core for.
func NewLoop(grain int, body func(first, end int)) *Loop { return &Loop{grain: grain, body: body} }

// Over is a loop that visits the items at its indices.
func Over[T any](items []T, grain int, visit func(T)) *Loop {
	return NewLoop(grain, func(first, end int) {
		for _, item := range items[first:end] {
			visit(item)
		}
	})
}

// For runs a body for each index below count, once.
func For(count, grain int, body func(index int)) {
	NewLoop(grain, func(first, end int) {
		for index := first; index < end; index++ {
			body(index)
		}
	}).Run(0, count)
}

// helpers take loops to join in with.
var helpers = sync.OnceValue(func() chan *Loop {
	loops := make(chan *Loop, runtime.GOMAXPROCS(0)-1)
	for range cap(loops) {
		go func() {
			for l := range loops {
				l.work()
				stayAwake(func() bool { return len(loops) == 0 })
			}
		}()
	}
	return loops
})

// stayAwake spins for a moment. Waking a sleeping core takes about as long, and a frame's loops come one after another.
func stayAwake(waiting func() bool) {
	const moment = 100 * time.Microsecond
	for started := time.Now(); time.Since(started) < moment; {
		if !waiting() {
			return
		}
	}
}

// Run returns when the body has covered the range. The caller works too, so it never waits for a helper to be free.
func (l *Loop) Run(first, end int) {
	if end-first <= l.grain {
		l.body(first, end)
		return
	}
	l.first, l.end, l.pieces = first, end, (end-first+l.grain-1)/l.grain
	l.finished.Add(l.pieces)
	l.unfinished.Store(int64(l.pieces))
	l.untaken.Store(int64(l.pieces))
	loops := helpers()
	for range min(l.pieces-1, cap(loops)) {
		select {
		case loops <- l:
		default:
		}
	}
	l.work()
	stayAwake(func() bool { return l.unfinished.Load() > 0 })
	l.finished.Wait()
	if failure := l.failure.Swap(nil); failure != nil {
		panic(*failure)
	}
}

// work does nothing for a helper that comes too late.
func (l *Loop) work() {
	for left := l.untaken.Add(-1); left >= 0; left = l.untaken.Add(-1) {
		first := l.first + (l.pieces-1-int(left))*l.grain
		if err := bug.Catch(func() error {
			l.body(first, min(first+l.grain, l.end))
			return nil
		}); err != nil {
			l.failure.Store(new(err))
		}
		l.unfinished.Add(-1)
		l.finished.Done()
	}
}
