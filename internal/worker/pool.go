package worker

import (
	"context"
	"runtime"
	"slices"
	"sync"
)

// A pool holds the children of one task. There are no more than there are cores.
type pool struct {
	idle []*child
	// busy counts the calls that have their turn, and queue holds those that wait for one.
	busy  int
	queue []*waiter
}

// A waiter gets a child, or nil when it is to start one.
type waiter struct {
	topic uint64
	turn  chan *child
}

var (
	pools      = map[string]*pool{} // by task
	poolsMutex sync.Mutex
)

// InUse reports whether some task has a child.
func InUse() bool {
	poolsMutex.Lock()
	defer poolsMutex.Unlock()
	for _, p := range pools {
		if len(p.idle)+p.busy > 0 {
			return true
		}
	}
	return false
}

// take waits for a child. Unless it fails, the caller must end its turn.
func take(ctx context.Context, task string, topic uint64) (*child, error) {
	w := join(task, topic)
	select {
	case c := <-w.turn:
		if c != nil {
			return c, nil
		}
		c, err := start(task)
		if err != nil {
			endTurn(task, nil)
			return nil, errStart
		}
		return c, nil
	case <-ctx.Done():
		go func() { endTurn(task, <-w.turn) }()
		return nil, ctx.Err()
	}
}

// join prefers an idle child that has had the topic, and else the one that came back last.
func join(task string, topic uint64) *waiter {
	poolsMutex.Lock()
	defer poolsMutex.Unlock()
	if pools[task] == nil {
		pools[task] = &pool{}
	}
	p, w := pools[task], &waiter{topic, make(chan *child, 1)}
	switch {
	case len(p.idle) > 0:
		i := slices.IndexFunc(p.idle, func(c *child) bool { return c.hasHad(topic) })
		if i < 0 {
			i = len(p.idle) - 1
		}
		w.turn <- p.idle[i]
		p.idle, p.busy = slices.Delete(p.idle, i, i+1), p.busy+1
	case p.busy < runtime.GOMAXPROCS(0):
		w.turn <- nil
		p.busy++
	default:
		p.queue = append(p.queue, w)
	}
	return w
}

// endTurn hands a child to the first call on a topic that it has had, or else to the first. c is nil when it has ended.
func endTurn(task string, c *child) {
	poolsMutex.Lock()
	defer poolsMutex.Unlock()
	p := pools[task]
	if len(p.queue) > 0 {
		i := max(slices.IndexFunc(p.queue, func(w *waiter) bool { return c != nil && c.hasHad(w.topic) }), 0)
		p.queue[i].turn <- c
		p.queue = slices.Delete(p.queue, i, i+1)
		return
	}
	p.busy--
	if c != nil {
		p.idle = append(p.idle, c)
	}
}

func (c *child) hasHad(topic uint64) bool { return slices.Contains(c.topics[:], topic) }

func (c *child) remember(topic uint64) {
	if !c.hasHad(topic) {
		copy(c.topics[1:], c.topics[:])
		c.topics[0] = topic
	}
}

// StopIdle ends the children that wait for a call. They also end by themselves when this process does.
func StopIdle() {
	poolsMutex.Lock()
	defer poolsMutex.Unlock()
	for _, p := range pools {
		for _, c := range p.idle {
			c.kill() // all at once, as each takes a while to end
		}
		for _, c := range p.idle {
			c.stop()
		}
		p.idle = nil
	}
}
