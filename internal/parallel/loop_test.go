package parallel

import (
	"strings"
	"testing"

	"vrrender/internal/diagnose/bug"
)

func TestALoopCoversItsRangeOnceAndAllocatesNothing(t *testing.T) {
	const first, end, runs = 3, 1001, 200
	visits := make([]int, end+10)
	loop := NewLoop(7, func(first, end int) {
		for n := first; n < end; n++ {
			visits[n]++
		}
	})
	loop.Run(first, end) // before AllocsPerRun takes the other cores away
	if allocs := testing.AllocsPerRun(runs-2, func() { loop.Run(first, end) }); allocs != 0 {
		t.Errorf("%v allocations a run", allocs)
	}
	for n, count := range visits {
		if inside := n >= first && n < end; inside && count != runs || !inside && count != 0 {
			t.Fatalf("index %d was visited %d times in %d runs from %d to %d", n, count, runs, first, end)
		}
	}
}

func TestAPanicReachesTheCallerWithItsPlace(t *testing.T) {
	err := bug.Catch(func() error {
		For(100, 1, func(int) { panic("broken") })
		return nil
	})
	if err == nil || !strings.HasPrefix(err.Error(), "internal error at parallel/loop_test.go") {
		t.Errorf("got %v, want the body's own line", err)
	}
}
