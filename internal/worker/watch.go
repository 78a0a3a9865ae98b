package worker

import (
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"
)

const watchInterval = 20 * time.Millisecond

// poll calls check at intervals. No call is running once stop has returned.
func poll(check func()) (stop func()) {
	var (
		checking sync.Mutex
		timer    *time.Timer
		stopped  bool
	)
	checking.Lock()
	defer checking.Unlock()
	timer = time.AfterFunc(watchInterval, func() {
		checking.Lock()
		defer checking.Unlock()
		if !stopped {
			check()
			timer.Reset(watchInterval)
		}
	})
	return func() {
		checking.Lock()
		defer checking.Unlock()
		stopped = true
		timer.Stop()
	}
}

// usage is what a process has taken, as the kernel counts it.
type usage struct {
	resident int
	time     time.Duration
}

// programBytes allows for the binary, which is resident too.
const programBytes = 128 << 20

// watch kills the child when a call passes a bound, and end says which. The child's own watch is not enough: Go's
// collector halts it while waiting for a long copy to finish, again and again if a text keeps doubling.
func (c *child) watch(bounds Bounds) (end func() *Exceeded) {
	var (
		first *usage
		seen  *Exceeded
	)
	stop := poll(func() {
		now, known := usageOf(c.process.Process.Pid)
		if !known || seen != nil {
			return
		}
		if first == nil {
			first = &now
		}
		// A heap within its bound may lie among as much again that is free and not yet returned.
		full := now.resident-programBytes-bounds.Memory > bounds.Memory
		if full || now.time-first.time > bounds.Time {
			seen = &Exceeded{Memory: full}
			c.kill()
		}
	})
	return func() *Exceeded {
		stop()
		return seen
	}
}

// A crashReport takes a child's standard error, for the last words of Go's runtime when it is refused memory.
type crashReport struct {
	// tail is for a line that arrives in pieces.
	tail    []byte
	refused bool
	// wanted is the size that the heap would have had, or 0 when the runtime does not say.
	wanted int64
}

var (
	outOfMemory  = regexp.MustCompile(`fatal error: (runtime: )?out of memory`)
	refusedBlock = regexp.MustCompile(`cannot allocate (\d+)-byte block \((\d+) in use\)`)
)

func (r *crashReport) Write(text []byte) (int, error) {
	const longestLine = 128
	joined := slices.Concat(r.tail, text)
	r.refused = r.refused || outOfMemory.Match(joined)
	if sizes := refusedBlock.FindSubmatch(joined); sizes != nil {
		block, _ := strconv.ParseInt(string(sizes[1]), 10, 64) // digits only
		inUse, _ := strconv.ParseInt(string(sizes[2]), 10, 64)
		r.wanted = block + inUse
	}
	r.tail = joined[max(len(joined)-longestLine, 0):]
	return len(text), nil
}

// exceeds is false when the system ran out before the bound did.
func (r *crashReport) exceeds(memory int) bool {
	return r.refused && (r.wanted == 0 || r.wanted > int64(memory))
}
