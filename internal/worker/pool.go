package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"os"
	"os/exec"
	"slices"
	"sync"
)

type child struct {
	process  *exec.Cmd
	requests *gob.Encoder
	replies  *gob.Decoder
	note     note
	// topic is that of its last call.
	topic uint64
	// crash may be read once the child has stopped.
	crash crashReport
}

// idle holds the children that wait for a call, by task. There are never more than there were calls at once.
var idle struct {
	sync.Mutex
	children map[string][]*child
}

// take prefers a child that is on the topic, and else the one that came back last, most likely from the same caller.
func take(task string, topic uint64) (*child, error) {
	idle.Lock()
	if waiting := idle.children[task]; len(waiting) > 0 {
		defer idle.Unlock()
		i := slices.IndexFunc(waiting, func(c *child) bool { return c.topic == topic })
		if i < 0 {
			i = len(waiting) - 1
		}
		taken := waiting[i]
		idle.children[task] = slices.Delete(waiting, i, i+1)
		return taken, nil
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

// start gives the child none of the environment, and shows nothing of its standard error: both may hold secrets.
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
	c := &child{
		process: process, requests: gob.NewEncoder(input), replies: gob.NewDecoder(output), note: noteFor(process),
	}
	process.Stderr = &c.crash
	if err := process.Start(); err != nil {
		c.note.close()
		return nil, err
	}
	return c, nil
}

func (c *child) kill() { _ = c.process.Process.Kill() } // it may have ended already

// stop returns the last progress that the child noted.
func (c *child) stop() string {
	c.kill()
	_ = c.process.Wait() // it only says that the child was killed
	defer c.note.close()
	return c.note.read()
}

// StopIdle ends the children that wait for a call. They also end by themselves when this process does.
func StopIdle() {
	idle.Lock()
	defer idle.Unlock()
	for _, children := range idle.children {
		for _, c := range children {
			c.kill() // all at once, as each takes a while to end
		}
		for _, c := range children {
			c.stop()
		}
	}
	idle.children = nil
}
