package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"os"
	"os/exec"
)

type child struct {
	process  *exec.Cmd
	requests *gob.Encoder
	replies  *gob.Decoder
	note     note
	// burdened is true when its calls have left memory in use, live or not.
	burdened bool
	// topics are those of its last calls, the latest first.
	topics [16]uint64
	// crash may be read once the child has stopped.
	crash crashReport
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
	widen(input)
	widen(output)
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
