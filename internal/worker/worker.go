// Package worker runs code that cannot be bounded from inside, such as Helm's engine on a stranger's chart.
//
// A task runs in a child process, which is this same binary. The child ends when one call passes a bound of memory
// or processor time, and the next call starts another. The child watches itself, and on Linux its parent does too.
package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
)

// taskVariable tells a child which task to serve.
const taskVariable = "OWNLINT_WORKER"

// negligibleShare is the part of its bound of memory that a child may hold between calls and still count as new.
const negligibleShare = 32

// Bounds limits one call.
type Bounds struct {
	Memory int
	Time   time.Duration
}

// A Task is a function that runs in a child. In and Out must be fit for encoding/gob.
type Task[In, Out any] struct {
	Name   string
	Bounds Bounds
	// Run may say what it is at with progress. An [Exceeded] holds the last of that.
	Run func(in In, progress func(string)) Out
	// Topic may be nil. Calls with one topic go to the same child where they can, as it has kept their common work.
	Topic func(in In) uint64
}

// A Dialogue is a task that learns what it needs as it goes, as Jsonnet does its imports. It asks its caller
// questions of type Q, and the caller's time does not count against its bounds.
type Dialogue[In, Out, Q, A any] struct {
	Name   string
	Bounds Bounds
	Run    func(in In, ask func(Q) A) Out
}

// Exceeded is the error for a call that passed a bound.
type Exceeded struct {
	// Memory is true for the bound of memory, and false for that of time.
	Memory   bool
	Bounds   Bounds
	Progress string
}

func (e *Exceeded) Error() string {
	if e.Memory {
		return fmt.Sprintf("it needs more memory than the limit of %d MiB", e.Bounds.Memory>>20)
	}
	return fmt.Sprintf("it runs longer than the limit of %s", e.Bounds.Time)
}

var (
	errStart = errors.New("ownlint could not start a process for it")
	errDied  = errors.New("its process ended early, as when memory runs out")
)

// A reply either asks a question, or ends the call.
type reply[Out, Q any] struct {
	Out Out
	// Left is the memory in use after the call.
	Left     uint64
	Exceeded *Exceeded
	Asks     bool
	Question Q
}

// Call runs the task. It ends early with ctx.
func (t *Task[In, Out]) Call(ctx context.Context, in In) (Out, error) {
	wanted := errand{task: t.Name, bounds: t.Bounds}
	if t.Topic != nil {
		wanted.topic = t.Topic(in)
	}
	return call[In, Out, bool, bool](ctx, wanted, in, nil)
}

// Call runs the dialogue, and answers its questions on the caller's goroutine. It ends early with ctx. A question may
// come twice, as a call that runs out of memory may be tried again.
func (d *Dialogue[In, Out, Q, A]) Call(ctx context.Context, in In, answer func(Q) A) (Out, error) {
	return call[In, Out](ctx, errand{task: d.Name, bounds: d.Bounds}, in, answer)
}

// An errand says which child a call needs.
type errand struct {
	task   string
	bounds Bounds
	topic  uint64
}

func call[In, Out, Q, A any](ctx context.Context, wanted errand, in In, answer func(Q) A) (out Out, err error) {
	if err := ctx.Err(); err != nil {
		return out, err
	}
	c, err := take(ctx, wanted.task, wanted.topic)
	if err != nil {
		return out, err
	}
	var reusable *child
	defer func() { endTurn(wanted.task, reusable) }()
	out, err = converse[In, Out](ctx, c, wanted.bounds, in, answer)
	// The memory may be what earlier calls have left. Only a new child's excess says something of this one.
	if exceeded, ok := errors.AsType[*Exceeded](err); ok && exceeded.Memory && c.burdened {
		if c, err = start(wanted.task); err != nil {
			return out, errStart
		}
		out, err = converse[In, Out](ctx, c, wanted.bounds, in, answer)
	}
	if err == nil {
		c.remember(wanted.topic)
		reusable = c
	}
	return out, err
}

// converse runs one call in a child. After an error, the child has stopped.
func converse[In, Out, Q, A any](ctx context.Context, c *child, bounds Bounds, in In, answer func(Q) A) (Out, error) {
	var last reply[Out, Q]
	var err error
	undo := context.AfterFunc(ctx, c.kill)
	endWatch := c.watch(bounds)
	for message := any(in); ; message = answer(last.Question) {
		if c.requests.Encode(message) != nil {
			c.kill() // most likely it has ended already, and its last reply says why
		}
		last = reply[Out, Q]{} // gob leaves the fields alone that are not sent
		if err = c.replies.Decode(&last); err != nil || !last.Asks {
			break
		}
	}
	seen := endWatch()
	if undo() && err == nil && last.Exceeded == nil && seen == nil {
		c.burdened = last.Left > uint64(bounds.Memory/negligibleShare)
		return last.Out, nil
	}
	progress := c.stop()
	switch {
	case last.Exceeded != nil:
		return last.Out, last.Exceeded
	case seen != nil || c.crash.exceeds(bounds.Memory):
		return last.Out, &Exceeded{Memory: seen == nil || seen.Memory, Bounds: bounds, Progress: progress}
	}
	return last.Out, cmp.Or(ctx.Err(), errDied)
}
