package parallel

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"vrrender/internal/diagnose/bug"
)

// Each calls do with every number below count, until one fails or ctx ends. It has goroutines of its own, so long work never holds up a frame's [Loop].
func Each(ctx context.Context, count int, do func(n int) error) error {
	var taken atomic.Int64
	work := func() error {
		for n := int(taken.Add(1)) - 1; n < count && ctx.Err() == nil; n = int(taken.Add(1)) - 1 {
			if err := do(n); err != nil {
				taken.Store(int64(count))
				return err
			}
		}
		return ctx.Err()
	}
	if count <= 1 {
		return work()
	}
	var workers errgroup.Group
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(func() error { return bug.Catch(work) })
	}
	return workers.Wait()
}
