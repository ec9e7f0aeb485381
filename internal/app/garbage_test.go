package app

import "testing"

func TestALargeHeapIsAllowedASmallerShareOfGarbage(t *testing.T) {
	for megabytes, want := range map[uint64]int{0: 25, 100: 25, 640: 10, 8000: 8} {
		if got := garbagePercent(megabytes << 20); got != want {
			t.Errorf("a heap of %d MB may grow by %d%%, want %d%%", megabytes, got, want)
		}
	}
}
