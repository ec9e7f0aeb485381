package app

import (
	"fmt"
	"os"
	"strings"
)

// peakResidentBytes avoids getrusage, whose figure can be the parent process's.
func peakResidentBytes() (uint64, error) {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return 0, err
	}
	var kilobytes uint64
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(rest, &kilobytes)
	return kilobytes << 10, err
}
