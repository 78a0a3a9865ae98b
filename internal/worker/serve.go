package worker

import (
	"encoding/gob"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

// ServeIfChild answers calls and never returns, if this process was started for the task. The task's package calls it
// from init, so that any binary that links the package, a test's too, can be its own child.
func (t *Task[In, Out]) ServeIfChild() {
	if os.Getenv(taskVariable) != t.Name {
		return
	}
	runtime.GOMAXPROCS(2) // one is for the watch
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(int64(t.Bounds.Memory / 2))
	debug.SetMaxStack(math.MaxInt32) // the bound of memory comes first, and is told
	requests, replies := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	for {
		var in In
		if requests.Decode(&in) != nil {
			os.Exit(0)
		}
		answer := t.watch(in)
		if replies.Encode(answer) != nil || answer.Exceeded != nil {
			os.Exit(1)
		}
	}
}

const watchInterval = 10 * time.Millisecond

// watch runs one call, and gives it up when it passes a bound.
func (t *Task[In, Out]) watch(in In) reply[Out] {
	var progress atomic.Value
	done, started := make(chan Out, 1), processorTime()
	go func() { done <- t.Run(in, func(at string) { progress.Store(at) }) }()
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for {
		select {
		case out := <-done:
			return reply[Out]{Out: out}
		case <-ticker.C:
		}
		full := memoryInUse() > uint64(t.Bounds.Memory)
		if full || processorTime()-started > t.Bounds.Time {
			at, _ := progress.Load().(string)
			return reply[Out]{Exceeded: &Exceeded{Memory: full, Bounds: t.Bounds, Progress: at}}
		}
	}
}

func memoryInUse() uint64 {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"},
	}
	metrics.Read(samples)
	return samples[0].Value.Uint64() + samples[1].Value.Uint64()
}
