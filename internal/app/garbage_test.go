package app

import "testing"

func TestALargeHeapIsAllowedASmallerShareOfGarbage(t *testing.T) {
	for megabytes, want := range map[uint64]int{0: 25, 100: 25, 480: 10, 8000: 5} {
		if got := garbagePercent(megabytes << 20); got != want {
			t.Errorf("a heap of %d MB may grow by %d%%, want %d%%", megabytes, got, want)
		}
	}
}
