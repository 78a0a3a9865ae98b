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
	serveIfChild(t.Name, t.Bounds, func(in In, progress func(string), _ func(bool) bool) Out {
		return t.Run(in, progress)
	})
}

// ServeIfChild is like that of a [Task].
func (d *Dialogue[In, Out, Q, A]) ServeIfChild() {
	serveIfChild(d.Name, d.Bounds, func(in In, _ func(string), ask func(Q) A) Out { return d.Run(in, ask) })
}

type server[In, Out, Q, A any] struct {
	bounds   Bounds
	run      func(in In, progress func(string), ask func(Q) A) Out
	requests *gob.Decoder
	replies  *gob.Encoder
	work     chan func()
}

func serveIfChild[In, Out, Q, A any](task string, bounds Bounds, run func(In, func(string), func(Q) A) Out) {
	if os.Getenv(taskVariable) != task {
		return
	}
	runtime.GOMAXPROCS(2) // one is for the watch
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(int64(bounds.Memory / 2))
	debug.SetMaxStack(math.MaxInt32) // the bound of memory comes first, and is told
	s := server[In, Out, Q, A]{bounds, run, gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout), make(chan func())}
	go func() { // one goroutine keeps the stack that it has grown
		for call := range s.work {
			call()
		}
	}()
	for {
		var in In
		if s.requests.Decode(&in) != nil {
			os.Exit(0)
		}
		last := s.watch(in)
		if s.replies.Encode(last) != nil || last.Exceeded != nil {
			os.Exit(1)
		}
	}
}

const watchInterval = 10 * time.Millisecond

// watch runs one call, and gives it up when it passes a bound. Only its goroutine uses the pipes.
func (s server[In, Out, Q, A]) watch(in In) reply[Out, Q] {
	var progress atomic.Value
	done, questions, answers := make(chan Out, 1), make(chan Q), make(chan A)
	started := processorTime()
	s.work <- func() {
		done <- s.run(in, func(at string) { progress.Store(at) }, func(question Q) A {
			questions <- question
			return <-answers
		})
	}
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for {
		select {
		case out := <-done:
			return reply[Out, Q]{Out: out}
		case question := <-questions:
			answers <- s.ask(question)
			continue
		case <-ticker.C:
		}
		full := memoryInUse() > uint64(s.bounds.Memory)
		if full || processorTime()-started > s.bounds.Time {
			at, _ := progress.Load().(string)
			return reply[Out, Q]{Exceeded: &Exceeded{Memory: full, Bounds: s.bounds, Progress: at}}
		}
	}
}

func (s server[In, Out, Q, A]) ask(question Q) (answer A) {
	if s.replies.Encode(reply[Out, Q]{Asks: true, Question: question}) != nil || s.requests.Decode(&answer) != nil {
		os.Exit(1)
	}
	return answer
}

func memoryInUse() uint64 {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"},
	}
	metrics.Read(samples)
	return samples[0].Value.Uint64() + samples[1].Value.Uint64()
}
