//go:build !unix

package main

import (
	"os"
	"os/exec"
)

// peakMiB is not measured here.
func peakMiB(*os.ProcessState) float64 { return 0 }

// stopWithChildren has nothing to do, as peers only run where unshare does.
func stopWithChildren(*exec.Cmd) {}
