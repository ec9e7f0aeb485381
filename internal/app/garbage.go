package app

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// collectEarly keeps garbage to a small part of the memory in use, and sets its limit again after each collection.
// Loading makes garbage fast, and frames make none, so that costs nothing that shows.
func collectEarly() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(garbagePercent(live[0].Value.Uint64()))
	runtime.AddCleanup(new(*int), func(struct{}) { collectEarly() }, struct{}{})
}

// garbagePercent is lower for a large heap. That is mostly vertices, which take no time to mark.
func garbagePercent(liveBytes uint64) int {
	const wanted, least, most = 64 << 20, 8, 25
	return int(min(max(100*wanted/max(liveBytes, 1), least), most))
}
