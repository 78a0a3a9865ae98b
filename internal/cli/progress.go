package cli

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/ownlint/ownlint/internal/prose"
)

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

// A progress counts loaded units on a terminal, once a run has taken long enough to wonder about. A nil
// progress shows nothing.
type progress struct {
	out     io.Writer
	units   atomic.Int64
	showing atomic.Bool
	// done and wanted count remote sources.
	done, wanted atomic.Int64
}

func (p *progress) tick() {
	if p != nil {
		p.units.Add(1)
	}
}

func (p *progress) fetched(done, wanted int) {
	if p != nil {
		p.done.Store(int64(done))
		p.wanted.Store(int64(wanted))
	}
}

func (p *progress) String() string {
	if done, wanted := p.done.Load(), p.wanted.Load(); done < wanted {
		return fmt.Sprintf("%d of %s fetched", done, prose.Count(int(wanted), "source"))
	}
	return prose.Count(int(p.units.Load()), "unit") + " loaded"
}

// show starts the display, unless it is on already. The function that it returns erases it.
func (p *progress) show() (erase func()) {
	if p == nil || p.showing.Swap(true) {
		return func() {}
	}
	stop, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case <-time.After(wait):
				fmt.Fprintf(p.out, "%sownlint: %s ", eraseLine, p)
			case <-stop:
				if wait != progressDelay {
					fmt.Fprint(p.out, eraseLine)
				}
				return
			}
		}
	}()
	return func() {
		close(stop)
		<-stopped
		p.showing.Store(false)
	}
}
