package app

import "syscall"

// peakResidentBytes is getrusage's figure, which macOS gives in bytes.
func peakResidentBytes() (uint64, error) {
	var usage syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return uint64(usage.Maxrss), err
}
