// Package worker runs code that cannot be bounded from inside, such as Helm's engine on a stranger's chart.
//
// A task runs in a child process, which is this same binary. The child ends when one call passes a bound of memory
// or processor time, and the next call starts another.
package worker

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"time"
)

// taskVariable tells a child which task to serve.
const taskVariable = "OWNLINT_WORKER"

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
	Out      Out
	Exceeded *Exceeded
	Asks     bool
	Question Q
}

// Call runs the task once. It ends early with ctx.
func (t *Task[In, Out]) Call(ctx context.Context, in In) (Out, error) {
	return call[In, Out, bool, bool](ctx, t.Name, in, nil)
}

// Call runs the dialogue once, and answers its questions on the caller's goroutine. It ends early with ctx.
func (d *Dialogue[In, Out, Q, A]) Call(ctx context.Context, in In, answer func(Q) A) (Out, error) {
	return call[In, Out](ctx, d.Name, in, answer)
}

func call[In, Out, Q, A any](ctx context.Context, task string, in In, answer func(Q) A) (Out, error) {
	var last reply[Out, Q]
	if err := ctx.Err(); err != nil {
		return last.Out, err
	}
	c, err := take(task)
	if err != nil {
		return last.Out, errStart
	}
	undo := context.AfterFunc(ctx, c.kill)
	for err = c.requests.Encode(in); err == nil; err = c.requests.Encode(answer(last.Question)) {
		last = reply[Out, Q]{} // gob leaves the fields alone that are not sent
		if err = c.replies.Decode(&last); err != nil || !last.Asks {
			break
		}
	}
	if undo() && err == nil && last.Exceeded == nil {
		putBack(task, c)
		return last.Out, nil
	}
	c.stop()
	if last.Exceeded != nil {
		return last.Out, last.Exceeded
	}
	return last.Out, cmp.Or(ctx.Err(), errDied)
}

type child struct {
	process  *exec.Cmd
	requests *gob.Encoder
	replies  *gob.Decoder
}

// idle holds the children that wait for a call, by task. There are never more than there were calls at once.
var idle struct {
	sync.Mutex
	children map[string][]*child
}

func take(task string) (*child, error) {
	idle.Lock()
	waiting := idle.children[task]
	if last := len(waiting) - 1; last >= 0 {
		defer idle.Unlock()
		idle.children[task] = waiting[:last]
		return waiting[last], nil
	}
	idle.Unlock()
	return start(task)
}

func putBack(task string, c *child) {
	idle.Lock()
	defer idle.Unlock()
	if idle.children == nil {
		idle.children = map[string][]*child{}
	}
	idle.children[task] = append(idle.children[task], c)
}

// start gives the child none of the environment, and discards its standard error: both may hold secrets.
func start(task string) (*child, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	process := exec.CommandContext(context.Background(), self) // it outlives the call that starts it
	process.Env = []string{taskVariable + "=" + task}
	input, inErr := process.StdinPipe()
	output, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return &child{process, gob.NewEncoder(input), gob.NewDecoder(output)}, process.Start()
}

func (c *child) kill() { _ = c.process.Process.Kill() } // it may have ended already

func (c *child) stop() {
	c.kill()
	_ = c.process.Wait() // it only says that the child was killed
}

// StopIdle ends the children that wait for a call. They also end by themselves when this process does.
func StopIdle() {
	idle.Lock()
	defer idle.Unlock()
	for _, children := range idle.children {
		for _, c := range children {
			c.stop()
		}
	}
	idle.children = nil
}
