//go:build !race

// The race detector maps memory of its own, and fails in other words.

package worker

import (
	"errors"
	"fmt"
	"os"
	"syscall"
	"testing"
	"time"
)

var starved = &Task[int, int]{Name: "starved", Bounds: Bounds{Memory: 512 << 20, Time: time.Minute}, Run: starve}

func init() { starved.ServeIfChild() }

// starve asks for a block after it has left itself little address space.
func starve(size int, progress func(string)) int {
	progress("at the block")
	var pages uint64
	sizes, _ := os.ReadFile("/proc/self/statm")
	_, err := fmt.Sscan(string(sizes), &pages)
	limit := pages*uint64(os.Getpagesize()) + 64<<20
	if err != nil || syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: limit, Max: limit}) != nil {
		return 0
	}
	return len(make([]byte, size))
}

func TestRefusedMemoryIsTheBoundOnlyWhenItIsMore(t *testing.T) {
	_, err := starved.Call(t.Context(), 1<<30)
	want := Exceeded{Memory: true, Bounds: starved.Bounds, Progress: "at the block"}
	if got, ok := errors.AsType[*Exceeded](err); !ok || *got != want {
		t.Errorf("above the bound: got %#v", err)
	}
	if _, err := starved.Call(t.Context(), 300<<20); !errors.Is(err, errDied) {
		t.Errorf("below the bound: got %v", err)
	}
}
