package cli

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"time"
	"unsafe"
)

// A run makes much garbage and keeps little, so it pays to collect less often. A run that keeps much cannot
// afford that, so the heap grows by less the larger it is.
const (
	maxGCPercent, minGCPercent = 200, 40
	headroomBytes              = 384 << 20
	ballastBytes               = 128 << 20
	paceInterval               = 50 * time.Millisecond
)

// ballast is never touched, so it takes no memory, but the collector counts it as live. That spares a
// small heap most collections, and changes little for a large one.
var ballast []byte

// relaxCollector leaves the garbage collector alone when the user has tuned it.
func relaxCollector() {
	if ballast != nil || isCollectorTuned() {
		return
	}
	debug.SetGCPercent(-1)
	ballast = untouched(ballastBytes)
	go func() { // while git answers
		preferHugePages()
		debug.SetGCPercent(maxGCPercent)
		pace()
	}()
}

// untouched returns a block that takes no memory. make would clear all of one that overlaps a freed page.
func untouched(size int) []byte {
	var block strings.Builder
	block.Grow(size)
	block.WriteByte(0)
	return unsafe.Slice(unsafe.StringData(block.String()), size)
}

func isCollectorTuned() bool { return os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" }

// deferCollector gives a server room for the garbage of one check, which it collects when it is idle.
func deferCollector() {
	if !isCollectorTuned() {
		debug.SetGCPercent(maxGCPercent)
		preferHugePages()
	}
}

// pace runs until the process ends.
func pace() {
	live, percent := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, maxGCPercent
	for range time.Tick(paceInterval) {
		metrics.Read(live)
		if fitting := gcPercentFor(live[0].Value.Uint64()); fitting != percent {
			percent = fitting
			debug.SetGCPercent(percent)
		}
	}
}

func gcPercentFor(live uint64) int {
	return int(min(max(100*headroomBytes/max(live, 1), minGCPercent), maxGCPercent))
}
