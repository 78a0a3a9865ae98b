package worker

import (
	"encoding/gob"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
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
	// replying keeps the watch's reply apart from the call's.
	replying sync.Mutex
	replies  *gob.Encoder
	note     note
}

func serveIfChild[In, Out, Q, A any](task string, bounds Bounds, run func(In, func(string), func(Q) A) Out) {
	if os.Getenv(taskVariable) != task {
		return
	}
	runtime.GOMAXPROCS(2) // one is for the watch
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(int64(bounds.Memory / 2))
	debug.SetMaxStack(math.MaxInt32) // the bound of memory comes first, and is told
	s := &server[In, Out, Q, A]{
		bounds: bounds, run: run, requests: gob.NewDecoder(os.Stdin), replies: gob.NewEncoder(os.Stdout),
		note: inheritedNote(),
	}
	go s.serve() // init is tied to one thread, which makes every wait dear
	select {}
}

func (s *server[In, Out, Q, A]) serve() {
	for {
		var in In
		if s.requests.Decode(&in) != nil {
			os.Exit(0)
		}
		out := s.watch(in)
		s.send(reply[Out, Q]{Out: out, Left: memoryInUse()})
	}
}

// watch runs one call, and ends the process when that passes a bound.
func (s *server[In, Out, Q, A]) watch(in In) Out {
	var progress atomic.Value
	started := processorTime()
	stop := poll(func() {
		full := memoryInUse() > uint64(s.bounds.Memory)
		if full || processorTime()-started > s.bounds.Time {
			at, _ := progress.Load().(string)
			s.send(reply[Out, Q]{Exceeded: &Exceeded{Memory: full, Bounds: s.bounds, Progress: at}})
		}
	})
	defer stop()
	s.note.write("")
	return s.run(in, func(at string) {
		progress.Store(at)
		s.note.write(at)
	}, s.ask)
}

func (s *server[In, Out, Q, A]) send(message reply[Out, Q]) {
	s.replying.Lock()
	if s.replies.Encode(message) != nil || message.Exceeded != nil {
		os.Exit(1)
	}
	s.replying.Unlock()
}

func (s *server[In, Out, Q, A]) ask(question Q) (answer A) {
	s.send(reply[Out, Q]{Asks: true, Question: question})
	if s.requests.Decode(&answer) != nil {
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
