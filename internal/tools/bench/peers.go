package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"
)

// A scanner is a peer that reads the working folder.
type scanner struct {
	args []string
	// findings lists the exit statuses that still mean a whole run.
	findings []int
	// target is how many times as fast ownlint should be, or 0.
	target float64
}

var scanners = []scanner{
	{
		args: []string{
			"trivy", "config", "--quiet", "--skip-check-update", "--skip-version-check", "--disable-telemetry", ".",
		}, target: 20,
	},
	{
		args: []string{"checkov", "--quiet", "--compact", "--skip-download", "--directory", "."}, findings: []int{1},
		target: 20,
	},
	// It exits with 1 when it cannot load one folder, after it has checked the others.
	{args: []string{"tflint", "--recursive"}, findings: []int{1, 2}},
}

var errNoIsolation = errors.New("unshare -n does not work here")

var canIsolate = sync.OnceValue(func() bool { return exec.Command("unshare", "-n", "true").Run() == nil })

// peer returns a command that runs with no network, since peers would fetch modules, charts and rules.
func (b *bench) peer(dir string, args ...string) command {
	return command{args: append([]string{"unshare", "-n"}, args...), dir: dir, env: b.home("peers")}
}

func checkPeers(programs ...string) error {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			return errors.New(program + " is not installed")
		}
	}
	if !canIsolate() {
		return errNoIsolation
	}
	return nil
}

func (b *bench) scan(dir string, s scanner) *series {
	run := b.peer(dir, s.args...)
	run.allowed, run.limit = s.findings, b.limit
	return &series{runs: b.peerRuns, measure: run.measure, err: checkPeers(s.args[0])}
}

// A rendering is the outcome of a list of engine commands.
type rendering struct {
	Succeeded int
	// Seconds is the wall time, less the share of the commands that failed.
	Seconds float64
}

func (b *bench) render(f *folder) *series {
	var programs []string
	for i, args := range f.Renders {
		programs = append(programs, args[0])
		if args[0] == "helm" && b.helmValues != "" {
			f.Renders[i] = append(args, "--set", b.helmValues)
		}
	}
	return &series{runs: b.peerRuns, err: checkPeers(slices.Compact(programs)...), measure: func() (figure, error) {
		list, err := json.Marshal(f.Renders)
		if err != nil {
			return figure{}, err
		}
		run := b.peer(f.dir, b.self, "render")
		run.stdin = bytes.NewReader(list)
		var outcome rendering
		if err := decodeOutput(run, &outcome); err != nil {
			return figure{}, err
		}
		f.rendered = outcome.Succeeded
		if f.rendered == 0 {
			return figure{}, errors.New("nothing renders offline")
		}
		return figure{seconds: outcome.Seconds}, nil
	}}
}

// renderAll runs the commands that standard input lists, two at a time.
func renderAll() (rendering, error) {
	var commands [][]string
	if err := json.NewDecoder(os.Stdin).Decode(&commands); err != nil {
		return rendering{}, err
	}
	var (
		outcome      rendering
		useful, busy time.Duration
		mutex        sync.Mutex
		workers      sync.WaitGroup
	)
	slots, started := make(chan struct{}, 2), time.Now()
	for _, args := range commands {
		slots <- struct{}{}
		workers.Go(func() {
			began := time.Now()
			err := exec.Command(args[0], args[1:]...).Run()
			took := time.Since(began)
			<-slots
			mutex.Lock()
			defer mutex.Unlock()
			busy += took
			if err == nil {
				outcome.Succeeded++
				useful += took
			}
		})
	}
	workers.Wait()
	outcome.Seconds = time.Since(started).Seconds() * useful.Seconds() / max(busy, 1).Seconds()
	return outcome, nil
}

func decodeOutput(c command, into any) error {
	text, err := c.output()
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}
