package cli

import (
	"os"
	"runtime/debug"
)

// A run makes much garbage and keeps little, so it pays to collect less often.
const (
	gcPercent    = 200
	ballastBytes = 128 << 20
)

// ballast is never touched, so it takes no memory, but the collector counts it as live. That spares a
// small heap most collections, and changes little for a large one.
var ballast []byte

// relaxCollector leaves the garbage collector alone when the user has tuned it.
func relaxCollector() {
	if ballast == nil && os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(gcPercent)
		ballast = make([]byte, ballastBytes)
		preferHugePages()
	}
}
