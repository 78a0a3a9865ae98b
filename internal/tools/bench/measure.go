package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A figure is the cost of one run, or the median of several.
type figure struct {
	seconds, mib float64
	// stopped is true when the run reached the time limit, so that seconds is a lower bound.
	stopped bool
}

func (f figure) String() string {
	text := fmt.Sprintf("%.3g s", f.seconds)
	if f.stopped {
		return "over " + text
	}
	if f.mib > 0 {
		text += fmt.Sprintf(", %.0f MiB", f.mib)
	}
	return text
}

// A command is a program to run. Any exit status but 0 and those in allowed is an error.
type command struct {
	args    []string
	dir     string
	env     []string
	allowed []int
	limit   time.Duration
	stdin   io.Reader
	stdout  io.Writer
	// byProcessor takes processor time in place of wall time.
	byProcessor bool
}

func (c command) measure() (figure, error) {
	ctx := context.Background()
	if c.limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.limit)
		defer cancel()
	}
	var complaints bytes.Buffer
	process := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
	process.Dir, process.Env, process.WaitDelay = c.dir, append(os.Environ(), c.env...), time.Second
	process.Stdin, process.Stdout, process.Stderr = c.stdin, c.stdout, &complaints
	if c.limit > 0 {
		stopWithChildren(process)
	}
	started := time.Now()
	err := process.Run()
	took := time.Since(started).Seconds()
	if ctx.Err() != nil {
		return figure{seconds: c.limit.Seconds(), stopped: true}, nil
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil &&
		(!ok || !slices.Contains(c.allowed, exit.ExitCode())) {
		lines := strings.Split(strings.TrimSpace(complaints.String()), "\n")
		return figure{}, fmt.Errorf("%s: %w: %s", strings.Join(c.args, " "), err, lines[len(lines)-1])
	}
	if c.byProcessor {
		took = (process.ProcessState.UserTime() + process.ProcessState.SystemTime()).Seconds()
	}
	return figure{seconds: took, mib: peakMiB(process.ProcessState)}, nil
}

func (c command) output() ([]byte, error) {
	var text bytes.Buffer
	c.stdout = &text
	_, err := c.measure()
	return text.Bytes(), err
}

// A series is the runs of one piece of work.
type series struct {
	runs    int
	measure func() (figure, error)
	taken   []figure
	err     error
}

// interleave takes one run of each series in turn, so that a change in the machine's load meets all.
// A series ends at its first error.
func interleave(all []*series) {
	for more := true; more; {
		more = false
		for _, s := range all {
			if s.err != nil || len(s.taken) == s.runs {
				continue
			}
			var taken figure
			taken, s.err = s.measure()
			s.taken, more = append(s.taken, taken), true
		}
	}
}

func (s *series) median() figure {
	middle := func(of func(figure) float64) float64 {
		var values []float64
		for _, taken := range s.taken {
			values = append(values, of(taken))
		}
		slices.Sort(values)
		return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	}
	return figure{
		seconds: middle(func(f figure) float64 { return f.seconds }),
		mib:     middle(func(f figure) float64 { return f.mib }),
		stopped: slices.ContainsFunc(s.taken, func(f figure) bool { return f.stopped }),
	}
}
