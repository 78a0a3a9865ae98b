//go:build !linux

package worker

import "os/exec"

// Here a child has only its own watch, whose reply holds the progress.

func usageOf(int) (usage, bool) { return usage{}, false }

type note struct{}

func noteFor(*exec.Cmd) note { return note{} }

func inheritedNote() note { return note{} }

func (note) write(string) {}

func (note) read() string { return "" }

func (note) close() {}

func widen(any) {}
