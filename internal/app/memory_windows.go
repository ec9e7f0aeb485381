package app

// #include <windows.h>
// #include <psapi.h>
import "C"

import "errors"

// peakResidentBytes is the peak working set.
func peakResidentBytes() (uint64, error) {
	var counters C.PROCESS_MEMORY_COUNTERS
	if C.K32GetProcessMemoryInfo(C.GetCurrentProcess(), &counters, C.sizeof_PROCESS_MEMORY_COUNTERS) == 0 {
		return 0, errors.New("GetProcessMemoryInfo failed")
	}
	return uint64(counters.PeakWorkingSetSize), nil
}
