// Package parallel spreads independent work over the processor's cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map calls work for every item and returns the results in the items' order. It uses GOMAXPROCS
// goroutines at most.
func Map[T, R any](items []T, work func(T) R) []R {
	results := make([]R, len(items))
	Each(len(items), func(i int) { results[i] = work(items[i]) })
	return results
}

// All is Each for a few different pieces of work, which all start at once: one may wait for another, or for git.
func All(pieces ...func()) { spread(len(pieces), len(pieces), func(i int) { pieces[i]() }) }

// Each calls work for every index below count, and returns when all calls have. A panic in one of
// them is raised again in the caller, which can then report it.
//
// Neighbours often share work, such as the variants of one root, and would only wait for each other. So
// each worker has a stretch of its own, and then helps with the others from their far ends.
func Each(count int, work func(int)) { PerCore(1, count, work) }

// PerCore is Each with some goroutines for each core, for work that spends much of its time waiting.
func PerCore(goroutines, count int, work func(int)) {
	spread(count, min(count, goroutines*runtime.GOMAXPROCS(0)), work)
}

func spread(count, stretches int, work func(int)) {
	var (
		failure atomic.Pointer[any]
		workers sync.WaitGroup
	)
	taken := make([]atomic.Bool, count)
	take := func(i int) {
		if !taken[i].Swap(true) {
			work(i)
		}
	}
	for stretch := range stretches {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.CompareAndSwap(nil, &cause)
				}
			}()
			start, end := stretch*count/stretches, (stretch+1)*count/stretches
			for i := start; i < end; i++ {
				take(i)
			}
			for back := 1; back <= count-(end-start); back++ {
				take((start - back + count) % count)
			}
		})
	}
	workers.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
}

// bulkyBytes is the size of text from which a library's syntax tree may take hundreds of megabytes.
const bulkyBytes = 1 << 20

var bulky sync.Mutex

// InTurn makes work on a large text wait for that on any other, so that the peak of memory does not grow with the
// number of cores. The work must wait for nothing else, and ends with a call of done.
func InTurn(size int) (done func()) {
	if size < bulkyBytes {
		return func() {}
	}
	bulky.Lock()
	return bulky.Unlock
}
